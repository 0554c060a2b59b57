package workflow

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// StateGuard blocks what would get around the state's rules: writing it through the shell, and removing it.
var StateGuard = event.Gate{
	Name: "state-file-guard",
	Concerns: func(e *event.Event) bool {
		return e.Kind == gate.Run && (strings.Contains(e.Command, "state.json") || len(e.Changes()) > 0) ||
			e.Kind == gate.Edit && slices.ContainsFunc(e.Changes(), func(c edit.Change) bool { return c.Removed })
	},
	Check: func(e *event.Event) (gate.Verdict, error) {
		for _, change := range e.Changes() {
			if !touchesState(e, change) {
				continue
			}
			if change.Removed {
				return gate.Verdict{Outcome: gate.Block, Message: "STATE FILE GUARD: this would remove the workflow's state.json, and every gate with it.\n" +
					"Leave it, or ask the user to remove it. To end a workflow, they can run: gatehouse workflow cancel"}, nil
			}
			return gate.Verdict{Outcome: gate.Block, Message: "STATE FILE GUARD: a shell command may not write the workflow's state.json, because its rules cannot be checked there.\n" +
				"Make the change with the Write or Edit tool; validate_state_write checks it first."}, nil
		}
		_, err := e.Commands()
		return gate.Verdict{}, err
	},
}

func touchesState(e *event.Event, change edit.Change) bool {
	switch {
	case change.Tool != edit.Shell && !change.Removed:
		return false
	case strings.HasPrefix(change.Path, shell.Unknown):
		return state.IsFile(change.Path) || change.Removed && strings.HasSuffix(change.Path, "/"+state.Folder)
	case state.IsFile(change.Path):
		// A fixture that is being made outside the project is nobody's state.
		return project.Exists(change.Path) || !change.Removed && e.Project().Contains(change.Path)
	}
	path := project.Real(change.Path)
	return slices.ContainsFunc(event.Shared(e, func() stateFiles { return state.Files(e.Project()) }), func(file string) bool {
		return file == path || change.Removed && project.Contains(change.Path, file) || copiesOnto(change.From, path, file)
	})
}

// copiesOnto reports whether the copy of a whole folder replaces a file.
func copiesOnto(from, to, file string) bool {
	return from != "" && project.Contains(to, file) && project.Exists(filepath.Join(from, strings.TrimPrefix(file, to)))
}

type stateFiles []string
