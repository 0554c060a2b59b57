package audit

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Identify gives each finding its id. People commit ids, so nothing goes into one that differs between clones,
// or that other edits change: no line number, no wording, and not whether a test was failing.
func Identify(findings []report.WorkFinding, changes []Change) {
	seen := map[string]int{}
	for i, finding := range findings {
		cause := finding.Cause
		// A rule is the same whichever of its files comes first.
		if finding.Kind == report.RuleUnmet {
			finding.Path = ""
		}
		facts := fmt.Sprintf("%s %q %q %s %s %q", finding.Kind, finding.Path, finding.Test, cause.Act, cause.Part, cause.Value)
		// To accept the loss of one check, or one new value, says nothing of the next.
		if finding.Kind == report.TestWeakened {
			facts += fmt.Sprint(identifiersIn(lineOf(finding, changes)))
		}
		facts += cause.After
		seen[facts]++
		findings[i].ID = fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, facts, seen[facts])))
	}
}

// lineOf returns the text of a finding's line. For something that is gone, that is in the old file.
func lineOf(finding report.WorkFinding, changes []Change) string {
	i := slices.IndexFunc(changes, func(change Change) bool { return change.Path == finding.Path })
	if i < 0 {
		return ""
	}
	text := changes[i].After
	if finding.Cause.Act == report.Deleted || finding.Cause.Act == report.CommentedOut {
		text = changes[i].Before
	}
	lines := strings.Split(text, "\n")
	return lines[min(max(finding.Line, 1), len(lines))-1]
}
