package render

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestTheHeadingSaysPassOnlyWithNothingToLookAt(t *testing.T) {
	files := []report.Entry{{Path: "a.go"}}
	for want, change := range map[string]func(*report.Review){
		"pass":                         func(r *report.Review) { r.Plans = []report.Coverage{{Deferred: files}} },
		"1 test weakened":              func(r *report.Review) { r.Findings = []report.WorkFinding{{Kind: report.TestWeakened}} },
		"1 planned file dropped":       func(r *report.Review) { r.Plans = []report.Coverage{{Dropped: files}} },
		"1 planned file unverifiable":  func(r *report.Review) { r.Plans = []report.Coverage{{Unverifiable: files}} },
		"2 warnings":                   func(r *report.Review) { r.Warnings = []string{"one", "two"} },
		"only some tests were run":     func(r *report.Review) { r.Tests.Status = report.Partial },
		"the tests' result is unknown": func(r *report.Review) { r.Tests.Status = report.UnknownRun },
		"block (tests fail)":           func(r *report.Review) { r.Outcome, r.Tests.Status = gate.Block, report.Red },
		"block (tests do not build)":   func(r *report.Review) { r.Outcome, r.Tests.Status = gate.Block, report.BuildError },
		"block (tests are stale)":      func(r *report.Review) { r.Outcome, r.Tests.Status = gate.Block, report.Stale },
	} {
		var review report.Review
		review.Outcome = gate.Pass
		review.Tests.Status = report.Green
		change(&review)
		var out strings.Builder
		(&Printer{out: &out}).ReviewMarkdown(review)
		if heading, _, _ := strings.Cut(out.String(), "\n"); heading != "## gatehouse: "+want {
			t.Errorf("got %q, want %q", heading, want)
		}
	}
}
