package receipt

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// examineTurn looks at the source that the conversation has changed, if it changed any in this turn.
func examineTurn(e *event.Event, touched work.Touched, plan blastradius.AtStopResult) (Turn, []problem.Problem, error) {
	// A configuration that cannot be read is reported with the base.
	config, _ := e.Project().Config()
	lately := slices.DeleteFunc(slices.Clone(touched.Lately), func(file string) bool { return !mayMatter(file) })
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
	tests, err := evidence.Assess(e, changes.Source)
	if err != nil {
		return Turn{}, nil, err
	}
	if tests.Status == report.Green {
		e.Memory().Forget(topicOf(problem.Tests))
	}
	// A failing test that was written and removed again leaves no change behind.
	if len(evidence.FailingTests(e.Project())) == 0 {
		lately = slices.DeleteFunc(lately, func(file string) bool { return !changes.Has(file) })
	}
	if len(lately) == 0 {
		return Turn{}, nil, nil
	}
	findings := confirmedFindings(e.Project(), changes, plan.Covered)
	if len(findings.All()) == 0 {
		e.Memory().Forget(topicOf(problem.Finding))
	}
	problems := append(findings.problems(), testsProblems(e, tests, lately)...)
	if config.Done.Stop == project.DoneStopBlock {
		for i := range problems {
			problems[i].Hold = problem.Once
		}
	}
	turn := Turn{Examined: true, Tests: tests, Findings: findings.All(), ByPrograms: touched.ByPrograms}
	return turn, append(problems, plan.Reminders...), nil
}

func mayMatter(file string) bool { return filekind.IsSource(file) || work.MayHoldFinding(file) }

// testsProblems returns one problem, or none if the tests are green or there is nothing for them to test.
func testsProblems(e *event.Event, tests report.Tests, changed []string) []problem.Problem {
	if tests.Status == report.Green || !slices.ContainsFunc(changed, filekind.IsSource) {
		return nil
	}
	if tests.Status != report.NoRun {
		return []problem.Problem{testsProblem(tests)}
	}
	code := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !filekind.IsCode(file) })
	if len(code) == 0 {
		return nil
	}
	// A project without tests hears this once in a conversation, whichever files change.
	if _, err := runners.FindTestCommand(e.Project(), e.Dir); err != nil && !e.Memory().Once(Name, "no tests") {
		return nil
	}
	cause := "No test has been run, though " + gate.NameSome(code, gate.FewNames) + " changed."
	return []problem.Problem{{Kind: problem.Tests, Key: fmt.Sprint(tests.Status, code), Cause: cause}}
}

func testsProblem(tests report.Tests) problem.Problem {
	key := fmt.Sprint(tests.Status, tests.FailingTests, tests.ChangedSince)
	return problem.Problem{Kind: problem.Tests, Key: key, Cause: TestsLine(tests)}
}
