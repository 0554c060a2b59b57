package testrun

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestJUnitWithColorCodesIsReadUnlikeWithEncodingXML(t *testing.T) {
	const text = "<testsuite><testcase name=\"a\"><system-out>\x1b[32mhi\x1b[0m</system-out></testcase></testsuite>"
	run := read(t, text)
	if run.Status != report.Green {
		t.Errorf("got %s, want green", run.Status)
	}
	if err := xml.Unmarshal([]byte(text), new(struct{})); err == nil {
		t.Error("encoding/xml accepts a color code, so the comment on xmlScanner is out of date")
	}
}

func TestJSONReports(t *testing.T) {
	const (
		passed = `{"numFailedTestSuites":0,"success":true,"testResults":[{"assertionResults":[{"status":"passed"}]}]}`
		failed = `{"numFailedTestSuites":1,"testResults":[{"assertionResults":[{"status":"failed","title":"adds"},{"sta`
	)
	for _, c := range []struct {
		name, text string
		status     report.RunStatus
		counts     counts
	}{
		{"two on one line", passed + passed, report.Green, counts{passed: 2}},
		{"a failure right after it", passed + "1 failed in 0.1s\n", report.Red, counts{passed: 1, failed: 1}},
		{"cut before its end", strings.TrimSuffix(passed, "}"), report.UnknownRun, counts{passed: 1}},
		{"cut after a failure", failed, report.Red, counts{failed: 1, skipped: 1}},
		{"cut by the host", failed + "\n... [9 lines truncated] ...\n]}]}", report.Red, counts{failed: 1, skipped: 1}},
	} {
		run := read(t, c.text)
		if got := (counts{run.Passed, run.Failed, run.Skipped}); run.Status != c.status || got != c.counts {
			t.Errorf("%s: got %s %v, want %s %v", c.name, run.Status, got, c.status, c.counts)
		}
	}
}

func TestJSONReportPastItsLimitIsUnknown(t *testing.T) {
	huge := largeOutput{head: `{"testModules":[{"tests":[{"state":"passed"}]}],"more":"`, body: "xxxxxxxx", tail: `"}`}
	output, _ := huge.open(maxJSONBytes)
	run, err := Read(output)
	if err != nil || run.Status != report.UnknownRun || !strings.Contains(run.Why, "limit of 64 MiB") {
		t.Errorf("got %s, %q, %v", run.Status, run.Why, err)
	}
}
