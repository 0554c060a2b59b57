package speed

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// recordedEvents returns what the hook got after each command that a real agent ran, as if in this project.
func recordedEvents(c conversation, corpusFile string) []testbed.JSON {
	root, _ := json.Marshal(c.Dir)
	lines := strings.ReplaceAll(c.Read(corpusFile), "/project", strings.Trim(string(root), `"`))
	var events []testbed.JSON
	for line := range strings.Lines(lines) {
		var run struct{ Event testbed.JSON }
		if err := json.Unmarshal([]byte(line), &run); err != nil {
			c.Fatal(err)
		}
		if err := os.MkdirAll(run.Event["cwd"].(string), 0o755); err != nil {
			c.Fatal(err)
		}
		events = append(events, run.Event)
	}
	return events
}

// BenchmarkReplay reports the CPU time of the calls before and after real agents' test commands, with a plan and the TDD gate on.
func BenchmarkReplay(b *testing.B) {
	corpusFile := testbed.Corpus(b, "recorded/runs.jsonl")
	build(b, "../../hookshim")
	c := begin(synthetic(b, ordinaryFiles, 1000), "--tdd")
	c.usePlan(fileNames(20)...)
	events := recordedEvents(c, corpusFile)
	cost := func(name string, fields testbed.JSON) time.Duration {
		took, reply := cpuTime(c.Project, c.payload(name, fields), "hookshim")
		if strings.Contains(reply, "Could not check") {
			b.Fatalf("hookshim replied %q", reply)
		}
		return took
	}
	var before, after []time.Duration
	for b.Loop() {
		for _, event := range events {
			call := testbed.JSON{"tool_name": event["tool_name"], "tool_input": event["tool_input"], "tool_use_id": event["tool_use_id"]}
			before = append(before, cost("PreToolUse", call))
			after = append(after, cost(event["hook_event_name"].(string), event))
		}
	}
	if status := c.Gatehouse("tdd", "status", "--json").Get("status").String(); status == "no_run" {
		b.Fatal("no run was recorded")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(before), "before-median-ms")
	b.ReportMetric(percentile99(before), "before-p99-ms")
	b.ReportMetric(median(after), "after-median-ms")
	b.ReportMetric(percentile99(after), "after-p99-ms")
}

// percentile99 is in milliseconds.
func percentile99(costs []time.Duration) float64 {
	slices.Sort(costs)
	return costs[len(costs)*99/100].Seconds() * 1000
}
