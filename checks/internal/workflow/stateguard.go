package workflow

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

const (
	removalBlocked = "STATE FILE GUARD: this would remove the workflow's state.json, and every gate with it.\n" +
		"Leave it, or ask the user to remove it. To end a workflow, they can run: "
	shellWriteBlocked = "STATE FILE GUARD: a shell command may not write the workflow's state.json, " +
		"because its rules cannot be checked there.\n" +
		"Make the change with the Write or Edit tool; validate_state_write checks it first."
	unreadBlocked = "STATE FILE GUARD: this names the workflow's state and may change it, but %v and cannot be read.\n" +
		"Split it into shorter commands."
)

// StateGuard blocks the changes that [StateWrite] cannot judge.
var StateGuard = event.Gate{
	Name:     "state-file-guard",
	Concerns: mayBypassStateRules,
	Check:    guardState,
}

func mayBypassStateRules(e *event.Event) bool {
	switch e.Kind {
	case gate.Run:
		return strings.Contains(e.Command, "state.json") || strings.Contains(e.Command, state.Folder) || len(e.Changes()) > 0
	case gate.Edit:
		return slices.ContainsFunc(e.Changes(), func(change edit.Change) bool { return change.Removed })
	}
	return false
}

func guardState(e *event.Event) (gate.Verdict, error) {
	for _, change := range e.Changes() {
		if change.Removed && removesState(e, change) {
			return gate.Verdict{Outcome: gate.Block, Message: removalBlocked + advice.Command("workflow cancel")}, nil
		}
		if !change.Removed && change.Tool == edit.Shell && overwritesState(e, change) {
			return gate.Verdict{Outcome: gate.Block, Message: shellWriteBlocked}, nil
		}
	}
	_, err := e.Commands()
	if !errors.Is(err, shell.ErrPastLimit) {
		return gate.Verdict{}, err
	}
	if mayChangeState(e) {
		return gate.Verdict{Outcome: gate.Block, Message: fmt.Sprintf(unreadBlocked, err)}, nil
	}
	// The limits gate reports it.
	return gate.Verdict{}, nil
}

// mayChangeState is all that can be told of a command that is too large to read.
func mayChangeState(e *event.Event) bool {
	if !state.HasFolder(e.Project()) {
		return false
	}
	runsInStateFolder := project.Contains(e.Project().Abs(state.Folder), project.Real(e.Dir))
	mayChange := func(name string) bool { return strings.Contains(e.Command, name) && !shell.OnlyReads(e.Command, name) }
	return mayChange(state.Folder) || (runsInStateFolder && mayChange("state.json"))
}

func removesState(e *event.Event, change edit.Change) bool {
	if strings.HasPrefix(change.Path, shell.Unknown) {
		return state.IsFile(change.Path) || strings.HasSuffix(change.Path, "/"+state.Folder)
	}
	if state.IsFile(change.Path) {
		return project.Exists(change.Path)
	}
	target := e.Real(change.Path)
	return slices.ContainsFunc(loadStateFiles(e), func(file string) bool {
		return file == target || project.Contains(change.Path, file)
	})
}

func overwritesState(e *event.Event, change edit.Change) bool {
	if strings.HasPrefix(change.Path, shell.Unknown) {
		return state.IsFile(change.Path)
	}
	if state.IsFile(change.Path) {
		// A new file outside the project, such as a fixture, is no workflow's state.
		return project.Exists(change.Path) || e.Project().Contains(change.Path)
	}
	target := e.Real(change.Path)
	return slices.ContainsFunc(loadStateFiles(e), func(file string) bool {
		return file == target || folderCopyReplaces(change.From, target, file)
	})
}

// folderCopyReplaces reports whether the copy of a whole folder replaces a file.
func folderCopyReplaces(from, to, file string) bool {
	if from == "" || !project.Contains(to, file) {
		return false
	}
	return project.Exists(filepath.Join(from, strings.TrimPrefix(file, to)))
}

// stateFiles is a type of its own because [event.Shared] keeps one value for each type.
type stateFiles []string

func loadStateFiles(e *event.Event) stateFiles {
	return event.Shared(e, func() stateFiles { return state.Files(e.Project()) })
}
