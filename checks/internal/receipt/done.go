package receipt

import (
	"errors"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const linesInReceipt = 12

// Done gives the answer to someone who asks for it. With strict, a finding blocks.
func (r Receipt) Done(plan report.Coverage, strict bool) report.Done {
	done := report.Done{Plan: plan, Tests: r.Tests.Tests, Findings: r.All(), NotChecked: r.NotChecked}
	done.Outcome = plan.Outcome
	done.Cause = plan.Cause
	isUnproven := r.TestsHold() || len(r.holdingChecks()) > 0
	if isUnproven || (strict && len(r.Open()) > 0) {
		done.Outcome = gate.Block
	}
	done.IsCatch = len(r.Open()) > 0
	isOnlyStrict := done.Outcome != plan.Outcome && !isUnproven
	done.Headline = r.headline(done.Outcome, isOnlyStrict)
	lines := []string{testsLine(r.Tests)}
	if r.explainsSkips(r.Tests) {
		lines = []string{"The tests that ran passed."}
	}
	for _, check := range r.Checks {
		done.Checks = append(done.Checks, check.Check)
		lines = append(lines, check.Message)
	}
	done.Lines = []string{JoinAtMost(append(lines, r.lines()...), linesInReceipt-1)}
	if len(r.Open()) > 0 {
		done.Lines = append(done.Lines, "A person can accept a finding that is meant: "+acceptCommand("ID"))
	}
	if isUnproven {
		done.Lines = append(done.Lines, r.remedy())
	}
	done.Message = done.Headline + "\n" + strings.Join(done.Lines, "\n")
	if plan.Plan != "" || plan.Outcome != gate.Pass {
		done.Message += "\n" + plan.Message
	}
	done.Warnings = r.warnings()
	return done
}

func (r Receipt) headline(outcome gate.Outcome, isOnlyStrict bool) string {
	switch {
	case isOnlyStrict:
		// The lines on the tests come next, and would be taken for the cause.
		return "Not done: with --strict, a finding blocks until it is put right or accepted."
	case outcome == gate.Block:
		return "Not done."
	case outcome == gate.Unknown:
		return "The plan could not be checked."
	case len(r.Open()) > 0:
		return "Nothing blocks, but look at the findings below. With --strict they would block."
	case r.Tests.Status == report.NoRun && r.Tests.IsDueFor(r.Changes.Source()):
		return "Nothing is wrong in the changes, but tests were not run here."
	case slices.ContainsFunc(r.Checks, func(check evidence.CheckAssessment) bool { return check.Status == report.NoRun }):
		return "Nothing is wrong in the changes, but checks were not run here."
	case len(r.warnings()) > 0:
		return "Nothing is wrong in what could be checked."
	case !r.Tests.HasPassed() && len(r.Checks) == 0:
		return "Nothing is wrong, and no code that has tests has changed."
	default:
		return "Done."
	}
}

func (r Receipt) remedy() string {
	if r.TestsHold() {
		return withTool(testsRemedy(r.Tests))
	}
	return withTool(gravestFirst(checkProblems(r.holdingChecks()))[0].Remedy)
}

// warnings say what was not looked at.
func (r Receipt) warnings() []string {
	warnings := slices.Clone(r.Warnings)
	if len(r.NotChecked) > 0 {
		warnings = append(warnings, "not checked, because they could not be scanned: "+gate.NameSome(r.NotChecked, gate.FewNames))
	}
	if errors.Is(r.Doubt, project.ErrNoRepository) {
		warnings = append(warnings, "changes to tests were not looked at: "+r.Doubt.Error())
	} else if r.Doubt != nil {
		warnings = append(warnings, "earlier commits were not looked at: "+gate.Printable(r.Doubt.Error()))
	}
	return warnings
}
