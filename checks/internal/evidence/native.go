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
	namesNoTest := record.Status == report.Green && record.Passed == 0
	if isVerbose && namesNoTest && l.showsWholeGoOutput() {
		record.Status = report.NoTests
	}
}

// showsWholeGoOutput is false if the names of the tests may have been dropped on the way.
func (l finishedLine) showsWholeGoOutput() bool {
	test := l.lastTest()
	_, isRedirected := test.Stdout()
	switch {
	case len(l.tests) > 1:
		return false // go test ./a; go test -v ./b
	case test.Pipeline != 0 || isRedirected:
		return false // go test -v | tail -1
	default:
		// A wrapper that condenses the output prints a heading of its own.
		return strings.HasPrefix(l.result.Output, "ok ") || strings.HasPrefix(l.result.Output, "? ")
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
	if record.Format != "dotnet" || l.showsAllDotnetProjects() {
		return
	}
	output := l.result.Output
	linesPrinted := strings.Count(strings.TrimSuffix(output, "\n"), "\n") + 1
	// A host may trim an empty line at either end.
	const trimmedLines = 2
	for _, later := range l.commands[l.lastTest().Index+1:] {
		if later.Name == "tail" && linesPrinted+trimmedLines >= headLimit(later) {
			record.distrustGreen("tail may have cut off a project that failed; run it again without tail")
		}
	}
}

func (l finishedLine) showsAllDotnetProjects() bool {
	output := l.result.Output
	hasStart := strings.Contains(output, "Determining projects to restore")
	hasGrandTotal := strings.Contains(output, "Test summary: ") || strings.Contains(output, "Test run summary: ")
	operands := l.lastTest().Operands
	namesOneProject := len(operands) == 1 && strings.HasSuffix(operands[0], "proj")
	return hasStart || hasGrandTotal || namesOneProject
}
