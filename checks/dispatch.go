package checks

import (
	"context"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

// Dispatch puts an action to every gate that it concerns, and returns the first
// block. Failing that, it returns the first unknown, or a pass. The warnings and
// notices of all gates that ran come with it.
func Dispatch(ctx context.Context, action gate.Action) gate.Verdict {
	return dispatch(event.New(ctx, action, event.Hook), gates, recorders)
}

// Explain is [Dispatch] without writing anything.
func Explain(ctx context.Context, action gate.Action) gate.Verdict {
	return explain(event.New(ctx, action, event.Explain))
}

// explain gives a message even to a silent pass, because somebody has asked.
func explain(e *event.Event) gate.Verdict {
	verdict := dispatch(e, gates, recorders)
	if verdict.Outcome == gate.Pass && verdict.Message == "" {
		verdict.Message = "No gate objects."
	}
	return verdict
}

func dispatch(e *event.Event, gates []event.Gate, recorders []event.Recorder) gate.Verdict {
	defer e.Close()
	all := newCombinedVerdict()
	if e.Kind == gate.Unrelated {
		return all.verdict()
	}

	for _, g := range gates {
		all.add(runGate(e, g))
		if all.blocks() {
			break
		}
	}
	// A blocked action leaves no record. But a block cannot undo an edit that has been made.
	if !all.blocks() || e.Kind == gate.Edited {
		for _, r := range recorders {
			all.add(runRecorder(e, r))
		}
	}
	if err := e.SaveState(); err != nil {
		all.notices = append(all.notices, "The workflow state was not updated: "+describe(err))
	}
	e.Project().NoteHook()

	result := all.verdict()
	if e.WarnsLate {
		result.Warnings = carryWarnings(e, result)
	}
	return result
}

func runGate(e *event.Event, g event.Gate) gate.Verdict {
	// A stop that is blocked again and again is a loop, so unknown may block it only once.
	failsOpen := g.FailsOpen || e.Repeated
	c := check{gate: g.Name, request: string(e.Kind), failsOpen: failsOpen}
	return c.run(e, func() (gate.Verdict, error) {
		if !g.Concerns(e) {
			return gate.Verdict{}, nil
		}
		return g.Check(e)
	})
}

func runRecorder(e *event.Event, r event.Recorder) gate.Verdict {
	c := check{gate: r.Name, request: string(e.Kind), failsOpen: true}
	return c.run(e, func() (gate.Verdict, error) {
		if !r.Concerns(e) {
			return gate.Verdict{}, nil
		}
		note, err := r.Record(e)
		return note.Verdict(), err
	})
}

// combinedVerdict is the most important verdict so far, with everybody's warnings and notices.
type combinedVerdict struct {
	leading  gate.Verdict
	warnings []string
	notices  []string
}

func newCombinedVerdict() *combinedVerdict {
	return &combinedVerdict{leading: gate.Verdict{Outcome: gate.Pass}, warnings: []string{}}
}

func (c *combinedVerdict) add(verdict gate.Verdict) {
	c.warnings = append(c.warnings, verdict.Warnings...)
	if verdict.Notice != "" {
		c.notices = append(c.notices, verdict.Notice)
	}
	if outranks(verdict, c.leading) {
		c.leading = verdict
	}
}

func (c *combinedVerdict) blocks() bool { return c.leading.Outcome == gate.Block }

func (c *combinedVerdict) verdict() gate.Verdict {
	result := c.leading
	result.Warnings = c.warnings
	result.Notice = strings.Join(c.notices, "\n")
	return result
}

// outranks reports whether a later verdict takes the place of an earlier one.
func outranks(later, earlier gate.Verdict) bool {
	switch {
	case later.Outcome == gate.Block:
		return true
	case earlier.Outcome == gate.Pass:
		return later.Message != ""
	default:
		return earlier.Quiet && later.Outcome == gate.Unknown
	}
}
