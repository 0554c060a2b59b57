package receipt

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// HandOver is the receipt at a pull request.
var HandOver = event.Gate{
	Name:      Name,
	Doc:       "Holds a hand-over once if the tests are red or stale, or a failing test has vanished, and then tells the person.",
	Concerns:  handover.MayBeIn,
	Check:     checkHandOver,
	FailsOpen: true,
}

func checkHandOver(e *event.Event) (gate.Verdict, error) {
	// The plan gate reports a command line or a configuration that cannot be read.
	handOvers, _ := handover.Find(e)
	if len(handOvers) == 0 {
		return gate.Verdict{}, nil
	}
	h := handOvers[len(handOvers)-1]
	runsTestsItself := evidence.RunsTests(e)
	e = handover.EventOf(e, h)
	p := e.Project()
	config, _ := p.Config()
	if config.Done.HandOver == project.DoneHandOverOff || !h.IsOfCheckedOutBranch(p) || !evidence.HasResults(e) {
		return gate.Verdict{}, nil
	}
	r, err := Check(e, "", nil)
	if err != nil {
		return gate.Verdict{}, err
	}

	reasons := findingLines(r.Vanished)
	// A branch that changes no source cannot have broken the tests.
	if r.TestsHold() && len(r.Source) > 0 && !runsTestsItself {
		reasons = append(reasons, TestsLine(r.Tests))
	}
	mayHold := config.Done.HandOver == project.DoneHandOverBlock && !h.IsDraft
	if len(reasons) > 0 && mayHold && holdOnce(e, reasons) {
		return gate.Verdict{Outcome: gate.Block, Message: "This work is not ready to hand over:\n" + JoinAtMost(reasons, 2*linesAtStop) +
			"\nPut this right and run the tests. To hand it over as it is, make the same call again; the user will be told."}, nil
	}
	if len(reasons) == 0 {
		return gate.Verdict{}, nil
	}
	notice := JoinAtMost(slices.Insert(reasons, 0, "The work is being handed over as it is:"), linesAtStop)
	return gate.Verdict{Notice: notice}, evidence.NoteHandOver(p)
}

// holdOnce reports whether these reasons are new. If that cannot be noted, the retry would be held too, so it reports false.
func holdOnce(e *event.Event, reasons []string) bool {
	isNew := false
	err := updateActivity(e, func(a *activity) {
		isNew = a.HeldFor != digest(reasons...)
		a.HeldFor = digest(reasons...)
	})
	return isNew && err == nil
}
