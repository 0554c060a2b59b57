package checks

import (
	"context"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/speaker"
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
		verdict.Message = "Nothing would be blocked."
		if e.Kind == gate.Stop {
			verdict.Message += " A stop is about what the hooks saw in this turn; for all the work, run: " + advice.Command("done")
		}
	}
	return verdict
}

func dispatch(e *event.Event, gates []event.Gate, recorders []event.Recorder) gate.Verdict {
	defer e.Close()
	all := newCombinedVerdict()
	if e.Kind == gate.Unrelated || isSecondDelivery(e) {
		return all.verdict()
	}
	if e.Kind == gate.FromUnknownHost {
		return unknownHostVerdict(e)
	}
	if e.Kind == gate.Prompted && !speaker.IsPerson(e) {
		e.Kind = gate.Relayed
	}

	// This comes first, so that the gates see those runs.
	for _, ended := range evidence.TakeEndedRuns(e) {
		all.add(dispatch(event.New(e.Context, ended, e.Mode), nil, recordersOfRuns))
	}

	parts := partsOf(e, gates, recorders)
	for _, part := range parts {
		noteTurn(part.event)
		// The person is asked only if no project refuses outright.
		if !all.blocks() || all.leading.AsksPerson {
			part.judge(all)
		}
	}
	for _, part := range parts {
		part.record(all)
	}
	speaker.Remember(e, all.leading)
	if e.WarnsLate {
		all.warnings = carryWarnings(e, all.verdict())
	}
	if err := e.SaveMemory(); err != nil {
		all.notices = append(all.notices, "This step was not recorded, so a later check may miss it: "+describe(err))
	}
	e.Project().NoteHook()
	return all.verdict()
}

// part is what an action does in one project, with the checks that it meets there.
type part struct {
	event     *event.Event
	gates     []event.Gate
	recorders []event.Recorder
}

func partsOf(e *event.Event, gates []event.Gate, recorders []event.Recorder) []part {
	parts := []part{{e, gates, recorders}}
	for _, other := range e.SplitByProject() {
		if e.Kind == gate.Edit || e.Kind == gate.Edited {
			parts = append(parts, part{other, gates, recorders})
		} else {
			parts = append(parts, part{other, gatesElsewhere, recordersElsewhere})
		}
	}
	return parts
}

func (p part) judge(all *combinedVerdict) {
	for _, g := range p.gates {
		verdict := runGate(p.event, g)
		all.add(verdict)
		if verdict.Outcome == gate.Block {
			return
		}
	}
}

func (p part) record(all *combinedVerdict) {
	// A blocked action leaves no record. But a block cannot undo an edit that has been made.
	if !all.blocks() || p.event.Kind == gate.Edited {
		for _, r := range p.recorders {
			all.add(runRecorder(p.event, r))
		}
	}
	if err := p.event.SaveState(); err != nil {
		all.notices = append(all.notices, "The workflow state was not updated: "+describe(err))
	}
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
