package work

import (
	"maps"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// mostFilesTracked bounds a conversation's record.
const mostFilesTracked = 500

// touch is the last change that a conversation made to a file.
type touch struct {
	Turn int `json:"turn"`
	// Named is when a tool or a command last named the file, in Unix milliseconds. It is 0 if only programs wrote it.
	Named int64 `json:"named,omitempty"`
	// ByProgram is set if a program wrote it in that turn, where no hook saw the text.
	ByProgram bool `json:"by_program,omitempty"`
}

// touches are what a conversation has changed.
type touches struct {
	Files map[string]touch `json:"files,omitempty"`
	// Overflowed is set once it has changed more files than are tracked.
	Overflowed bool `json:"overflowed,omitempty"`
	// First is when it first wrote code.
	First time.Time `json:"first,omitzero"`
	// FirstUnended is the turn after that of the last stop. The person may write again before the agent stops.
	FirstUnended int `json:"first_unended,omitempty"`
}

const touched conversation.Part[touches] = "touched"

func noteTouches(e *event.Event, files []string, byProgram bool) {
	if len(files) == 0 {
		return
	}
	turn := e.Memory().Turn()
	// What is found at a prompt was written before it.
	if e.Kind == gate.Prompted {
		turn--
	}
	now := time.Now().UnixMilli()
	touched.Change(e.Memory(), func(t *touches) {
		if t.Files == nil {
			t.Files = map[string]touch{}
		}
		if t.First.IsZero() && slices.ContainsFunc(files, filekind.IsCode) {
			t.First = time.UnixMilli(now)
		}
		for _, file := range files {
			t.put(file, turn, now, byProgram)
		}
	})
}

func (t *touches) put(file string, turn int, now int64, byProgram bool) {
	last, isKnown := t.Files[file]
	if !isKnown && len(t.Files) >= mostFilesTracked {
		t.Overflowed = true
		maps.DeleteFunc(t.Files, func(_ string, old touch) bool { return old.Turn < turn })
		if len(t.Files) >= mostFilesTracked {
			return
		}
	}
	last.ByProgram = byProgram || (last.ByProgram && last.Turn == turn)
	last.Turn = turn
	if !byProgram {
		last.Named = now
	}
	t.Files[file] = last
}

// IsNamedAfter reports whether one of the conversation's tools or commands has named a file after a moment.
func IsNamedAfter(e *event.Event, file string, moment time.Time) bool {
	return touched.In(e.Memory()).Files[file].Named > moment.UnixMilli()
}

// Touched is what a conversation has written, whether or not that still differs from the base. The lists are in order.
type Touched struct {
	// Ever has the files of all its turns. If HasMore is set, those were too many to list.
	Ever    []string
	HasMore bool
	// InTurn are the files of this turn.
	InTurn []string
	// Lately adds those of earlier turns that ended with no stop.
	Lately []string
	// ByPrograms are those of Lately that were written where no hook saw the text.
	ByPrograms []string

	// The conversation began to work at began, and first wrote code at first.
	began, first time.Time
}

// BeganAfter reports whether something was seen in this conversation, before it wrote any code.
func (t Touched) BeganAfter(moment time.Time) bool {
	return moment.After(t.began) && moment.Before(t.first)
}

// AtStop returns what the conversation has written, and notes that a stop has seen it.
func AtStop(e *event.Event) (Touched, error) {
	err := catchUpWithPrograms(e)
	turn := e.Memory().Turn()
	all := touched.In(e.Memory())
	result := Touched{Ever: slices.Sorted(maps.Keys(all.Files)), HasMore: all.Overflowed, began: begun.In(e.Memory()).Time, first: all.First}
	for _, file := range result.Ever {
		last := all.Files[file]
		if last.Turn == turn {
			result.InTurn = append(result.InTurn, file)
		} else if last.Turn < all.FirstUnended {
			continue
		}
		result.Lately = append(result.Lately, file)
		if last.ByProgram {
			result.ByPrograms = append(result.ByPrograms, file)
		}
	}
	if len(result.Lately) > 0 {
		touched.Change(e.Memory(), func(t *touches) { t.FirstUnended = turn + 1 })
	}
	return result, err
}

// Changes compares the conversation's files with a base.
func (t Touched) Changes(p *project.Project, base string) (Changes, error) {
	if t.HasMore && base != "" {
		return Since(p, base)
	}
	return Among(p, base, t.Ever)
}
