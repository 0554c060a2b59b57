package workflow

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

// judgeRun decides what a run means for a phase, given the runs before it.
func judgeRun(before state.Tests, run evidence.Record, output string, limits phase.TestLimits) state.TestRun {
	judged := state.TestRun{Command: run.Command, Result: resultOf(run), Failures: run.Failed, MaxRuns: limits.MaxRuns}
	isLastAllowed := limits.MaxRuns != 0 && before.Runs()+1 >= limits.MaxRuns
	switch judged.Result {
	case state.Inconclusive:
		judged.IdenticalFailures = before.IdenticalFailures()
	case state.Failed:
		judged.Error = firstError(run, output)
		judged.IdenticalFailures = 1
		if isSameError(judged.Error, before.LastError()) {
			judged.IdenticalFailures += before.IdenticalFailures()
		}
		if judged.IdenticalFailures >= limits.MaxIdenticalFailures {
			judged.EscalationReason = "circuit_breaker"
		} else if isLastAllowed {
			judged.EscalationReason = "max_iterations"
		}
	case state.Passed:
		lacksCoverage := run.Coverage != nil && *run.Coverage < limits.MinCoverage
		judged.MeetsRequirement = !lacksCoverage
		if lacksCoverage && isLastAllowed {
			judged.EscalationReason = "coverage_below_threshold"
		}
	}
	return judged
}

func resultOf(run evidence.Record) state.TestResult {
	exitedWell := run.ExitCode != nil && *run.ExitCode == 0
	exitedBadly := run.ExitCode != nil && *run.ExitCode != 0
	hasKnownFormat := run.Format != ""
	switch {
	case run.Status == report.Green, exitedWell && !hasKnownFormat:
		return state.Passed
	case run.Status == report.Red, run.Status == report.BuildError, exitedBadly && run.Status != report.NoTests:
		return state.Failed
	}
	return state.Inconclusive
}

// firstError is the first failure's name and the first line of its message.
// For output in no known format, it is the first line that mentions an error.
func firstError(run evidence.Record, output string) string {
	for _, failure := range run.Failures() {
		line, _, _ := strings.Cut(strings.TrimSpace(failure.Message), "\n")
		return fmt.Sprintf("%.300s", failure.Name+": "+line)
	}
	for line := range strings.Lines(output) {
		if phase.ContainsPhrase(strings.ToLower(line), "error", "fail", "failed", "failure") {
			return fmt.Sprintf("%.300s", strings.TrimSpace(line))
		}
	}
	return ""
}

func isSameError(latest, previous string) bool {
	if latest == "" {
		return false
	}
	return evidence.Symptom(latest) == evidence.Symptom(previous)
}
