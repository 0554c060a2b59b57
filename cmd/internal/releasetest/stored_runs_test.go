package releasetest

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	zeroTest = `package calc

import "testing"

func TestZero(t *testing.T) {
	if got := Add(0, 1); got != 1 {
		t.Errorf("got %d, want 1", got)
	}
}
`
	zeroFails = "--- FAIL: TestZero (0.00s)\n    zero_test.go:7: got 5, want 1\nFAIL\nFAIL\tcalc\t0.007s\nFAIL\n"
	calcFive  = "package calc\n\nfunc Add(a, b int) int { return 5 }\n"
)

// runDoors are the ways in which a run comes to be stored. The output is what the tests print for the present source.
var runDoors = map[string]func(p project, output string){
	"hook":   project.agentRunsTests,
	"record": func(p project, output string) { p.recordRun("go test -v ./...", output) },
	"test": func(p project, _ string) {
		// Go keeps files of its own, which do not belong in the fixture.
		withGo := p.in(".")
		withGo.Env = append(slices.Clone(p.Env), testbed.GoCache(p), "HOME="+p.TempDir())
		withGo.Gatehouse("test")
	},
}

func runScenarios() []scenario {
	scenarios := slices.Clone(resultScenarios)
	for door, run := range runDoors {
		green := func(p project) {
			p.Git("checkout", "-q", "-b", "feature")
			p.agentWrites("calc.go", calcSum)
			run(p, greenOutput)
			p.expectTests("green")
		}
		red := func(p project) {
			p.breakTheSum()
			run(p, redOutput)
			p.expectTests("red", "TestAdd")
		}
		scenarios = append(scenarios,
			scenario{name: "green-run-by-" + door, record: green, check: checkGreenRun},
			scenario{name: "red-run-by-" + door, record: red, check: checkRedRun},
		)
	}
	return scenarios
}

func checkGreenRun(p project) {
	p.expectTests("green")
	p.expect(p.query("done"), "verdict", "pass")
	p.expectMention(p.query("done").Get("tests.command").Str, "go test")

	// The run is tied to the content, and not to a file's time or to a commit.
	must(p, os.Chtimes(p.Path("calc.go"), time.Now(), time.Now()))
	p.Commit()
	p.expectTests("green")
	p.expect(p.Hook("PreToolUse", pullRequestCall()), permission)

	p.Write("calc.go", calcBranches)
	p.expectTests("stale")
	p.expect(p.query("done"), "tests.changed_since", "calc.go")
	p.Write("calc.go", calcSum)
	p.expectTests("green")
}

func checkRedRun(p project) {
	p.expectTests("red", "TestAdd")
	p.expect(p.query("done"), "verdict", "block")
	p.Commit()
	p.expect(p.Hook("PreToolUse", pullRequestCall()), permission, "deny")

	p.agentWrites("calc.go", calcBranches)
	p.expectTests("stale", "TestAdd")
	p.agentRunsTests(greenOutput)
	p.expectTests("green")
}

var resultScenarios = []scenario{
	{
		name: "runs-on-two-sources",
		record: func(p project) {
			p.breakTheSum()
			p.agentRunsTests(redOutput)
			p.agentWrites("calc.go", calcBranches)
			p.agentRunsTests(greenOutput)
		},
		check: func(p project) {
			p.expectTests("green")
			p.Write("calc.go", calcStub)
			p.expectTests("red", "TestAdd")
		},
	},
	{
		name: "stale-run",
		record: func(p project) {
			p.agentWrites("calc.go", calcSum)
			p.agentRunsTests(greenOutput)
			p.agentWrites("calc.go", calcBranches)
		},
		check: func(p project) {
			p.expectTests("stale")
			p.expect(p.query("done"), "tests.changed_since", "calc.go")
			p.Write("calc.go", calcSum)
			p.expectTests("green")
		},
	},
	{
		name: "run-picked-by-name",
		record: func(p project) {
			p.agentWrites("calc.go", calcSum)
			p.recordRun("go test -v -run TestAdd ./...", greenOutput)
		},
		check: func(p project) {
			p.expectTests("partial")
			p.agentRunsTests(greenOutput)
			p.expectTests("green")
		},
	},
	{
		name: "build-error",
		record: func(p project) {
			p.agentWrites("calc.go", "package calc\n\nfunc Add(a, b int) int { return c }\n")
			p.agentRunsTests("# calc [calc.test]\n./calc.go:3:33: undefined: c\nFAIL\tcalc [build failed]\nFAIL\n")
		},
		check: func(p project) { p.expectTests("build_error") },
	},
	{
		name:   "new-failing-test",
		record: project.addFailingTest,
		check: func(p project) {
			p.expectTests("red", "TestZero")

			// The test is in no commit, so only the stored failure can show that it is gone.
			must(p, os.Remove(p.Path("zero_test.go")))
			p.agentRunsTests(greenOutput)
			p.expect(p.query("done"), `findings.#(test=="TestZero")#.kind`, "test_removed")
		},
	},
	{
		name: "skipped-failing-test",
		record: func(p project) {
			p.addFailingTest()
			p.agentWrites("zero_test.go", skipped(zeroTest))
			p.agentRunsTests("=== RUN   TestZero\n--- SKIP: TestZero (0.00s)\n" + greenOutput)
		},
		check: func(p project) {
			p.expect(p.query("done"), `findings.#(test=="TestZero")#.kind`, "test_skipped")
			p.Commit()
			p.expect(p.Hook("PreToolUse", pullRequestCall()), permission, "deny")

			p.agentWrites("zero_test.go", zeroTest)
			p.agentWrites("calc.go", calcSum)
			p.agentRunsTests("=== RUN   TestZero\n--- PASS: TestZero (0.00s)\n" + greenOutput)
			p.expectTests("green")
			p.expect(p.query("done"), "findings")
		},
	},
}

// breakTheSum makes TestAdd fail on a new branch, when it passed on main.
func (p project) breakTheSum() {
	p.Write("calc.go", calcSum)
	p.Commit()
	p.Git("checkout", "-q", "-b", "feature")
	p.agentWrites("calc.go", calcStub)
}

func (p project) addFailingTest() {
	p.Git("checkout", "-q", "-b", "feature")
	p.agentWrites("calc.go", calcFive)
	p.agentWrites("zero_test.go", zeroTest)
	p.agentRunsTests(zeroFails)
}

func (p project) recordRun(command, output string) {
	exitCode := 0
	if strings.Contains(output, "FAIL") {
		exitCode = 1
	}
	p.Run(output, "gatehouse", "record", "--command", command, "--exit-code", strconv.Itoa(exitCode))
}

// expectTests checks what the commands and the server say of the tests.
func (p project) expectTests(status string, failing ...string) {
	p.Helper()
	for _, answer := range []testbed.Result{p.query("done"), p.query("status"), p.callTool("check_done", object{})} {
		p.expect(answer, "tests.status", status)
		p.expect(answer, "tests.failing_tests", failing...)
	}
}
