// Package switchguard keeps an agent from quietly loosening its own gates. The
// person may well want the change, so they are asked.
//
// Each function whose name begins with "describe" returns what an action does, as words that
// can follow "this" in a sentence. It returns "" if the action needs no consent.
package switchguard

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// DroppedFiles lists the files that are owed now, and would not be if the plan in the named file became active.
type DroppedFiles func(e *event.Event, plan string) []string

// Gate returns the switch guard.
func Gate(dropped DroppedFiles) event.Gate {
	return event.Gate{
		Name: "switch-guard",
		Doc: "Asks the person before the agent changes gatehouse's settings, records or hooks, " +
			"or runs a command that loosens a gate.",
		Concerns: concerns,
		Check:    func(e *event.Event) (gate.Verdict, error) { return check(e, dropped), nil },
	}
}

func concerns(e *event.Event) bool {
	switch e.Kind {
	case gate.Edit:
		return true
	case gate.Run:
		namesOurProgram := strings.Contains(e.Command, "gatehouse") || strings.Contains(e.Command, "hookshim")
		return len(e.Changes()) > 0 || namesOurProgram
	}
	return false
}

func check(e *event.Event, dropped DroppedFiles) gate.Verdict {
	var verdict gate.Verdict
	for _, change := range e.Changes() {
		if repairsConfig(e, change) {
			verdict.Notice = "The agent is changing " + project.ConfigFile + ", which could not be read."
			continue
		}
		finding := cmp.Or(describeOwnFileChange(e, change), describeHostFileChange(e, change))
		if finding != "" {
			return askPerson(finding)
		}
	}
	// The limits gate reports a command line that is too large to read.
	commands, _ := e.Commands()
	for _, command := range commands {
		finding := describeCommand(e, command, dropped)
		if finding != "" {
			return askPerson(finding)
		}
	}
	return verdict
}

func askPerson(finding string) gate.Verdict {
	message := "gatehouse: this " + finding + ", which could loosen the gates. It needs the user's consent."
	return gate.Verdict{Outcome: gate.Block, AsksPerson: true, Message: gate.Printable(message)}
}

// repairsConfig reports whether a change is to a configuration file that cannot be read. The agent may fix that.
func repairsConfig(e *event.Event, change edit.Change) bool {
	// The names are compared first, because resolving a path reads the disk.
	if filepath.Base(change.Path) != filepath.Base(project.ConfigFile) {
		return false
	}
	if project.Real(change.Path) != e.Project().Abs(project.ConfigFile) {
		return false
	}
	_, err := e.Project().Config()
	return err != nil
}
