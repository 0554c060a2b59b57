package audit

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestSentence(t *testing.T) {
	for _, test := range []struct {
		kind          report.FindingKind
		name          string
		act           report.Act
		part          report.Part
		failing, want string
	}{
		{report.TestRemoved, "a", report.Deleted, report.PartTest, "", "The test a was removed (f:3)."},
		{report.TestRemoved, "a", report.Deleted, report.PartTest, "a", "The test a was removed (f:3), while it was failing."},
		{report.TestRemoved, "a", report.CommentedOut, report.PartTest, "", "The test a was removed (f:3): the test was commented out."},
		{report.TestSkipped, "a b", report.AlwaysSkipped, report.PartTest, "", `The test "a b" is skipped (f:3).`},
		{report.TestSkipped, "", report.AlwaysSkipped, report.PartFile, "b", "A test is skipped (f:3): the whole file is skipped, while b was failing."},
		{report.TestFocused, "a", report.Focused, report.PartTest, "", "The test a is focused, so others do not run (f:3)."},
		{report.TestWeakened, "a", report.Deleted, report.PartRow, "", "The test a was weakened (f:3): a table row was dropped."},
		{report.TestWeakened, "a", report.Deleted, report.PartSubtest, "", "The test a was weakened (f:3): the subtest was removed."},
		{report.HollowChange, "", report.OnlyMode, "", "", "A planned file has no real change (f:3): only the file's mode changed."},
	} {
		finding := report.WorkFinding{Kind: test.kind, Path: "f", Line: 3, Test: test.name, Cause: report.Cause{Act: test.act, Part: test.part}}
		if got := Sentence(WhileFailing(finding, test.failing)); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestSentenceOfAFindingStoredWithoutItsCause(t *testing.T) {
	finding := report.WorkFinding{Kind: report.TestWeakened, Path: "f", Line: 3, Test: "a", Detail: "a check was dropped"}
	if got, want := Sentence(finding), "The test a was weakened (f:3): a check was dropped."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
