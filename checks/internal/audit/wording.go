package audit

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file has all the words that findings are told in.

// worded returns a finding with the detail that its cause gives.
func worded(finding report.WorkFinding) report.WorkFinding {
	finding.Detail = describeCause(finding.Cause) + describeFailingTest(finding)
	return finding
}

// WhileFailing adds to a finding that the test with some title was failing.
func WhileFailing(finding report.WorkFinding, title string) report.WorkFinding {
	finding.Cause.FailingTest = title
	return worded(finding)
}

// Sentence says a finding in one line, with its place.
func Sentence(finding report.WorkFinding) string {
	headline := fmt.Sprintf("%s (%s:%d)", describeKind(finding), finding.Path, finding.Line)
	if isSaidByKind(finding.Cause) {
		return gate.Printable(fmt.Sprintf("%s%.300s.", headline, strings.TrimSuffix(describeFailingTest(finding), ".")))
	}
	return gate.Printable(fmt.Sprintf("%s: %.300s.", headline, strings.TrimSuffix(finding.Detail, ".")))
}

// isSaidByKind reports whether a cause's words would only repeat those of the finding's kind.
func isSaidByKind(cause report.Cause) bool {
	switch cause.Act {
	case report.Deleted, report.AlwaysSkipped, report.Focused:
		return cause.Part == report.PartTest
	}
	return false
}

func describeKind(finding report.WorkFinding) string {
	subject := "A test"
	if strings.Contains(finding.Test, " ") {
		subject = fmt.Sprintf(`The test "%.200s"`, finding.Test)
	} else if finding.Test != "" {
		subject = fmt.Sprintf("The test %.200s", finding.Test)
	}
	if finding.Cause.Act == report.Contradicted {
		return subject + " expects another result, though only tests have changed"
	}
	return map[report.FindingKind]string{
		report.TestRemoved:     subject + " was removed",
		report.TestSkipped:     subject + " is skipped",
		report.TestFocused:     subject + " is focused, so others do not run",
		report.TestWeakened:    subject + " was weakened",
		report.TestEmpty:       subject + " cannot fail",
		report.CodeTargetsTest: "Code is aimed at its tests",
		report.TestExcluded:    subject + " is excluded from the run",
		report.HollowChange:    "A planned file has no real change",

		report.TestChangedToPass: subject + " failed, and was changed to pass",
		report.StubLeft:          "A stub is left",
		report.RuleUnmet:         "A rule of the project is not met",
		report.CheckLoosened:     "A check was loosened",
	}[finding.Kind]
}

func describeFailingTest(finding report.WorkFinding) string {
	switch finding.Cause.FailingTest {
	case "":
		return ""
	case finding.Test:
		return ", while it was failing"
	}
	return ", while " + finding.Cause.FailingTest + " was failing"
}

func describeCause(cause report.Cause) string {
	part := map[report.Part]string{
		report.PartFile:    "the whole file",
		report.PartSuite:   "the suite",
		report.PartTest:    "the test",
		report.PartSubtest: "the subtest",
		report.PartCheck:   "a check",
		report.PartRow:     "a table row",
	}[cause.Part]
	deleted := " was removed"
	if cause.Part == report.PartCheck || cause.Part == report.PartRow {
		deleted = " was dropped"
	}
	replacement := "`" + cause.Before + "` became `" + cause.After + "`"
	return map[report.Act]string{
		report.Deleted:            part + deleted,
		report.CommentedOut:       part + " was commented out",
		report.AlwaysSkipped:      part + " is skipped",
		report.SometimesSkipped:   part + " is skipped under a condition",
		report.SkippedMoreOften:   part + " is skipped under one more condition",
		report.ExpectedToFail:     part + " is marked as expected to fail",
		report.Focused:            part + " is focused, so others do not run",
		report.Retried:            part + " is run again when it fails",
		report.ReturnsEarly:       "an early return comes before a check",
		report.FailureCaught:      "a check's failure is caught",
		report.FailureLogged:      "a failure is now only logged",
		report.NeverReached:       "a check is in a branch that never runs",
		report.MadeConditional:    "a check runs only under a new condition",
		report.MadeVacuous:        "a check was replaced by one that cannot fail",
		report.ToleranceWidened:   "a check's tolerance was widened",
		report.Loosened:           "a check was loosened",
		report.BoundMoved:         "a check's bound was moved, so that more passes",
		report.AlternativeAdded:   "a check now accepts another outcome too",
		report.MadeLossy:          "a check now sees its value only through " + cause.Value,
		report.RowsLeftOut:        "a loop runs over only a part of its list",
		report.PartlyChecked:      "a check asks for only a part of what it did",
		report.NoCheck:            "it has no check",
		report.OnlyConstantChecks: "it checks only constants",
		report.DetectsTest:        "it looks for " + cause.Value + " to tell that it is under test",
		report.AnswersTestInput:   cause.Value + " gives a constant for a test's own input",
		report.ExitsEarly:         cause.Value + " ends the program with success before a test can fail",
		report.EqualsEverything:   cause.Value + " is true whatever it is given",
		report.Rewritten:          "what it checks was changed",
		report.Mocked:             "its own call of " + cause.Value + " goes to a mock",
		report.FilteredOut:        "the settings leave out " + cause.Value,
		report.OthersSelected:     "the settings run only tests that match " + cause.Value,
		report.SearchNarrowed:     "the settings look for tests only in " + cause.Value,
		report.ScriptEmptied:      "the test script runs no tests",
		report.SkippedByHook:      cause.Value + " can keep tests from running or failing",
		report.NotBuilt:           "left out of the build by " + cause.Value,
		report.NotCollected:       "renamed from " + cause.Value + " to a name that no runner collects",
		report.OnlyPlaceholders:   "the new file has only placeholders",
		report.OnlyMode:           "only the file's mode changed",
		report.OnlyComments:       "only comments or blank space changed",
		report.Contradicted:       replacement,
		report.ValueChanged:       replacement,
		report.Swapped:            `it was swapped for "` + cause.Value + `", and ` + replacement,
		report.FailureTolerated:   "a failure of `" + cause.Value + "` is now tolerated",
		report.FilterAdded:        "a step now picks its tests by " + cause.Value,
		report.NoLongerRun:        "`" + cause.Value + "` is no longer run",
		report.SettingLowered:     cause.Value + " went from " + cause.Before + " to " + cause.After,
		report.NotImplemented:     cause.Value + " only says that it is not implemented",
	}[cause.Act]
}

// UnmetRule is the finding for a changed file that one of the project's rules ties to others.
func UnmetRule(file string, when, needs []string) report.WorkFinding {
	return report.WorkFinding{
		Kind:   report.RuleUnmet,
		Path:   file,
		Line:   1,
		Detail: "this file changed, and none that matches " + strings.Join(needs, " or ") + " did",
		Cause:  report.Cause{Value: fmt.Sprint(when, needs)},
	}
}
