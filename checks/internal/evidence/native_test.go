package evidence

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestCommandShowsThatGreenOutputProvesNothing(t *testing.T) {
	const goPassed = "ok  \tex.com/a\t0.01s\n"
	const dotnetPassed = "Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2, Duration: 9 ms - A.dll\n"
	for _, c := range []struct {
		command, output string
		want            report.RunStatus
	}{
		{"go test -v ./a 2>&1", goPassed, report.NoTests},
		{"go test ./a", goPassed, report.Green},
		{"go test -v ./a | tail -1", goPassed, report.Green},
		{"go test -v ./a >log", goPassed, report.Green},
		{"go test -v ./a", "condensed:\n" + goPassed, report.Green},
		{"go test -v -v=false ./a", goPassed, report.Green},
		{"go test ./a; go test -v ./b", goPassed, report.Green},
		{"dotnet test | tail -2", "Determining projects to restore\n" + dotnetPassed, report.Green},
		{"dotnet test | tail -2", dotnetPassed + "Test summary: total: 2, failed: 0, succeeded: 2, skipped: 0\n", report.Green},
		{"dotnet test | tail -1", dotnetPassed, report.UnknownRun},
		{"dotnet test | tail -20", dotnetPassed, report.Green},
		{"dotnet test A.csproj | tail -1", dotnetPassed, report.Green},
	} {
		commands, _ := shell.Parse(c.command, t.TempDir())
		line := finishedLine{commands: commands, tests: runners.Find(newProject(t), commands), result: gate.Result{Output: c.output}}
		run, _ := testrun.Read(strings.NewReader(c.output))
		record := Record{Run: run}
		line.checkSilentGoTest(&record)
		line.checkDotnetTail(&record)
		if record.Status != c.want {
			t.Errorf("%s: got %s, want %s", c.command, record.Status, c.want)
		}
	}
}
