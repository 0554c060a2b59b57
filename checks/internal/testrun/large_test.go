package testrun

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A largeOutput repeats its body up to any size.
type largeOutput struct {
	name, head, body, tail string
	status                 report.RunStatus
	// testsEach is the number of tests in one body.
	testsEach int
}

func largeOutputs() []largeOutput {
	const event = `{"Time":"2026-01-01T00:00:00.000000000Z","Package":"ex.com/a","Action":`
	return []largeOutput{
		{"one line", "", "xxxxxxxx", "\n" + goPassed, report.Green, 0},
		{"log", "", "2026-01-01 12:00:00 INFO handled a request for /a/b in 12ms\n", goPassed, report.Green, 0},
		{"go -v", "", "=== RUN   TestAddition\n    a_test.go:3: got 1, want 2\n--- FAIL: TestAddition (0.00s)\n", "FAIL\tex.com/a\t1.0s\n", report.Red, 1},
		{"go -json", "", event + `"run","Test":"TestA"}` + "\n" + event + `"pass","Test":"TestA"}` + "\n", event + `"pass"}`, report.Green, 1},
		{"junit", "<testsuite>", `<testcase classname="a.B" name="adds" time="0.1"><failure message="no">at a.py:1</failure></testcase>`, "</testsuite>", report.Red, 1},
		{"junit text", `<testsuite><testcase name="a"><failure><![CDATA[`, "some text\n", "]]></failure></testcase></testsuite>", report.Red, 0},
	}
}

func (o largeOutput) open(size int) (output io.Reader, bodies int) {
	const perBlock = 4096
	block := strings.Repeat(o.body, perBlock)
	parts := []io.Reader{strings.NewReader(o.head)}
	for range size / len(block) {
		parts, bodies = append(parts, strings.NewReader(block)), bodies+perBlock
	}
	return io.MultiReader(append(parts, strings.NewReader(o.tail))...), bodies
}

// heapAtEnd measures what the readers hold when the input runs out.
type heapAtEnd struct{ live uint64 }

func (h *heapAtEnd) Read([]byte) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	h.live = stats.HeapAlloc
	return 0, io.EOF
}

func TestLargeOutputIsReadInBoundedMemory(t *testing.T) {
	const size, allowed = 12 << 20, 6 << 20
	for _, o := range largeOutputs() {
		output, bodies := o.open(size)
		var heap heapAtEnd
		run, err := Read(io.MultiReader(output, &heap))
		if err != nil || run.Status != o.status || o.testsEach > 0 && run.Passed+run.Failed != bodies*o.testsEach {
			t.Errorf("%s: got %s with %d passed and %d failed of %d: %v", o.name, run.Status, run.Passed, run.Failed, bodies, err)
		}
		if heap.live > allowed {
			t.Errorf("%s: holds %d bytes", o.name, heap.live)
		}
	}
}

func BenchmarkRead100MB(b *testing.B) {
	const size = 100 << 20
	for _, o := range largeOutputs() {
		b.Run(o.name, func(b *testing.B) {
			b.SetBytes(size)
			for b.Loop() {
				output, _ := o.open(size)
				if _, err := Read(output); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
