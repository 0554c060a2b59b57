package receipt

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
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
	r, err := check(e, compare.Options{Target: h.Target, IsHandOver: true}, nil)
	if err != nil {
		return gate.Verdict{}, err
	}

	problems := findingProblems(r.Vanished)
	// A run that leaves out a failing test does not make it pass.
	testsHold := r.TestsHold() || len(r.Tests.FailingTests) > 0
	// A branch that changes no source cannot have broken the tests.
	if testsHold && len(r.Source) > 0 && !runsTestsItself {
		problems = append(problems, newProblem(aboutTests, TestsLine(r.Tests)))
	}
	if len(problems) == 0 {
		return gate.Verdict{}, nil
	}
	mayHold := config.Done.HandOver == project.DoneHandOverBlock && !h.IsDraft
	if mayHold && holdOnce(e, problems) {
		message := "This work is not ready to hand over:\n" + JoinAtMost(linesOf(problems), linesForAgent) +
			"\nPut this right and run the tests. To go ahead anyway, make the same call again; the user will be told."
		return gate.Verdict{Outcome: gate.Block, Message: message}, nil
	}
	// The stop that follows need not say it again.
	takeUntold(e, problems...)
	notice := "The work is being handed over as it is:\n" + JoinAtMost(linesOf(problems), linesForPerson-1)
	return gate.Verdict{Notice: notice}, evidence.NoteHandOver(p)
}

// holdOnce reports whether these problems are new on this branch.
// If that cannot be noted, the retry would be held too, so it reports false.
func holdOnce(e *event.Event, problems []problem) bool {
	reasons := digest(checkedOut(e.Project()).Branch, digestOf(problems))
	isNew := false
	err := updateActivity(e, func(a *activity) {
		isNew = a.HeldFor != reasons
		a.HeldFor = reasons
	})
	return isNew && err == nil
}
