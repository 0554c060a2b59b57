package builtin

import (
	"cmp"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Check lists what keeps the current phase from ending. The error is about a part that could not be checked.
func Check(v *phase.View, planCoverage phase.PlanCoverage) (phase.Findings, error) {
	current, err := currentPhase(v)
	if err != nil {
		return phase.Findings{}, err
	}
	loadCoverage := sync.OnceValues(func() (report.Coverage, error) { return planCoverage(v.Event) })
	var findings phase.Findings
	var lastErr error
	for _, requirement := range current.Requires {
		var unmet []report.Requirement
		var err error
		switch requirement {
		case project.RequirePlan:
			unmet = checkPlan(loadCoverage())
		case project.RequireBlastRadius:
			var coverage report.Coverage
			coverage, err = loadCoverage()
			unmet = phase.CheckPlannedFiles(coverage)
			findings.Warnings = coverage.Warnings
		case project.RequireTests:
			unmet, err = checkTests(v)
		case project.RequireApproval:
			unmet = checkApproval(v.Record())
		}
		findings.Unmet = append(findings.Unmet, unmet...)
		lastErr = cmp.Or(err, lastErr)
	}
	for _, file := range current.Files {
		findings.Unmet = append(findings.Unmet, phase.CheckAnyExists(v.Event.Project(), file)...)
	}
	return findings, lastErr
}

func checkPlan(coverage report.Coverage, coverageErr error) []report.Requirement {
	isUnreadable := coverage.Total == 0 && coverageErr != nil
	if coverage.Plan != "" && !isUnreadable {
		return nil
	}
	return phase.Unmet(project.RequirePlan.String(), "no plan that names files is active",
		"Write a plan that lists the files to change, and call set_plan with it.")
}

func checkApproval(record state.Phase) []report.Requirement {
	if record.Approved() {
		return nil
	}
	return phase.Unmet(project.RequireApproval.String(), "the user has not approved this phase", phase.AskForApproval())
}
