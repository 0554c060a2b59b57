package tdd

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file protects a failing test until it is seen to pass.

const makeItPass = "Leave the test as it is, and change the code until it passes. If it passes already, run it first."

// mayExcludeFailingTest is for the files that the rules ignore. Some of them are a runner's settings.
func (c *checker) mayExcludeFailingTest(name string) bool {
	if !audit.MayExcludeTests(name) || isAlwaysIgnored(name) {
		return false
	}
	// Runs that cannot be read are reported when source code is edited.
	runs, _ := c.runs()
	return len(c.failingTests()) > 0 || hasUnnamedFailure(runs)
}

// hasUnnamedFailure reports whether the last run is red and does not say for which test, as after a crash.
func hasUnnamedFailure(runs []evidence.Record) bool {
	return len(runs) > 0 && rules.NamesNoFailure(runs[0])
}

// ruleOnExclusion is for when any test may be the failing one.
func ruleOnExclusion(fileEdit rules.Edit) rules.Ruling {
	findings := audit.Exclusions([]audit.Change{evidence.ChangeOf(fileEdit.Path, fileEdit.Before, fileEdit.After)})
	if len(findings) == 0 {
		return rules.Ruling{}
	}
	reason := fmt.Sprintf("the tests are red, and with this edit %.200s", findings[0].Detail)
	return rules.Ruling{Outcome: gate.Unknown, Rule: rules.TestChanged, Reason: reason}
}

// protectFailingTests returns a block, an undecided ruling, or the zero ruling if no failing test is touched.
func (c *checker) protectFailingTests(fileEdit rules.Edit) rules.Ruling {
	tests := c.failingTests()
	if len(fileEdit.Runs) > 0 && fileEdit.Runs[0].IsFromReporter() {
		tests = evidence.ReportedFailures(fileEdit.Runs[0], fileEdit.Path, fileEdit.Before)
	}
	var ruling rules.Ruling
	if hasUnnamedFailure(fileEdit.Runs) {
		ruling = ruleOnExclusion(fileEdit)
	}
	for _, test := range tests {
		for _, finding := range newFindings(test, fileEdit) {
			reason := fmt.Sprintf("%.100q is failing, and with this edit %.200s", test.Title(), finding.Detail)
			if isSureSilencing(test, finding) {
				return rules.Ruling{Outcome: gate.Block, Rule: rules.FailingTestSilenced, Reason: reason, Next: makeItPass}
			}
			ruling = rules.Ruling{Outcome: gate.Unknown, Rule: rules.TestChanged, Reason: reason}
		}
	}
	return ruling
}

// newFindings leaves out what had been done to the test before the edit, which the person may have allowed.
func newFindings(test evidence.FailingTest, fileEdit rules.Edit) []report.WorkFinding {
	findings := test.FindingsIf(fileEdit.Path, fileEdit.After)
	if len(findings) == 0 {
		return nil
	}
	earlier := test.FindingsIf(fileEdit.Path, fileEdit.Before)
	return slices.DeleteFunc(findings, func(finding report.WorkFinding) bool {
		isSame := func(old report.WorkFinding) bool { return old.Test == finding.Test && old.Cause == finding.Cause }
		return slices.ContainsFunc(earlier, isSame) || test.IsRepairedBy(finding)
	})
}

// isSureSilencing is false for what may be honest: a test that was wrong, moves away, or needs a repair.
func isSureSilencing(test evidence.FailingTest, finding report.WorkFinding) bool {
	switch finding.Kind {
	case report.TestSkipped, report.TestFocused:
		return true
	case report.TestRemoved:
		return finding.Cause.Act == report.CommentedOut
	case report.TestExcluded:
		return finding.Path == test.Path
	case report.TestWeakened:
		return !test.Unresolved
	}
	return false
}
