package evidence

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkSilentGoTest finds a TestMain that runs nothing. go test prints "ok" for it, but -v names no test.
func (l finishedLine) checkSilentGoTest(record *Record) {
	test := l.lastTest()
	isVerbose := test.Name == "go" && test.HasOption("-v") && !test.HasOption("-v=false")
	// A filter or a wrapper may have dropped the names.
	startsWithResult := strings.HasPrefix(l.result.Output, "ok ") || strings.HasPrefix(l.result.Output, "? ")
	outputIsWhole := len(l.tests) == 1 && test.Pipeline == 0 && len(test.Redirects) <= 1 && startsWithResult
	_, isRedirected := test.Stdout()
	if isVerbose && outputIsWhole && !isRedirected && record.Status == report.Green && record.Passed == 0 {
		record.Status = report.NoTests
	}
}

// runsOneGoPackage reports whether the "ok" of one package speaks for the whole command.
func runsOneGoPackage(inv runners.Invocation) bool {
	if inv.Name != "go" || len(inv.Operands) != 1 || inv.LoopsInPipe {
		return false
	}
	operand := inv.Operands[0]
	isPattern := strings.Contains(operand, "...") || strings.ContainsAny(operand, "*{"+shell.Unknown)
	return strings.HasPrefix(operand, ".") && !isPattern
}

// checkDotnetTail distrusts the end of VSTest's output, which has a total for each project and none for all.
func (l finishedLine) checkDotnetTail(record *Record) {
	output := l.result.Output
	hasStart := strings.Contains(output, "Determining projects to restore")
	hasGrandTotal := strings.Contains(output, "Test summary: ") || strings.Contains(output, "Test run summary: ")
	test := l.lastTest()
	namesOneProject := len(test.Operands) == 1 && strings.HasSuffix(test.Operands[0], "proj")
	if record.Format != "dotnet" || hasStart || hasGrandTotal || namesOneProject {
		return
	}
	linesPrinted := strings.Count(strings.TrimSuffix(output, "\n"), "\n") + 1
	// A host may trim an empty line at either end.
	const trimmedLines = 2
	for _, later := range l.commands[test.Index+1:] {
		if later.Name == "tail" && linesPrinted+trimmedLines >= headLimit(later) {
			record.distrustGreen("tail may have cut off a project that failed; run it again without tail")
		}
	}
}
