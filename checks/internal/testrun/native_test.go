package testrun

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestOkWithoutAPassedTestIsNotGreen(t *testing.T) {
	const benchmark = "goos: linux\nBenchmarkAdd-2   \t       1\t       511.0 ns/op\nPASS\n"
	const skipped = "\n=== Skipped\n=== SKIP: a TestLater (0.00s)\n\nDONE 1 tests, 1 skipped in 0.000s\n"
	const androidBuild = "> Task :app:testDebugUnitTest NO-SOURCE\n> Task :app:test UP-TO-DATE\nBUILD SUCCESSFUL in 1s\n"
	for text, want := range map[string]report.RunStatus{
		benchmark + goPassed:                    report.UnknownRun,
		goPassed + skipped:                      report.NoTests,
		"> Task :jar\nBUILD SUCCESSFUL in 1s\n": report.UnknownRun,
		androidBuild:                            report.NoTests,
		"BUILD SUCCESSFUL in 1s\n":              report.UnknownRun,
	} {
		if got := read(t, text).Status; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
