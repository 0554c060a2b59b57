package receipt

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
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
func FindingLine(finding report.WorkFinding) string { return audit.Sentence(finding) }

// JoinAtMost puts lines together. If there are too many, the last says where the rest are.
func JoinAtMost(lines []string, most int) string {
	if len(lines) <= most {
		return strings.Join(lines, "\n")
	}
	shown := strings.Join(lines[:most-1], "\n")
	return fmt.Sprintf("%s\nThere are %d more; see: gatehouse done --format text", shown, len(lines)-most+1)
}
