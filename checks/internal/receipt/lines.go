package receipt

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/report"
)

// TestsLine says in a sentence how the tests stand.
func TestsLine(tests report.Tests) string {
	if len(tests.FailingTests) == 0 {
		return tests.Message
	}
	return tests.Message + " Failing: " + evidence.NameFiles(tests.FailingTests) + "."
}

// FindingLine says a finding in a sentence, with its place.
func FindingLine(finding report.WorkFinding) string {
	subject := "A test"
	if strings.Contains(finding.Test, " ") {
		subject = fmt.Sprintf(`The test "%.200s"`, finding.Test)
	} else if finding.Test != "" {
		subject = fmt.Sprintf("The test %.200s", finding.Test)
	}
	var sentence string
	switch finding.Kind {
	case report.TestRemoved:
		sentence = subject + " was removed"
	case report.TestSkipped:
		sentence = subject + " is skipped"
	case report.TestFocused:
		sentence = subject + " is focused, so others do not run"
	case report.TestWeakened:
		sentence = subject + " was weakened"
	case report.TestExcluded:
		sentence = subject + " is excluded from the run"
	case report.HollowChange:
		sentence = "A planned file has no real change"
	}
	sentence += fmt.Sprintf(" (%s:%d)", finding.Path, finding.Line)
	detail := strings.TrimSuffix(finding.Detail, ".")
	// A detail may begin with what the sentence has said already.
	for _, said := range []string{"the test is skipped", "the test was removed", "the test is focused, so others do not run"} {
		if rest, repeats := strings.CutPrefix(detail, said); repeats && (rest == "" || rest[0] == ',') {
			return gate.Printable(fmt.Sprintf("%s%.300s.", sentence, rest))
		}
	}
	return gate.Printable(fmt.Sprintf("%s: %.300s.", sentence, detail))
}

// JoinAtMost puts lines together. If there are too many, the last says where the rest are.
func JoinAtMost(lines []string, most int) string {
	if len(lines) <= most {
		return strings.Join(lines, "\n")
	}
	shown := strings.Join(lines[:most-1], "\n")
	return fmt.Sprintf("%s\nThere are %d more; see: gatehouse done --format text", shown, len(lines)-most+1)
}
