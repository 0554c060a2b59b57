// Package switchguard keeps an agent from quietly loosening its own gates. The
// person may well want the change, so they are asked.
package switchguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Forgives lists the owed files that making a plan active would let go.
type Forgives func(e *event.Event, plan string) []string

// Gate asks the person about a change to gatehouse's settings, records or hooks, and about their own commands.
func Gate(forgives Forgives) event.Gate {
	return event.Gate{
		Name: "switch-guard",
		Concerns: func(e *event.Event) bool {
			return e.Kind == gate.Edit || e.Kind == gate.Run && (len(e.Changes()) > 0 || strings.Contains(e.Command, "gatehouse") || strings.Contains(e.Command, "hookshim"))
		},
		Check: func(e *event.Event) (verdict gate.Verdict, _ error) {
			var findings []string
			for _, change := range e.Changes() {
				if isRepair(e, change) {
					verdict.Notice = "The agent is changing " + project.ConfigFile + ", which could not be read."
				} else {
					findings = append(findings, ownFile(e, change), hostFile(e, change))
				}
			}
			commands, _ := e.Commands()
			for _, command := range commands {
				findings = append(findings, ownCommand(e, command, forgives))
			}
			if at := slices.IndexFunc(findings, func(finding string) bool { return finding != "" }); at >= 0 {
				verdict = gate.Verdict{Outcome: gate.Block, AsksPerson: true, Message: gate.Printable("gatehouse: this " + findings[at] + ", which could loosen the gates. It needs the user's consent.")}
			}
			return verdict, nil
		},
	}
}

func isRepair(e *event.Event, change edit.Change) bool {
	if filepath.Base(change.Path) != filepath.Base(project.ConfigFile) || project.Real(change.Path) != e.Project().Abs(project.ConfigFile) {
		return false
	}
	_, err := e.Project().Config()
	return err != nil
}

// slashed is a path in the form that names are compared in.
func slashed(path string) string { return strings.ToLower(filepath.ToSlash(path)) }

func ownFile(e *event.Event, change edit.Change) string {
	path := change.Path
	if !strings.Contains(path, shell.Unknown) {
		if path = project.Real(path); !e.Project().Reaches(path) {
			return ""
		}
	}
	for _, folder := range []string{project.Folder, evidence.TDDGuardFolder} {
		_, within, found := strings.Cut(slashed(path)+"/", "/"+folder+"/")
		if found && (folder != project.Folder || !strings.HasPrefix(within, "plans/")) && !isIdleRemoval(change) || removes(change, e.Project().Abs(folder)) {
			return "changes " + strings.TrimSuffix(folder+"/"+within, "/")
		}
	}
	return ""
}

func isIdleRemoval(change edit.Change) bool {
	_, err := os.Lstat(change.Path)
	return change.Removed && err != nil && !strings.Contains(change.Path, shell.Unknown)
}

// removes reports whether a change takes away something that exists, with a folder above it.
func removes(change edit.Change, path string) bool {
	mayHold := change.Removed && (filepath.Base(change.Path) == filepath.Base(path) || project.IsDir(change.Path))
	return mayHold && project.Contains(project.Real(change.Path), project.Real(path)) && project.Exists(path)
}

func dropsPlugin(command shell.Command) bool {
	words := shell.Operands(command.Args)
	if command.Name != "claude" || len(words) == 0 || !strings.HasPrefix(words[0], "plugin") {
		return false
	}
	isOurs := func(word string) bool { return strings.HasPrefix(word+"@", "gatehouse@") }
	return command.HasOption("disable", "uninstall", "remove", "rm") && slices.ContainsFunc(words, isOurs)
}

func ownCommand(e *event.Event, command shell.Command, forgives Forgives) string {
	// A payload of the agent's own making could speak for the person.
	if command.Name == "hookshim" && !command.HasOption("-h", "--help") {
		return "runs hookshim by hand (gatehouse explain shows its verdict)"
	}
	if dropsPlugin(command) {
		return "switches gatehouse's plugin off"
	}
	words := shell.Operands(command.Args, "-C", "--dir", "--host", "--scope")
	if command.Name != "gatehouse" || len(words) == 0 || command.HasOption("-h", "--help", "--dry-run") {
		return ""
	}
	verb := strings.Join(words[:min(len(words), 2)], " ")
	if slices.Contains([]string{"plan drop", "tdd off", "workflow approve", "workflow cancel", "uninstall"}, verb) {
		return "runs gatehouse " + verb
	}
	if dir, moved := command.Option("-C", "--dir"); moved {
		command.Dir = command.Path(dir)
	}
	if verb != "plan use" || len(words) < 3 {
		return ""
	}
	there := e.In(command.Dir)
	// An edit of the plan on the same line has not happened yet, so its effect cannot be told.
	if slices.ContainsFunc(e.Changes(), func(c edit.Change) bool {
		return c.Path == command.Path(words[2]) && project.Exists(c.Path)
	}) {
		return "changes a plan and accepts it as changed"
	}
	if owed := forgives(there, there.Project().Rel(project.Real(command.Path(words[2])))); len(owed) > 0 {
		return "accepts a plan without " + strings.Join(owed[:min(len(owed), 5)], ", ") + ", still owed"
	}
	return ""
}
