package evidence

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	goOK     = "ok  \tex.com/a\t0.01s\n"
	pytestOK = "2 passed in 0.1s\n"
	jestOK   = "Test Suites: 1 passed, 1 total\nTests:       2 passed, 2 total\n"
	bunOK    = " 2 pass\n 0 fail\nRan 2 tests across 1 file. [9.00ms]\n"
	dotnetOK = "Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2, Duration: 9 ms - A.dll\n"
)

// endedLine is a command line with its result. A line that starts with "$" is PowerShell.
type endedLine struct {
	line, output string
	exitCode     int
	want         report.RunStatus
}

func (e endedLine) read(t *testing.T, p *project.Project) Record {
	t.Helper()
	parse := shell.Parse
	if strings.HasPrefix(e.line, "$") {
		parse = shell.ParsePowerShell
	}
	commands, _ := parse(e.line, p.Root)
	line := finishedLine{
		commands: commands,
		tests:    runners.Find(p, commands),
		started:  time.Now(),
		result:   gate.Result{Output: e.output, ExitCode: &e.exitCode},
	}
	if len(line.tests) == 0 {
		return Record{}
	}
	record, err := line.readTestRun(p)
	if err != nil {
		t.Fatal(err)
	}
	if !line.ranTests(record) {
		return Record{}
	}
	return record
}

func checkLines(t *testing.T, p *project.Project, lines []endedLine) {
	t.Helper()
	for _, e := range lines {
		if got := e.read(t, p); got.Status != e.want {
			t.Errorf("%s: got %q (%s), want %q", e.line, got.Status, got.Why, e.want)
		}
	}
}

func TestGreenNeedsTheExitCodeOrTheWholeOutputOrItsVerdict(t *testing.T) {
	const cut = "... [90 lines truncated] ...\n"
	captured, err := os.ReadFile("../../../testdata/runs/phpunit/11.fail-on-warning.txt")
	if err != nil {
		t.Fatal(err)
	}
	phpWarning := string(captured)
	p := newProject(t,
		"run_tests.py=import os",
		"test-loop.sh=for d in a b; do pytest $d; done",
		"test-one.sh=cd api\npytest\n",
		`package.json={"scripts": {"test": "node scripts/all.js", "test:py": "pytest a && python run_tests.py"}}`,
	)
	checkLines(t, p, []endedLine{
		// The exit code
		{"set -o pipefail; python run_tests.py | tail -1", pytestOK, 0, report.Green},
		{"set -o pipefail; sh test-loop.sh | tail -1", pytestOK, 0, report.UnknownRun},
		{"set -o pipefail; pytest | tail -1", pytestOK, 1, report.UnknownRun},
		{"$x = 1; go test ./... | Select-String ok", goOK, 0, report.Green},
		{"phpunit", phpWarning, 0, report.Green},
		{"phpunit", phpWarning, 1, report.Red},
		{"phpunit | tail -20", phpWarning, 0, report.UnknownRun},
		{"pnpm -r test", cut + jestOK, 0, report.Green},

		// The whole output
		{"python run_tests.py | tail -20", pytestOK, 0, report.Green},
		{"go test ./... | head -20", goOK, 0, report.Green},
		{"go test ./... | tee log | cut -c1-200", goOK, 0, report.Green},
		{"go test ./...; ls | grep ok", goOK, 0, report.Green},
		{"dotnet test | tail -20", dotnetOK, 0, report.Green},
		{"go test ./... | head -2", goOK, 0, report.UnknownRun},
		{"go test ./... | head -20 | grep -e ok -e FAIL", goOK, 0, report.UnknownRun},
		{"go test ./... | sort", goOK, 0, report.UnknownRun},
		{"pytest | sed 's/1 failed, //'", pytestOK, 0, report.UnknownRun},
		{"go test ./... >>log; grep ok log", goOK, 0, report.UnknownRun},
		{"go test ./... | cat >log; grep ok log", goOK, 0, report.UnknownRun},
		{"$o = go test ./...; $o -match '^ok'", goOK, 0, report.UnknownRun},
		{`o=$(go test ./...); grep ok <<<"$o"`, goOK, 0, report.UnknownRun},
		{"pnpm -r test; echo done", cut + jestOK, 0, report.UnknownRun},

		// The end
		{"go test ./... | tee log | tail -1", goOK, 0, report.Green},
		{"sh test-one.sh | tail -2", pytestOK, 0, report.Green},
		{"python test_cart.py | tail -3", "Ran 1 test in 0.1s\n\nOK\n", 0, report.Green},
		{"make test | tail -2", pytestOK, 0, report.Green},
		{"dotnet test A.csproj | tail -1", dotnetOK, 0, report.Green},
		{"dotnet test | tail -2", dotnetOK + "Test summary: total: 2, failed: 0, succeeded: 2, skipped: 0\n", 0, report.Green},
		{"pytest | tail -1", pytestOK, 0, report.UnknownRun},
		{"pytest | tail -n 2", "!!! _pytest.outcomes.Exit: no database !!!\n" + pytestOK, 0, report.Red},
		{"dotnet test | tail -1", dotnetOK, 0, report.UnknownRun},
		{"python run_tests.py | tail -2", pytestOK, 0, report.UnknownRun},
		{"./scripts/test.sh | tail -2", pytestOK, 0, report.UnknownRun},
		{"sh test-loop.sh | tail -2", pytestOK, 0, report.UnknownRun},
		{"npm test | tail -2", jestOK, 0, report.UnknownRun},
		{"npm run test:py | tail -2", pytestOK, 0, report.UnknownRun},
		{"(go test ./... && vitest run) 2>&1 | tail -20", goOK + "sh: 1: vitest: not found\n", 0, report.UnknownRun},
		{"git commit -m x", cut + bunOK + "nothing to commit, working tree clean\n", 1, report.Green},
		{"git commit -m x", cut + bunOK, 1, report.UnknownRun},

		// The lines that would show a failure
		{`bun test 2>&1 | grep -E "pass|fail|Ran"`, bunOK, 0, report.Green},
		{`bun test 2>&1 | grep -E "pass|fail|Ran"`, strings.Replace(bunOK, "Ran 2", "Ran 3", 1), 0, report.UnknownRun},
		{"go test ./... | grep -e ok -e FAIL", goOK, 0, report.Green},
		{"jest 2>&1 | grep Test", jestOK, 0, report.Green},
		{"pytest | grep -E 'passed|Interrupt'", pytestOK, 0, report.Green},
		{"pytest | grep passed", pytestOK, 0, report.UnknownRun},
		{"jest 2>&1 | grep -o 'Test.*'", jestOK, 0, report.UnknownRun},
		{"jest a | grep passed; jest b | grep passed", jestOK, 0, report.UnknownRun},
		{"go test ./... | grep 'ok|FAIL'", goOK, 0, report.UnknownRun},
		{"go test ./... | grep -- '--- FAIL'", goOK, 0, report.UnknownRun},
		{"go test ./... | grep -c FAIL", goOK, 0, report.UnknownRun},
		{`go test ./... | grep -v "$NOISE"`, goOK, 0, report.UnknownRun},

		// A time limit
		{"timeout -s INT 5 pytest", pytestOK, 0, report.Green},
		{"timeout 5 pytest | tail -3", pytestOK, 0, report.Green},
		{"timeout 5 pytest | grep passed", pytestOK, 0, report.UnknownRun},
		{"timeout -s INT 5 pytest | tail -2", pytestOK, 0, report.UnknownRun},
	})
}

func TestOnlyTheTestsOwnFailureIsHeldAgainstThem(t *testing.T) {
	const lintFailed = "error: script \"lint\" exited with code 1\n"
	const npmLintFailed = "\n> a@1.0.0 lint\n> eslint .\n\nnpm error Lifecycle script failed\n"
	checkLines(t, newProject(t), []endedLine{
		{"bun run test && bun run lint", bunOK + lintFailed, 1, report.Green},
		{"bun run test; bun run lint", bunOK + lintFailed, 1, report.Green},
		{"bun run test && bun run lint", bunOK + "error: script \"biome\" exited with code 1\n" + lintFailed, 1, report.Green},
		{"npm test && npm run lint", jestOK + npmLintFailed, 1, report.Green},
		{"make test && make lint", goOK + "make: *** [Makefile:4: lint] Error 1\n", 2, report.Green},
		{"pytest && ruff check", pytestOK + "Found 1 error.\n", 1, report.Green},
		{"bun run test && bun run lint", bunOK + "error: script \"test\" exited with code 1\n", 1, report.UnknownRun},
		{"npm test && npm run lint", "> a@1.0.0 lint\n> a@1.0.0 test\n" + jestOK + "Jest: threshold not met\n", 1, report.UnknownRun},
		{"bun run test", bunOK + lintFailed, 1, report.Red},
		{"pytest && echo fine", pytestOK, 1, report.UnknownRun},
		{"go test ./... && vitest run tset", goOK + "No test files found, exiting with code 1\n", 1, report.UnknownRun},
	})
}

func TestEveryPartOfTheConfiguredCommandMustPass(t *testing.T) {
	const typeError = "a.py:1: error: Name \"b\" is not defined\n"
	configured := func(command string) *project.Project {
		return newProject(t, project.ConfigFile+"=[test]\ncommand = '"+command+"'\n")
	}
	checkLines(t, configured("mypy . && pytest"), []endedLine{
		{"mypy . && pytest", typeError, 1, report.Red},
		{"mypy . && pytest", pytestOK, 0, report.Green},
		{"mypy other && pytest", typeError, 1, report.UnknownRun},
	})
	checkLines(t, configured("pytest && mypy ."), []endedLine{{"pytest && mypy .", pytestOK + typeError, 1, report.Red}})
}

func TestATypeCheckIsNoTestRun(t *testing.T) {
	for _, launcher := range []string{"", "npx ", "bunx ", "bun run ", "yarn run ", "pnpm run ", "pnpm "} {
		checkLines(t, newProject(t), []endedLine{{launcher + "tsc --noEmit --exclude tests", "error TS5023\n", 1, ""}})
	}
}

func TestACommandThatReachedNoTestSaysWhyThroughAPipe(t *testing.T) {
	const noModule = "pattern ./...: directory prefix . does not contain main module or its selected dependencies"
	for line, output := range map[string]string{
		"npm test 2>&1":      "sh: 1: vitest: not found",
		"pytest tset.py":     "ERROR: file or directory not found: tset.py\n\nno tests ran in 0.01s",
		"go test ./... 2>&1": noModule,
	} {
		cause, _, _ := strings.Cut(output, "\n")
		if output == noModule {
			output = "# ./...\n" + noModule + "\nFAIL\t./... [setup failed]\nFAIL"
		}
		for pipe, exitCode := range map[string]int{"": 1, " | tail -5": 0} {
			record := endedLine{line: line + pipe, output: output, exitCode: exitCode}.read(t, newProject(t))
			if got := record.Summary(); got != "No test ran: "+cause+"." {
				t.Errorf("%s: %s", line+pipe, got)
			}
		}
	}
}

func TestATestMainThatMayRunNothingIsNotGreen(t *testing.T) {
	for body, want := range map[string]report.RunStatus{
		"os.Exit(m.Run())":                                                         report.Green,
		"if bad { os.Exit(1) }; m.Run()":                                           report.Green,
		"defer func() { return }(); m.Run()":                                       report.Green,
		"if code := m.Run(); code != 0 { os.Exit(code) }":                          report.Green,
		"if short { os.Exit(m.Run()) }; start(); m.Run()":                          report.Green,
		"if noDatabase { return }; m.Run()":                                        report.UnknownRun,
		"if noDatabase { os.Exit(0) }; m.Run()":                                    report.UnknownRun,
		"if hasDatabase { m.Run() }":                                               report.UnknownRun,
		"run(m) }\nfunc run(m *testing.M) int { if a { return 0 }; return m.Run()": report.UnknownRun,
		"os.Exit(0)": report.NoTests,
	} {
		p := newProject(t, "go.mod=module ex.com", "a/a_test.go=package a\nfunc TestMain(m *testing.M) { "+body+" }")
		record := endedLine{line: "go test ./a", output: goOK}.read(t, p)
		namesCommand := strings.HasSuffix(record.Why, "run go test -v ./a")
		if record.Status != want || namesCommand != (want == report.UnknownRun) {
			t.Errorf("%s: got %s, want %s", body, record.Summary(), want)
		}
	}
}

func TestVerboseGoTestNamesWhatItRan(t *testing.T) {
	const named = "=== RUN   TestA\n--- PASS: TestA (0.00s)\nPASS\n" + goOK
	checkLines(t, newProject(t), []endedLine{
		{"go test -v ./a 2>&1", "no database\n" + goOK, 0, report.NoTests},
		{"go test -v ./a", named, 0, report.Green},
		{"go test -v ./a | tail -1", goOK, 0, report.Green},
		{"go test -v ./a >log", goOK, 0, report.Green},
		{"go test -v -v=false ./a", goOK, 0, report.Green},
		{"go test ./a; go test -v ./b", goOK, 0, report.Green},
	})
}
