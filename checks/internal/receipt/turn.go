package receipt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// awaitsRun is set if the last stop came while tests ran in the background.
const awaitsRun conversation.Part[bool] = "awaits_run"

// examineTurn looks at the source that the conversation has changed, if it changed any in this turn.
func examineTurn(e *event.Event, touched work.Touched, plan blastradius.AtStopResult) (Turn, []problem.Problem, error) {
	// A configuration that cannot be read is reported with the base.
	config, _ := e.Project().Config()
	lately := touched.Lately
	if awaitsRun.In(e.Memory()) {
		awaitsRun.Set(e.Memory(), false)
		lately = touched.Ever
	}
	lately = slices.DeleteFunc(slices.Clone(lately), func(file string) bool { return !mayMatter(e, file) && !config.DoneNames(file) })
	// A turn that only runs the tests can show that they are green again, or red.
	awaitsGreen := func() bool {
		return e.Memory().HasToldOf(topicOf(problem.Problem{Kind: problem.FailingTests})) || awaitsChecks(e.Memory(), config.Done.Checks)
	}
	hasEdited := len(lately) > 0
	if config.Done.Stop == project.DoneStopOff || (!hasEdited && !awaitsGreen()) {
		return Turn{}, nil, nil
	}
	base, err := work.FindBase(e, work.Options{})
	if err != nil {
		return Turn{}, nil, err
	}
	changes, err := touched.Changes(e.Project(), base.Commit)
	if err != nil {
		return Turn{}, nil, err
	}
	tests, err := evidence.Assess(e, evidence.Question{Changes: func() work.Changes { return changes }, OwnTestsSuffice: true})
	if err != nil {
		return Turn{}, nil, err
	}
	if tests.HasPassed() {
		notePutRight(e.Memory(), problem.Problem{Kind: problem.FailingTests})
	}
	// A failing test that was written and removed again leaves no change behind.
	if len(evidence.FailingTests(e)) == 0 {
		lately = slices.DeleteFunc(lately, func(file string) bool { return !changes.Has(file) })
	}
	problems, err := checksAtStop(e, changes, lately)
	if len(lately) == 0 {
		turn := Turn{mayHaveMended: hasEdited || !awaitsGreen()}
		return turn, heldIfUnseen(e, append(problems, testsAtStop(e, tests, touched, nil)...)), err
	}
	findings := confirmedFindings(e, changes, plan.Covered)
	if len(findings.Open()) == 0 {
		notePutRight(e.Memory(), problem.Problem{Kind: problem.Finding})
	}
	problems = append(problems, findings.problems()...)
	if !findings.explainsSkips(tests) {
		problems = append(problems, testsAtStop(e, tests, touched, among(changes.Source(), lately))...)
	}
	turn := Turn{Examined: true, mayHaveMended: true, Tests: tests.Tests, Findings: findings.All(), ByPrograms: touched.ByPrograms}
	return turn, append(heldIfUnseen(e, problems), plan.Reminders...), err
}

// heldIfUnseen holds the agent if that is set, or if nobody would see a notice. It must then put things right or say them.
func heldIfUnseen(e *event.Event, problems []problem.Problem) []problem.Problem {
	config, _ := e.Project().Config()
	if config.Done.Stop == project.DoneStopBlock || (config.Done.Stop == project.DoneStopUnset && e.HidesNotices) {
		for i := range problems {
			problems[i].Hold = problem.Once
		}
	}
	return problems
}

func mayMatter(e *event.Event, file string) bool {
	return work.MayHoldFinding(file) || work.IsSource(e, file)
}

// testsAtStop returns one problem or none. changed is the source that the turn changed.
func testsAtStop(e *event.Event, tests evidence.Assessment, touched work.Touched, changed []string) []problem.Problem {
	isRed := tests.Status == report.Red || tests.Status == report.BuildError
	switch {
	case tests.HasPassed():
	case isRed && touched.BeganAfter(tests.FailingSince): // it failed before the first edit
	case !isRed && !tests.IsDueFor(changed):
	case !isRed && evidence.IsRunUnderWay(e):
		awaitsRun.Set(e.Memory(), true)
	default:
		return []problem.Problem{testsProblem(tests, changed)}
	}
	return nil
}

// testsProblem is the same problem until other tests fail, or until a run that has passed is out of date in its turn.
func testsProblem(tests evidence.Assessment, changed []string) problem.Problem {
	p := problem.Problem{Kind: problem.Untested, Key: "untested", Cause: testsLine(tests), Remedy: testsRemedy(tests)}
	switch {
	case tests.HasFailed():
		p.Kind = problem.FailingTests
		p.Key = fmt.Sprint("failing since ", tests.FailingSince.UnixNano())
	case tests.Status == report.Stale:
		p.Key = fmt.Sprint("stale after ", tests.LastRun.UnixNano())
	case tests.Status == report.NoRun:
		p.Cause = strings.TrimSuffix(tests.Message, ".") + ", though " + gate.NameSome(tests.Testable(changed), gate.FewNames) + " changed."
	}
	return p
}

func among(files, wanted []string) []string {
	return slices.DeleteFunc(files, func(file string) bool { return !slices.Contains(wanted, file) })
}
