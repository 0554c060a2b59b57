package receipt

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	linesAtStop     = 5
	blocksPerPrompt = 3
	mostLinesKept   = 200
	// clockTick allows for file times, which lag the clock.
	clockTick = 20 * time.Millisecond
)

// Stop is the receipt at the end of a turn.
var Stop = event.Gate{
	Name:      Name,
	Doc:       "After a turn that changed source, tells the person of owed files, of tests that are not green, and of findings.",
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Stop && !e.SubagentsRunning },
	Check:     checkStop,
	FailsOpen: true,
}

func checkStop(e *event.Event) (gate.Verdict, error) {
	a := loadActivity(e)
	if a.Turn.Began.IsZero() {
		return gate.Verdict{}, nil
	}
	// A configuration that cannot be read is reported by the gates that need it.
	config, _ := e.Project().Config()
	if config.Done.Stop == project.DoneStopOff {
		return gate.Verdict{}, nil
	}
	w, changedInTurn, err := conversationsWork(e, a)
	if err != nil {
		return gate.Verdict{}, errorIfNew(e, err)
	}
	if len(changedInTurn) == 0 {
		return gate.Verdict{}, nil
	}

	plan := blastradius.PlanAtStop(e)
	tests, err := assessTests(e, a, w)
	if err != nil {
		return gate.Verdict{}, errorIfNew(e, err)
	}
	findings := w.findings(plan.Covered)
	testsProblem := testsProblem(e, tests, changedInTurn)
	problems := slices.Concat(findingLines(findings.Vanished), testsProblem, findingLines(findings.Others))

	if config.Done.Stop == project.DoneStopBlock && len(problems) > 0 && countBlock(e, problems) {
		return gate.Verdict{Outcome: gate.Block, Message: "The work is not done:\n" + JoinAtMost(problems, 2*linesAtStop) +
			"\nPut this right and run the tests. If it is meant to be so, say why and stop again."}, nil
	}
	room := linesAtStop
	if plan.Told {
		room--
	} else if plan.Owed != "" {
		problems = slices.Insert(problems, 0, plan.Owed)
	}
	return gate.Verdict{Notice: JoinAtMost(untold(e, problems), room)}, nil
}

// conversationsWork compares the files that the conversation changed with the base, and says which of them this turn did.
func conversationsWork(e *event.Event, a activity) (work, []string, error) {
	p := e.Project()
	base, err := findBase(p, "", a.BeganAt)
	if err != nil && !errors.Is(err, project.ErrNoRepository) {
		return work{}, nil, err
	}
	inTurn := a.Turn.Files
	if !a.Turn.LastProgram.IsZero() {
		written, err := writtenByPrograms(e, base, a.Turn.Began.Add(-clockTick))
		if err != nil {
			return work{}, nil, err
		}
		inTurn = addFiles(inTurn, written)
		if err := updateActivity(e, func(a *activity) { a.Files = addFiles(a.Files, written) }); err != nil {
			return work{}, nil, err
		}
	}
	if len(inTurn) == 0 {
		return work{}, nil, nil
	}
	w, err := workOn(p, base, addFiles(a.Files, inTurn))
	// A failing test that was written and removed again leaves no change behind.
	hasFailingTests := len(evidence.FailingTests(p)) > 0
	changed := slices.DeleteFunc(slices.Clone(inTurn), func(file string) bool { return !w.changed[file].Changed && !hasFailingTests })
	return w, changed, err
}

// writtenByPrograms lists the source files that were written after a moment, and those that are gone from a folder that was.
func writtenByPrograms(e *event.Event, base string, since time.Time) ([]string, error) {
	current, err := evidence.CurrentSource(e)
	if err != nil {
		return nil, err
	}
	written := current.WrittenAfter(since)
	if base == "" {
		return written, nil
	}
	return append(written, current.RemovedAfter(since)...), nil
}

// assessTests does without a scan of the project where the hook has seen every edit since the last run.
func assessTests(e *event.Event, a activity, w work) (report.Tests, error) {
	estimate, lastRun, ok := evidence.SourceAfterEdits(e.Project(), a.Files)
	if ok && a.Turn.LastProgram.IsZero() {
		tests, err := evidence.AssessSource(e, estimate, w.sourceFiles)
		// Before this turn the person may have changed other files, which could only make the run stale.
		if err != nil || lastRun.After(a.Turn.Began) || tests.Status == report.Stale {
			return tests, err
		}
	}
	return evidence.Assess(e, w.sourceFiles)
}

// testsProblem returns one line, or none if the tests are green or there is nothing for them to test.
func testsProblem(e *event.Event, tests report.Tests, changed []string) []string {
	if tests.Status == report.Green || !slices.ContainsFunc(changed, snapshot.IsSource) {
		return nil
	}
	if tests.Status != report.NoRun {
		return []string{TestsLine(tests)}
	}
	code := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !snapshot.IsCode(file) })
	if len(code) == 0 {
		return nil
	}
	line := "No test has been run, though " + evidence.NameFiles(code) + " changed."
	// A project without tests hears this once in a conversation, not after every turn.
	if _, err := evidence.FindSuite(e.Project(), e.Dir); err != nil && len(untold(e, []string{"no tests"})) == 0 {
		return nil
	}
	return []string{line}
}

func digest(texts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", texts)))
}

// untold returns the lines that the person has not been shown in this conversation, and notes that now they have.
func untold(e *event.Event, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	fresh := lines
	// If this cannot be saved, the person is only told again.
	_ = updateActivity(e, func(a *activity) {
		fresh = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(a.Told, digest(line)) })
		for _, line := range fresh {
			a.Told = append(a.Told, digest(line))
		}
		a.Told = a.Told[max(0, len(a.Told)-mostLinesKept):]
	})
	return fresh
}

func errorIfNew(e *event.Event, err error) error {
	if len(untold(e, []string{err.Error()})) == 0 {
		return nil
	}
	return err
}

// countBlock reports whether one more stop may be blocked: never twice for the same reasons, and only if the count is saved.
func countBlock(e *event.Event, problems []string) bool {
	allowed := false
	err := updateActivity(e, func(a *activity) {
		reasons := digest(problems...)
		allowed = len(a.Turn.BlockedFor) < blocksPerPrompt && !slices.Contains(a.Turn.BlockedFor, reasons)
		if allowed {
			a.Turn.BlockedFor = append(a.Turn.BlockedFor, reasons)
		}
	})
	return allowed && err == nil
}
