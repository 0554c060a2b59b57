package builtin

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	runTests       = "Call run_tests with no target, and fix what fails."
	runTestsOrOmit = runTests + " If there are no tests that gatehouse can read, " +
		"the user can leave this requirement out of [[workflow.phases]] in " + project.ConfigFile + "."
)

// checkTests requires passing runs that are newer than the last source edit.
// Together they must cover every file that was edited during the workflow.
func checkTests(v *phase.View) ([]report.Requirement, error) {
	record := v.Record().Tests()
	if record.EscalationApproved() {
		return nil, nil
	}
	p := v.Event.Project()
	runs, err := evidence.Runs(p, v.Event.Conversation)
	if err != nil {
		return nil, err
	}
	edited, lastEdit, err := editedSince(p, v.Workflow.StartedAt())
	if err != nil {
		return nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(runs), func(run evidence.Record) bool { return run.Time.Before(lastEdit) })
	switch {
	case len(runs) == 0:
		return unmetTests("the tests have not been run", runTestsOrOmit), nil
	case len(fresh) == 0 && len(edited) == 0:
		return unmetTests("the last test run is older than the workflow", runTests), nil
	case len(fresh) == 0:
		problem := phase.SafeSprintf("the last test run is older than the last edit of %s", edited[0])
		return unmetTests(problem, runTests), nil
	}
	untested := edited
	for _, run := range fresh {
		if run.Status != report.Green {
			return explainFailedRun(run, record.Escalated()), nil
		}
		if run.Filter != "" {
			continue
		}
		untested = slices.DeleteFunc(untested, run.Spans)
		if len(untested) == 0 {
			return nil, nil
		}
	}
	return unmetTests("only some of the tests have been run since the last edit", runTests), nil
}

func explainFailedRun(run evidence.Record, escalated bool) []report.Requirement {
	problem := strings.TrimSuffix(run.Summary(), ".")
	if escalated {
		return unmetTests(problem+", with the same failure again and again", phase.AskForApproval)
	}
	if run.Status == report.UnknownRun || run.Status == report.NoTests {
		return unmetTests(problem, runTestsOrOmit)
	}
	return unmetTests(problem, runTests)
}

func unmetTests(problem, remedy string) []report.Requirement {
	return phase.Unmet(project.RequireTests.String(), problem, remedy)
}
