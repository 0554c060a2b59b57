package receipt

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	linesForPerson  = 5
	linesForAgent   = 10
	blocksPerPrompt = 3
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
	verdict, err := judgeTurn(e, a, config.Done.Stop == project.DoneStopBlock)
	if err != nil {
		return gate.Verdict{}, errorIfUntold(e, err)
	}
	return verdict, nil
}

func judgeTurn(e *event.Event, a activity, mayBlock bool) (gate.Verdict, error) {
	w, err := workOfTurn(e, a)
	if err != nil {
		return gate.Verdict{}, err
	}
	changedNothing := len(w.changedInTurn) == 0
	if changedNothing && !a.hasToldOf(aboutTests) {
		return gate.Verdict{}, nil
	}
	tests, err := assessTests(e, a, w.work)
	if err != nil {
		return gate.Verdict{}, err
	}
	if tests.Status == report.Green {
		forgetTold(e, aboutTests)
	}
	if changedNothing {
		return gate.Verdict{}, nil
	}

	plan := blastradius.PlanAtStop(e)
	findings := w.confirmedFindings(plan.Covered)
	last := LastTurnOf(e)
	last.Examined = true
	last.Tests = tests
	last.Findings = findings.All()
	if a.Turn.RanProgram {
		last.byPrograms = w.changedInTurn
	}
	if len(findings.All()) == 0 {
		forgetTold(e, aboutFindings)
	}
	problems := slices.Concat(
		findingProblems(findings.Vanished),
		testsProblem(e, tests, w.changedInTurn),
		findingProblems(findings.Others),
	)
	if mayBlock && len(problems) > 0 && countBlock(e, problems) {
		message := "The work is not done:\n" + JoinAtMost(linesOf(problems), linesForAgent) +
			"\nPut this right and run the tests. If it is intended, say why and stop again."
		return gate.Verdict{Outcome: gate.Block, Message: message}, nil
	}
	return gate.Verdict{Notice: stopNotice(e, plan, problems)}, nil
}

func stopNotice(e *event.Event, plan blastradius.StopSummary, problems []problem) string {
	room := linesForPerson
	if plan.Told {
		room--
	} else if plan.Owed != "" {
		problems = slices.Insert(problems, 0, newProblem(aboutOther, plan.Owed))
	}
	lines := linesOf(takeUntold(e, problems...))
	LastTurnOf(e).FreeLines = max(0, room-len(lines))
	return JoinAtMost(lines, room)
}

// testsProblem returns one problem, or none if the tests are green or there is nothing for them to test.
func testsProblem(e *event.Event, tests report.Tests, changed []string) []problem {
	if tests.Status == report.Green || !slices.ContainsFunc(changed, filekind.IsSource) {
		return nil
	}
	if tests.Status != report.NoRun {
		return []problem{newProblem(aboutTests, TestsLine(tests))}
	}
	code := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !filekind.IsCode(file) })
	if len(code) == 0 {
		return nil
	}
	notRun := newProblem(aboutTests, "No test has been run, though "+evidence.NameFiles(code)+" changed.")
	// A project without tests hears this once in a conversation, whichever files change.
	if _, err := evidence.FindSuite(e.Project(), e.Dir); err != nil {
		notRun.id = told{Topic: aboutOther, Digest: digest("no tests")}
		if slices.Contains(loadActivity(e).Told, notRun.id) {
			return nil
		}
	}
	return []problem{notRun}
}

// countBlock reports whether one more stop may be blocked: never twice for the same reasons, and only if the count is saved.
func countBlock(e *event.Event, problems []problem) bool {
	allowed := false
	err := updateActivity(e, func(a *activity) {
		reasons := digestOf(problems)
		allowed = len(a.Turn.BlockedFor) < blocksPerPrompt && !slices.Contains(a.Turn.BlockedFor, reasons)
		if allowed {
			a.Turn.BlockedFor = append(a.Turn.BlockedFor, reasons)
		}
	})
	return allowed && err == nil
}
