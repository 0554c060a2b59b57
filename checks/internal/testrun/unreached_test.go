package testrun

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestARunThatReachedNoTestSaysWhy(t *testing.T) {
	capture := func(name string) string { return string(readFile(t, capturesDir+"/"+name)) }
	setupFailed := func(pattern, cause string) string {
		return "# " + pattern + "\n" + cause + "\nFAIL\t" + pattern + " [setup failed]\nFAIL\n"
	}
	for cause, output := range map[string]string{
		"vitest: not found":                      "\n> a@1.0.0 test\n> vitest run\n\nsh: 1: vitest: not found\n",
		"vitest: command not found":              "/bin/bash: line 1: vitest: command not found\n",
		"command not found: pytest":              "(eval):1: command not found: pytest\n",
		"cannot open scripts/test.sh":            "sh: 0: cannot open scripts/test.sh: No such file\n",
		"failed to run command":                  "timeout: failed to run command ‘pytest’: No such file or directory\n",
		"No module named pytest":                 "/usr/bin/python3: No module named pytest\n",
		"Failed to spawn":                        "error: Failed to spawn: `pytest`\n  Caused by: No such file or directory (os error 2)\n",
		`Missing script: "test"`:                 "npm error Missing script: \"test\"\nnpm error\nnpm error To see a list of scripts, run:\n",
		"No rule to make target 'test'":          "make: *** No rule to make target 'test'.  Stop.\n",
		"could not find `Cargo.toml`":            "error: could not find `Cargo.toml` in `/project` or any parent directory\n",
		"Could not find '/project/tset.js'":      "Could not find '/project/tset.js'\n",
		"cannot find main module":                "go: cannot find main module, but found .git/config in /project\n",
		"go.mod file not found":                  "go: go.mod file not found in current directory or any parent directory; see 'go help modules'\n",
		"does not contain main module":           setupFailed("./...", "pattern ./...: directory prefix . does not contain main module or its selected dependencies"),
		"lstat ./zz/":                            setupFailed("./zz/...", "pattern ./zz/...: lstat ./zz/: no such file or directory"),
		"package zz is not in std":               setupFailed("zz", "package zz is not in std (/usr/local/go/src/zz)"),
		"no Go files in":                         setupFailed(".", "no Go files in /project"),
		"directory not found":                    capture("harder/go-setup.txt"),
		"file or directory not found: test_b.py": capture("pytest/missing-file.txt"),
		"not found: /project/test_a.py::test_b":  capture("pytest/missing-test.q.txt"),
		"No test files found":                    capture("vitest/no-tests.console.txt"),
		"cannot load such file":                  capture("harder/rspec-no-file.txt"),
		"No module named 'tests.tset_a'": "==========\nERROR: tset_a (unittest.loader._FailedTest.tset_a)\n----------\n" +
			"ModuleNotFoundError: No module named 'tests.tset_a'\n----------\nRan 1 test in 0.000s\n\nFAILED (errors=1)\n",
	} {
		for _, code := range []int{0, 1, 2, 127} {
			run := Merge(read(t, output)).Exited(code)
			if run.Status != report.NoTests || !strings.Contains(run.Why, cause) {
				t.Errorf("%s with code %d: got %s: %s", cause, code, run.Status, run.Why)
			}
		}
	}
}

func TestWhatTheCodeLacksIsNotAMistypedCommand(t *testing.T) {
	for output, want := range map[string]report.RunStatus{
		"# ex.com/a\na.go:3:8: package ex.com/b is not in std (/go/src/ex.com/b)\nFAIL\tex.com/a [setup failed]\n": report.BuildError,
		"--- FAIL: TestA (0.00s)\nsh: 1: jq: not found\nFAIL\tex.com/a\t0.01s\n":                                   report.Red,
		"make: *** No rule to make target 'a.c', needed by 'test'.  Stop.\n":                                       report.UnknownRun,
		"sh: 1: lsb_release: not found\n" + strings.Repeat("fine\n", 20):                                           report.UnknownRun,
	} {
		if got := read(t, output).Status; got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

func TestARedRunWithNoFailedTestSaysWhy(t *testing.T) {
	for _, c := range captures(t) {
		run := read(t, c.text).Exited(c.ExitCode)
		if run.Status == report.Red && run.Failed == 0 && run.Why == "" {
			t.Errorf("%s is red for no reason", c.File)
		}
	}
	run := read(t, string(readFile(t, capturesDir+"/phpunit/11.wrong-class-name.txt")))
	if !strings.Contains(run.Why, "Class CalcTest cannot be found") {
		t.Errorf("got %+v", run)
	}
}
