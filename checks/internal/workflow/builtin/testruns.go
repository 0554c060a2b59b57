package builtin

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	runTests       = "Call run_checks, and fix what fails."
	restoreTest    = "Bring the test back and make it pass. If it was wrong, say why, and ask the user to run: "
	runTestsOrOmit = runTests + " If there are no tests that gatehouse can read, " +
		"the user can leave this requirement out of [[workflow.phases]] in " + project.ConfigFile + "."
)

// checkTests requires passing runs on the source as it is now. Together they must reach every changed file.
func checkTests(v *phase.View) ([]report.Requirement, error) {
	record := v.Record().Tests()
	if record.EscalationApproved() {
		return nil, nil
	}
	vanished := receipt.VanishedTests(v.Event)
	if len(vanished) > 0 {
		return unmetTests(strings.TrimSuffix(audit.Sentence(vanished[0]), "."), restoreTest+advice.Command("workflow approve")), nil
	}
	changes := func() work.Changes { return work.All(v.Event) }
	tests, err := evidence.Assess(v.Event, evidence.Question{Changes: changes, AlsoChanged: writtenDuringWorkflow(v)})
	if err != nil {
		return nil, err
	}
	if tests.HasPassed() {
		return unmetChecks(v)
	}
	problem := strings.TrimSuffix(tests.Message, ".")
	switch tests.Status {
	case report.Partial:
		return unmetTests("only some of the tests have been run since the last edit", tests.Message+" Run: "+tests.Rerun), nil
	case report.Stale:
		if len(tests.ChangedSince) > 0 {
			problem = "the last test run is older than the last edit of " + gate.NameSome(tests.ChangedSince, gate.FewNames)
		}
		return unmetTests(problem, runTests), nil
	case report.NoRun:
		return unmetTests("the tests have not been run", runTestsOrOmit), nil
	}
	if record.Escalated() {
		return unmetTests(problem+", with the same failure again and again", phase.AskForApproval()), nil
	}
	if tests.Status == report.UnknownRun {
		return unmetTests(problem, runTestsOrOmit), nil
	}
	return unmetTests(problem, runTests), nil
}

func unmetChecks(v *phase.View) ([]report.Requirement, error) {
	problems, err := receipt.UnmetChecks(v.Event)
	var unmet []report.Requirement
	for _, p := range problems {
		unmet = append(unmet, unmetTests(strings.TrimSuffix(p.Cause, "."), runTests)...)
	}
	return unmet, err
}

// writtenDuringWorkflow goes by the files' times, since git cannot tell where work began that is committed on the default branch.
func writtenDuringWorkflow(v *phase.View) []string {
	current, _ := work.Current(v.Event)
	return current.WrittenAfter(v.Workflow.StartedAt())
}

func unmetTests(problem, remedy string) []report.Requirement {
	return phase.Unmet(project.RequireTests.String(), problem, remedy)
}
