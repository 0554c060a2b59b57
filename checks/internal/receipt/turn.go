package receipt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// examineTurn looks at the source that the conversation has changed, if it changed any in this turn.
func examineTurn(e *event.Event, touched work.Touched, plan blastradius.AtStopResult) (Turn, []problem.Problem, error) {
	// A configuration that cannot be read is reported with the base.
	config, _ := e.Project().Config()
	lately := slices.DeleteFunc(slices.Clone(touched.Lately), func(file string) bool { return !mayMatter(e, file) })
	// A turn that only runs the tests can show that they are green again.
	awaitsGreen := e.Memory().HasToldOf(topicOf(problem.Tests))
	if config.Done.Stop == project.DoneStopOff || (len(lately) == 0 && !awaitsGreen) {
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
	tests, err := evidence.Assess(e, evidence.Question{Changes: func() work.Changes { return changes }})
	if err != nil {
		return Turn{}, nil, err
	}
	if tests.HasPassed() {
		e.Memory().Forget(topicOf(problem.Tests))
	}
	// A failing test that was written and removed again leaves no change behind.
	if len(evidence.FailingTests(e)) == 0 {
		lately = slices.DeleteFunc(lately, func(file string) bool { return !changes.Has(file) })
	}
	if len(lately) == 0 {
		return Turn{}, nil, nil
	}
	findings := confirmedFindings(e, changes, plan.Covered)
	if len(findings.Open()) == 0 {
		e.Memory().Forget(topicOf(problem.Finding))
	}
	problems := findings.problems()
	if !findings.explainsSkips(tests) {
		problems = append(problems, testsProblems(tests, lately)...)
	}
	if config.Done.Stop == project.DoneStopBlock {
		for i := range problems {
			problems[i].Hold = problem.Once
		}
	}
	turn := Turn{Examined: true, Tests: tests.Tests, Findings: findings.All(), ByPrograms: touched.ByPrograms}
	return turn, append(problems, plan.Reminders...), nil
}

func mayMatter(e *event.Event, file string) bool {
	return work.MayHoldFinding(file) || work.IsSource(e, file)
}

// testsProblems returns one problem, or none if the tests have passed or could not have seen the turn's changes.
func testsProblems(tests evidence.Assessment, changed []string) []problem.Problem {
	hasFailed := tests.Status == report.Red || tests.Status == report.BuildError
	testable := tests.Testable(changed)
	switch {
	case tests.HasPassed():
		return nil
	case len(testable) == 0 && !hasFailed:
		return nil
	case tests.Status == report.NoRun:
		untested := testsProblem(tests)
		untested.Cause = strings.TrimSuffix(tests.Message, ".") + ", though " + gate.NameSome(testable, gate.FewNames) + " changed."
		return []problem.Problem{untested}
	default:
		return []problem.Problem{testsProblem(tests)}
	}
}

func testsProblem(tests evidence.Assessment) problem.Problem {
	key := fmt.Sprint(tests.Status, tests.FailingTests, tests.ChangedSince)
	return problem.Problem{Kind: problem.Tests, Key: key, Cause: TestsLine(tests.Tests), Remedy: testsRemedy(tests)}
}
