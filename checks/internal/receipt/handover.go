package receipt

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// HandOverCheck looks at one thing that a hand-over needs.
type HandOverCheck func(*event.Event, handover.HandOver) (problem.Found, error)

// HandOverGate returns the one gate at a pull request. The tests are looked at after the given checks.
func HandOverGate(checks ...HandOverCheck) event.Gate {
	checks = append(checks, testsAtHandOver)
	return event.Gate{
		Name:     Name,
		Concerns: handover.MayBeIn,
		Check:    func(e *event.Event) (gate.Verdict, error) { return checkHandOvers(e, checks) },
	}
}

func checkHandOvers(e *event.Event, checks []HandOverCheck) (gate.Verdict, error) {
	handOvers, findErr := handover.Find(e)
	if len(handOvers) == 0 {
		return gate.Verdict{Gate: blastradius.Name}, findErr
	}
	found, checkErr := findAtHandOvers(e, handOvers, checks)
	// The records are those of the project that is handed over.
	e = handover.EventOf(e, handOvers[len(handOvers)-1])
	LookBack(e, found.Problems...)
	changed := func() []string { return filesOfWork(e, found.Problems) }
	held := holding(found.Problems, problem.Always)
	if once := holding(found.Problems, problem.Once); len(held) == 0 && len(once) > 0 && holdHandOver(e, once) {
		held = once
	}
	if len(held) > 0 {
		verdict := atHandOver.block(held)
		verdict.Warnings = found.Warnings
		return noteCatches(e, verdict, held, changed), nil
	}
	// The stop that follows need not say it again.
	news := untold(e.Memory(), found.Problems)
	// That the tests went only so far is not worth hearing twice.
	isOld := func(p problem.Problem) bool {
		return p.Kind == problem.Untested && p.Hold == problem.Never && !slices.ContainsFunc(news, p.Equal)
	}
	told := slices.DeleteFunc(found.Problems, isOld)
	verdict := noteCatches(e, atHandOver.notice(told), told, changed)
	verdict.Gate = cmp.Or(verdict.Gate, blastradius.Name)
	verdict.Message = found.Summary
	verdict.Warnings = found.Warnings
	return verdict, cmp.Or(checkErr, findErr, evidence.NoteHandOver(e))
}

// findAtHandOvers ends at the first problem that is sure to block, since the later checks cost more and could change nothing.
func findAtHandOvers(e *event.Event, handOvers []handover.HandOver, checks []HandOverCheck) (problem.Found, error) {
	var all problem.Found
	var firstErr error
	for _, h := range handOvers {
		for _, check := range checks {
			found, err := check(e, h)
			firstErr = cmp.Or(firstErr, err)
			all.Summary = cmp.Or(found.Summary, all.Summary)
			all.Warnings = append(all.Warnings, found.Warnings...)
			// A line may both push and open a pull request.
			isKnown := func(p problem.Problem) bool { return slices.ContainsFunc(all.Problems, p.Equal) }
			all.Add(slices.DeleteFunc(found.Problems, isKnown)...)
			if len(holding(all.Problems, problem.Always)) > 0 {
				return all, nil
			}
		}
	}
	return all, firstErr
}

// holdHandOver reports whether these problems are new on this branch.
// If that cannot be saved, the retry would be held too, so it reports false.
func holdHandOver(e *event.Event, problems []problem.Problem) bool {
	reasons := work.Head(e.Project()).Branch
	for _, p := range problems {
		reasons += "\n" + idOf(p) + p.Cause
	}
	isNew := false
	err := e.Memory().Decide(func() { isNew = e.Memory().OnceInARow("held hand-over", reasons) })
	return isNew && err == nil
}

// filesOfWork tells the work from other work. The files of its plan do that without a look at the whole tree.
func filesOfWork(e *event.Event, problems []problem.Problem) []string {
	for _, p := range problems {
		if p.Kind == problem.Plan {
			return slices.Concat(p.Covered, p.Owed)
		}
	}
	return work.All(e).Files()
}
