package speed

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// costlyCall is a call whose input is large.
type costlyCall struct {
	conversation
	// stdin is for hookshim, unless run is set to make another call.
	stdin string
	run   func() (cost time.Duration, reply string)
	// want is part of every reply, so that no figure comes from a call that did nothing.
	want string
	// before and after, if set, run unmeasured around every call.
	before, after func()
}

// worstCases are each measured at a usual size and at ten times that.
var worstCases = []struct {
	name      string
	usualSize int
	prepare   func(b *testing.B, size int) costlyCall
}{
	{"tdd_block_among_files", 590, blockAfterSearch},
	{"stop_with_uncalled_helper_among_files", 590, stopWithUncalledHelper},
	{"stop_with_globs_and_untracked_files", 2000, stopWithGlobs},
	{"stop_with_bare_name_among_files", 5000, stopWithBareName},
	{"stop_with_planned_megabytes", 50, stopWithLargeFile},
	{"hand_over_in_shared_clone_of_commits", 1000, handOverInSharedClone},
	{"unrelated_edit_with_planned_files", 200, unrelatedEdit},
	{"edit_of_test_lines", 500, editOfLongTestFile},
	{"failure_in_test_lines", 500, failureInLongTestFile},
	{"stop_after_edit_of_test_lines", 500, stopAfterLongTestFile},
	{"test_output_kilobytes", 760, longTestOutput},
	{"removal_of_files", 50, removalOfFiles},
	{"status_line_with_conversations", 100, statusLine},
	{"check_with_unplanned_files", 250, checkWithUnplannedFiles},
}

// BenchmarkWorstCase reports the median CPU time of each call, and that of git status on the same tree.
// The aim is at most 100 ms or twice git status, whichever is more.
func BenchmarkWorstCase(b *testing.B) {
	build(b, "../../hookshim")
	build(b, "../../gatehouse")
	for _, worst := range worstCases {
		for _, size := range []int{worst.usualSize, 10 * worst.usualSize} {
			b.Run(fmt.Sprint(worst.name, "/", size), func(b *testing.B) { worst.prepare(b, size).measure(b) })
		}
	}
}

func (c costlyCall) measure(b *testing.B) {
	if c.run == nil {
		c.run = func() (time.Duration, string) { return cpuTime(c.Project, c.stdin, "hookshim") }
	}
	var ours, gits []time.Duration
	var replySize int
	for b.Loop() {
		if c.before != nil {
			c.before()
		}
		cost, reply := c.run()
		if !strings.Contains(reply, c.want) || strings.Contains(reply, "Could not check") {
			b.Fatalf("the reply is %.1000q", reply)
		}
		if c.after != nil {
			c.after()
		}
		status, _ := cpuTime(c.Project, "", "git", "status", "--porcelain", "--untracked-files=all")
		ours = append(ours, cost)
		gits = append(gits, status)
		replySize = len(reply)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "ms")
	b.ReportMetric(median(gits), "git-status-ms")
	b.ReportMetric(float64(replySize), "reply-bytes")
}

// cpuTime runs a program, which must succeed, and returns its CPU time with that of its children, and its output.
func cpuTime(p *testbed.Project, stdin string, args ...string) (time.Duration, string) {
	cmd := p.Command(args[0], args[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v: %s", args[0], err, out)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), string(out)
}

// begin installs gatehouse, and starts a conversation on a new branch.
func begin(p *testbed.Project, initFlags ...string) conversation {
	c := conversation{p}
	c.Env = append(c.Env, "CLAUDE_PROJECT_DIR="+c.Dir)
	c.Write("go.mod", "module example.com/app\n")
	c.Gatehouse(append([]string{"init"}, initFlags...)...)
	c.Commit()
	c.Git("checkout", "-q", "-b", "work")
	c.prompt()
	return c
}

func (c conversation) prompt() { c.send("UserPromptSubmit", testbed.JSON{"prompt": "go on"}) }

func (c conversation) usePlan(names ...string) {
	var plan strings.Builder
	plan.WriteString("# Plan\n\n| File | Change |\n|---|---|\n")
	for _, name := range names {
		fmt.Fprintf(&plan, "| `%s` | MODIFY |\n", name)
	}
	c.Write("plan.md", plan.String())
	c.expect("plan.md", "plan", "use", "plan.md")
}

// expect runs the command line, and fails unless it prints want.
func (c conversation) expect(want string, args ...string) {
	if result := c.Gatehouse(args...); !strings.Contains(result.Stdout, want) {
		c.Fatalf("gatehouse %s printed %.1000q", args[0], result.Stdout+result.Stderr)
	}
}

// secondStop is a stop with planned work left. The first is blocked, and the second also makes the receipt.
func (c conversation) secondStop() costlyCall {
	c.send("Stop", testbed.JSON{})
	return costlyCall{conversation: c, stdin: c.payload("Stop", testbed.JSON{}), want: "neither changed nor deferred"}
}

func fileNames(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fileName(i)
	}
	return names
}
