package checks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestARunThatReachedNoTestDoesNotOutweighAGreenOne(t *testing.T) {
	const (
		jestCannotLoad = "FAIL src/a.test.js\n  ● Test suite failed to run\n\n    SyntaxError: Cannot use import statement outside a module\n\n" +
			"Test Suites: 1 failed, 1 total\nTests:       0 total\n"
		nodeCannotLoad = "TAP version 13\n# ReferenceError: it is not defined\n# Subtest: /project/src/a.test.js\nnot ok 1 - /project/src/a.test.js\n" +
			"  ---\n  failureType: 'testCodeFailure'\n  exitCode: 1\n  error: 'test failed'\n  ...\n1..1\n# tests 1\n# pass 0\n# fail 1\n"
		goMistyped  = "# ./clac\nstat /project/clac: directory not found\nFAIL\t./clac [setup failed]\n" + goGreen + "FAIL\n"
		vitestGreen = " Test Files  2 passed (2)\n      Tests  2 passed (2)\n"
	)
	vitestProject := with(jsProject, files{"package.json": `{"scripts": {"test": "vitest run"}}`})
	for _, c := range []struct {
		project       files
		wrong, output string
		whole, green  string
	}{
		{vitestProject, "npx jest", jestCannotLoad, "npm test", vitestGreen},
		{jsProject, "node --test", nodeCannotLoad, "npm test", jestGreen},
		{pyProject, "python -m unittest", "Ran 0 tests in 0.000s\n\nNO TESTS RAN\n", "pytest", pyGreen},
		{pyProject, "pytest --timeout=5 --new", "pytest: error: unrecognized arguments: --timeout=5 --new\n", "pytest", pyGreen},
		{goProject, "go test ./calc ./clac", goMistyped, "go test ./...", goGreen},
	} {
		t.Run(c.wrong, func(t *testing.T) {
			a := newAgent(t, c.project)
			a.changeCode(c.project)
			a.ran(c.wrong, c.output, 1)
			if done := a.done(); done.Outcome != gate.Block {
				t.Errorf("by itself: %s", done.Message)
			}
			a.ran(c.whole, c.green, 0)
			a.wantTests(report.Green)
			a.ran(c.wrong, c.output, 1)
			a.wantTests(report.Green)
		})
	}
}

func TestAnExperimentOutsideTheProjectIsNoRunOfIt(t *testing.T) {
	a := newAgent(t, pyProject)
	a.changeCode(pyProject)
	a.ran("pytest", pyGreen, 0)
	a.ran("pytest "+filepath.ToSlash(t.TempDir()), pyRed, 1)
	a.wantTests(report.Green)
}

func TestAFilterCannotClearAnErrorThatItWouldHide(t *testing.T) {
	const (
		filtered = `bun test 2>&1 | grep -E "pass|fail|Ran"`
		counts   = " 2 pass\n 0 fail\n"
		total    = "Ran 2 tests across 2 files. [9.00ms]\n"
	)
	a := newAgent(t, jsProject)
	a.ran(filtered, counts+total, 0)
	a.wantTests(report.Green)
	a.ran("bun test", counts+" 1 error\n"+total, 1)
	a.changeCode(jsProject)
	a.ran(filtered, counts+total, 0)
	a.wantTests(report.UnknownRun, "without a pipe")
	a.ran(`bun test 2>&1 | grep -E "pass|fail|error|Ran"`, counts+total, 0)
	a.wantTests(report.Green)
}

func TestACheckerAfterTheTestsLeavesThemValid(t *testing.T) {
	project := with(pyProject, files{"Makefile": "lint:\n\truff check .\n\tmypy\nfix:\n\truff check --fix .\n"})
	for later, want := range map[string]report.RunStatus{
		"mypy":                       report.Green,
		"uv run ruff format a.py":    report.Green,
		"make lint > lint.log":       report.Green,
		"make fix":                   report.Stale,
		"mypy > a.py":                report.Stale,
		"mypy && python generate.py": report.Stale,
	} {
		t.Run(later, func(t *testing.T) {
			a := newAgent(t, project)
			a.ran("sed -i 's/1/0 + 1/' a.py && pytest && "+later, pyGreen, 0, func() { a.put("a.py", "def a():\n    return 0 + 1\n") })
			a.wantTests(want)
		})
	}
}

// endedTask is a host's word that a command in the background has ended.
type endedTask gate.Result

func (task endedTask) Complete(gate.Result) gate.Result { return gate.Result(task) }

// ranInBackground is [agent.ran] for a command that outlasts its tool call.
func (a *agent) ranInBackground(command, output string, exitCode int) {
	a.send(gate.Action{Kind: gate.Run, Command: command})
	a.send(gate.Action{Kind: gate.Ran, Command: command, Result: gate.Result{Unfinished: true, Task: "task"}})
	a.send(gate.Action{Kind: gate.Run, Command: "ls", Background: endedTask{Task: "task", Output: output, ExitCode: &exitCode}})
}

func TestARunInTheBackgroundKeepsItsSuite(t *testing.T) {
	a := newAgent(t, goProject)
	a.changeCode(goProject)
	a.ranInBackground("TAGS=a go test ./...", goRed, 1)
	a.ranInBackground("TAGS=b go test ./...", goGreen, 0)
	a.wantTests(report.Red)
	a.ran("TAGS=a go test ./...", goGreen, 0)
	a.wantTests(report.Green)
}

func TestARunInTheBackgroundStoresNoSecret(t *testing.T) {
	const secret = "Tr0ub4dor"
	a := newAgent(t, goProject)
	a.ranInBackground("DB_PASSWORD="+secret+" go test ./...", strings.Replace(goRed, ": no", ": refused "+secret, 1), 1)
	var stored strings.Builder
	records := os.DirFS(filepath.Join(a.dir, ".gatehouse"))
	err := fs.WalkDir(records, ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(records, path) // a folder has none
		stored.Write(text)
		return err
	})
	if text := stored.String(); err != nil || strings.Contains(text, secret) || strings.Contains(text, `"secrets"`) {
		t.Errorf("%v: %s", err, text)
	}
	a.wantWords(stored.String(), "refused ***")
}
