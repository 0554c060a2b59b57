package evidence

import (
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestWhatALineShows(t *testing.T) {
	const (
		passed  = "ok  \tex.com/a\t0.01s\n"
		failed  = "--- FAIL: TestAdd (0.00s)\nFAIL\nFAIL\tex.com/a\t0.01s\n"
		unbuilt = "# ex.com/a\n./a.go:1:1: undefined: b\nFAIL\tex.com/a [build failed]\n"
		begun   = "===== test session starts =====\ncollected 2 items\n"
		noRun   = report.RunStatus("")
	)
	p := newProject(t, "passed.log="+passed, "failed.log="+failed, "notes.txt=a")
	for _, c := range []struct {
		line, output string
		exitCode     int
		want         report.RunStatus
	}{
		{"go test", "a", 0, report.UnknownRun},
		{"./run-tests", "a", 0, noRun},
		{"./run-tests", unbuilt, 1, report.BuildError},
		{"make all", unbuilt, 1, noRun},
		{"make all", passed, 0, report.Green},

		{"pytest", begun, 1, report.Red},
		{"pytest", begun, 124, report.UnknownRun},
		{"make all", begun, 1, noRun},

		{"set -o pipefail; go test | grep ok", passed, 0, report.Green},
		{"set -o pipefail; for a in b; do go test; done | grep ok", passed, 0, report.UnknownRun},

		{"go test >failed.log", passed, 0, report.Red},
		{"go test >>failed.log", passed, 0, report.Green},
		{"go test ./a; go test ./b >failed.log", passed, 0, report.Green},

		{"go test; cat passed.log", passed, 0, report.UnknownRun},
		{"go test; cat notes.txt", passed, 0, report.Green},
		{"go test | tee passed.log; cat passed.log", passed, 0, report.Green},
		{"true || go test; cat notes.txt", passed, 0, report.UnknownRun},
		{"true || go test | grep -e ok -e FAIL", passed, 0, report.Green},
		{"true || go test; gh run view", passed, 0, report.UnknownRun},
		{"true || go test; gh pr create", passed, 0, report.Green},
		{"true || go test; curl a", passed, 0, report.UnknownRun},
		{"true || go test; docker logs a", passed, 0, report.UnknownRun},
	} {
		commands := parseLine(t, c.line, p.Root)
		line := finishedLine{
			commands: commands,
			tests:    runners.Find(p, commands),
			started:  time.Now().Add(-time.Hour),
			result:   gate.Result{Output: c.output, ExitCode: &c.exitCode},
		}
		record, err := line.readTestRun(p)
		if !line.ranTests(record) {
			record.Status = noRun
		}
		if err != nil || record.Status != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.line, record.Status, err, c.want)
		}
	}
}

func TestWhenAReportSaysMoreThanTheOutput(t *testing.T) {
	modules := []testrun.Module{{ID: "a"}}
	for _, c := range []struct {
		printed  testrun.Run
		reported report.RunStatus
		want     bool
	}{
		{testrun.Run{Status: report.UnknownRun}, report.Green, true},
		{testrun.Run{Status: report.Red}, report.Red, true},
		{testrun.Run{Status: report.Red, Modules: modules}, report.Red, false},
		{testrun.Run{Status: report.Red, Format: "gradle"}, report.Green, false},
		{testrun.Run{Status: report.Green, Format: "gradle", Modules: modules}, report.Green, true},
		{testrun.Run{Status: report.Green, Modules: modules}, report.Green, false},
		{testrun.Run{Status: report.Green}, report.Red, true},
	} {
		record := Record{Run: c.printed}
		if record.learnsFrom(testrun.Run{Status: c.reported}) != c.want {
			t.Errorf("%+v and a report that is %s: want %v", c.printed, c.reported, c.want)
		}
	}
}
