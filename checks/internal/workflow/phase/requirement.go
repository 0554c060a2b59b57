package phase

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Findings is the result of checking a phase's requirements.
type Findings struct {
	Unmet    []report.Requirement
	Warnings []string
}

// TestLimits say when a phase's test runs are escalated to the user.
type TestLimits struct {
	// Required is false if the phase does not count test runs.
	Required bool
	// MaxRuns is zero if there is no limit.
	MaxRuns              int64
	MaxIdenticalFailures int64
	MinCoverage          float64
}

// DefaultMaxIdenticalFailures is how often the same failure is tried before it is escalated.
const DefaultMaxIdenticalFailures = 3

// PlanCoverage says which of the active plan's files have been changed.
type PlanCoverage func(*event.Event) (report.Coverage, error)

// Unmet makes a list of one unmet requirement.
func Unmet(name, problem, remedy string) []report.Requirement {
	return []report.Requirement{{Name: name, Problem: problem, Remedy: remedy}}
}

// CheckPlannedFiles requires that every file of the plan is changed or deferred.
func CheckPlannedFiles(coverage report.Coverage) []report.Requirement {
	const mostNamed = 8
	var paths []string
	for _, entry := range coverage.Unaddressed {
		paths = append(paths, entry.Path)
	}
	if len(paths) == 0 {
		return nil
	}
	return Unmet(project.RequireBlastRadius.String(),
		fmt.Sprintf("%d of the plan's %d files are unaddressed: %s", len(paths), coverage.Total, gate.NameSome(paths, mostNamed)),
		"Change each, or call record_deferral with the reason why it can wait; list_unaddressed_files names them all.")
}

// CheckAnyExists requires that at least one of the files exists.
func CheckAnyExists(p *project.Project, files ...string) []report.Requirement {
	for _, file := range files {
		if project.Exists(p.Abs(file)) {
			return nil
		}
	}
	problem := SafeSprintf("a required artifact is missing: %s", strings.Join(files, " or "))
	return Unmet("artifact_presence", problem, "Write it.")
}
