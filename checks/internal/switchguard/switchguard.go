// Package switchguard keeps an agent from quietly loosening its own gates. The
// person may well want the change, so they are asked.
//
// Each function whose name begins with "describe" returns what an action does, as words that
// can follow "this" in a sentence. It returns "" if the action needs no consent.
package switchguard

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/trust"
)

// DroppedFiles lists the files that are owed now, and would not be if the plan in the named file became active.
type DroppedFiles func(e *event.Event, plan string) []string

// WaitsForConsent reports whether the project has settings to which init or "tdd on" would consent.
type WaitsForConsent func(e *event.Event) bool

// guard has what must be asked of the other gates.
type guard struct {
	dropped DroppedFiles
	waits   WaitsForConsent
}

// Gate returns the gate that asks the person before the agent changes gatehouse's settings, records or hooks, or runs
// a command that loosens a gate.
func Gate(dropped DroppedFiles, waits WaitsForConsent) event.Gate {
	g := guard{dropped: dropped, waits: waits}
	return event.Gate{
		Name:     "switch-guard",
		Concerns: concerns,
		Check:    func(e *event.Event) (gate.Verdict, error) { return g.check(e), nil },
	}
}

func concerns(e *event.Event) bool {
	switch e.Kind {
	case gate.Edit:
		return true
	case gate.Run:
		text := strings.ToLower(e.Command)
		namesOurProgram := strings.Contains(text, "gatehouse") || strings.Contains(text, "hookshim")
		return len(e.Changes()) > 0 || namesOurProgram || mayClean(e.Command)
	}
	return false
}

func (g guard) check(e *event.Event) gate.Verdict {
	var verdict gate.Verdict
	for _, change := range e.Changes() {
		if repairsConfig(e, change) {
			verdict.Notice = "The agent is changing " + project.ConfigFile + ", which could not be read."
			continue
		}
		finding := cmp.Or(
			describeLauncherChange(change),
			describeConsentChange(e, change),
			describeOwnFileChange(e, change),
			describeHostFileChange(e, change),
		)
		if finding != "" {
			return askPerson(finding)
		}
	}
	commands, err := e.Commands()
	if errors.Is(err, shell.ErrPastLimit) && mayRunGatehouse(e.Command) {
		return askPerson("is too large to read, and may run gatehouse")
	}
	for i, command := range commands {
		finding := g.describeCommand(e, command, commands[:i])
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

func mayRunGatehouse(line string) bool {
	return strings.Contains(line, "gatehouse ") || strings.Contains(line, trust.Subfolder)
}
