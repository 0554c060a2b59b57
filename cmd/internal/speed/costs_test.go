package speed

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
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
	{"first_program_among_files", 5000, firstProgram},
	{"done_with_untracked_megabytes", 100, doneWithUntrackedData},
	{"done_with_changed_files", 5, commandOnChanges("is skipped", "done")},
	{"sarif_with_changed_files", 5, commandOnChanges("test_skipped", "done", "--format", "sarif")},
	{"report_with_changed_files", 5, commandOnChanges("test skipped", "report")},
	{"run_checks_with_changed_files", 5, runChecksOnChanges},
	{"stop_with_checks_and_changed_files", 5, stopOnChanges},
}

// BenchmarkWorstCase reports the median CPU time of each call, and that of git status on the same tree.
// The aim is at most 100 ms or twice git status, whichever is more.
func BenchmarkWorstCase(b *testing.B) {
	build(b, "../../hookshim")
	build(b, "../../gatehouse")
	build(b, "./testdata/empty")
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
	var ours, gits, units []time.Duration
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
		unit, _ := cpuTime(c.Project, "", filepath.Join(testbed.Bin, "empty"))
		units = append(units, unit)
		ours = append(ours, cost)
		gits = append(gits, status)
		replySize = len(reply)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "ms")
	b.ReportMetric(median(ours)/median(units), "x")
	b.ReportMetric(median(gits), "git-status-ms")
	b.ReportMetric(float64(replySize), "reply-bytes")
}

// cpuTime runs a program, which may block but must not fail, and returns its CPU time with that of its children, and its output.
func cpuTime(p *testbed.Project, stdin string, args ...string) (time.Duration, string) {
	cmd := p.Command(args[0], args[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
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

// laterStop is a stop with planned work left. The first is blocked and the second tells, so the later ones are silent.
func (c conversation) laterStop() costlyCall {
	c.send("Stop", testbed.JSON{})
	stop := c.payload("Stop", testbed.JSON{})
	if reply := c.Run(stop, "hookshim").Stdout; !strings.Contains(reply, "neither changed nor deferred") {
		c.Fatalf("the reply is %.1000q", reply)
	}
	return costlyCall{conversation: c, stdin: stop}
}

func fileNames(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fileName(i)
	}
	return names
}

// toolTime is the CPU time of one call of a tool, less that of starting the server.
func (c conversation) toolTime(tool string) (time.Duration, string) {
	start, _ := c.serve()
	cost, reply := c.serve(tool)
	return cost - start, string(reply)
}

func (c conversation) serve(tools ...string) (cost time.Duration, reply []byte) {
	server := c.Command("gatehouse", "serve")
	session, _, err := testbed.Connect(server, mcp.LATEST_PROTOCOL_VERSION)
	if err != nil {
		c.Fatal(err)
	}
	for _, tool := range tools {
		result, err := session.CallTool(c.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool}})
		if err != nil {
			c.Fatal(err)
		}
		reply, _ = json.Marshal(result)
	}
	if err := session.Close(); err != nil {
		c.Fatal(err)
	}
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime(), reply
}
