package blastradius

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Tracker notes which planned files a conversation changes, so that only that
// conversation is held when it stops.
var Tracker = event.Recorder{
	Name: Name,
	Concerns: func(e *event.Event) bool {
		switch e.Kind {
		case gate.Prompted, gate.Edited:
			return true
		case gate.Edit:
			// The plan is read before it is edited, so that it cannot shrink unseen.
			return slices.ContainsFunc(e.Files, func(file gate.File) bool { return strings.EqualFold(path.Ext(file.Path), ".md") })
		case gate.Run:
			return mayEdit(e)
		case gate.Ran:
			return mayEdit(e) || strings.Contains(e.Command, "commit")
		}
		return false
	},
	Record: func(e *event.Event) (event.Note, error) { return event.Note{}, track(e) },
}

// turn is what one conversation has done since the person last wrote.
type turn struct {
	// Present says that the conversation has been in this worktree.
	Present bool `json:"present,omitempty"`
	// Touched are the planned files that it changed, and the coverage file.
	Touched []string `json:"touched,omitempty"`
	// Running has the planned files' stamps from before each unfinished shell command.
	Running map[string]map[string]string `json:"running,omitempty"`
	// Blocks counts blocked stops, and Held the files that the last one listed.
	Blocks int `json:"blocks,omitempty"`
	Held   int `json:"held,omitempty"`
	// Told is the last thing that the person was told. It outlasts the turn, so that nothing is said twice.
	Told string `json:"told,omitempty"`
}

func turnFile(e *event.Event) string { return project.Turns.Record(e.Conversation) }

// updateTurn starts afresh from a damaged record: at worst one stop goes unchecked.
func updateTurn(e *event.Event, change func(*turn)) error {
	return project.Amend(e.Project(), turnFile(e), func(t *turn) {
		change(t)
		t.Present = true
	})
}

func mayEdit(e *event.Event) bool {
	commands, err := e.Commands()
	return err != nil || slices.ContainsFunc(commands, shell.Command.MayEdit)
}

func track(e *event.Event) error {
	if e.Kind == gate.Prompted && e.Project().HasRecords() {
		if err := updateTurn(e, func(t *turn) { *t = turn{Told: t.Told} }); err != nil {
			return err
		}
	}
	a, err := openPlan(e, "")
	if a.path == "" && err == nil && e.Kind == gate.Edited {
		if err := errors.Join(a.noteWorkOnOtherBranch(e), a.bringToWorktree(e)); err != nil {
			return err
		}
		a, err = openPlan(e, "")
	}
	if a.path == "" && err == nil {
		return nil
	}
	switch e.Kind {
	case gate.Edited:
		var touched []string
		for _, file := range e.Files {
			// If the plan cannot be read, any edit is reason enough to say so at the stop.
			if name := a.project.Rel(project.Real(file.Path)); a.project.Contains(file.Path) && (len(a.files) == 0 || a.mayName(name)) {
				touched = append(touched, name)
			}
		}
		if len(touched) == 0 {
			return nil
		}
		return updateTurn(e, func(t *turn) { t.touch(touched...) })
	case gate.Run:
		stamps := a.stamps()
		return updateTurn(e, func(t *turn) {
			if t.Running == nil {
				t.Running = map[string]map[string]string{}
			}
			t.Running[e.Call] = stamps
		})
	case gate.Ran:
		stamps := a.stamps()
		return updateTurn(e, func(t *turn) {
			for file, before := range t.Running[e.Call] {
				if now, ok := stamps[file]; ok && now != before {
					t.touch(file)
				}
			}
			delete(t.Running, e.Call)
		})
	}
	return nil
}

func (t *turn) touch(files ...string) {
	t.Touched = append(t.Touched, files...)
	slices.Sort(t.Touched)
	t.Touched = slices.Compact(t.Touched)
}

// watched lists the planned files as far as they are known without asking git.
func (r *record) watched() []string {
	files := slices.Clone(r.Resolved)
	for _, entry := range slices.Concat(r.Named, r.Added) {
		files = append(files, plan.Normalize(entry.Path))
	}
	return files
}

func (a *active) watched() []string {
	r := record{Named: a.files}
	if a.record != nil {
		r.Resolved = a.record.Resolved
	}
	return append(r.watched(), a.coverageFile())
}

func (a *active) mayName(file string) bool {
	return slices.ContainsFunc(a.watched(), func(name string) bool {
		return matchesName(file, name) || a.project.Rel(project.Real(a.project.Abs(name))) == file
	})
}

// stamps tells, cheaply, whether a file was written between two calls.
func (a *active) stamps() map[string]string {
	stamps := map[string]string{}
	for _, file := range a.watched() {
		stamps[file] = ""
		if info, err := os.Stat(a.project.Abs(file)); err == nil {
			stamps[file] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamps
}
