package testrun

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// moduleCounts describes each module as "id passed/skipped" or "id empty".
func moduleCounts(run Run) []string {
	var described []string
	for _, module := range run.Modules {
		if module.IsEmpty {
			described = append(described, module.ID+" empty")
		} else {
			described = append(described, fmt.Sprintf("%s %d/%d", module.ID, module.Passed, module.Skipped))
		}
	}
	return described
}

func TestModulesOfCapturesHaveCounts(t *testing.T) {
	for file, want := range map[string]string{
		"pytest/pass.console.txt": "test_temp.py 3/1",
		"pytest/pass.junit.xml":   "test_temp 3/1",
		"vitest/pass.console.txt": "src/temp.test.ts 3/1",
		"vitest/fail.console.txt": "src/temp.test.ts 2/1",
		"vitest/pass.json.txt":    "/project/math.test.ts 1/1",
		"jest/pass.console.txt":   "src/temp.test.js 3/1",
		"bun/pass.plain.txt":      "math.test.ts 1/1",
		"go/pass.plain.txt":       "example.com/temp 0/0",
		"go/pass.v.txt":           "example.com/temp 3/1",
		"go/pass.json.jsonl":      "example.com/temp 3/1",
		"go/no-tests.plain.txt":   "example.com/temp empty",
		"go/no-tests.json.jsonl":  "example.com/temp empty",
	} {
		got := moduleCounts(read(t, string(readFile(t, capturesDir+"/"+file))))
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestModulesAreCountedOnce(t *testing.T) {
	const recap = "=== short test summary info ===\nSKIPPED [1] a.py:3: later\n" +
		"SKIPPED [2] db.py:1: no database\nSKIPPED [1] db.py:9: no queue\n"
	const noMatch = "ok  \tex.com/a\t0.01s [no tests to run]\n"
	for text, want := range map[string]string{
		"a.py ..s [ 50%]\n.. [ 90%]\nb.py s [100%]\n":        "a.py 4/1, b.py 0/1",
		"a.py .s [100%]\n" + recap:                           "a.py 1/1, db.py 0/3",
		".ssss [100%]\n" + recap + "PASSED a.py::test_add\n": "a.py 1/1, db.py 0/3",
		"PASS a.test.js\nPASS b.test.js\n":                   "a.test.js 0/0, b.test.js 0/0",
		" ↓ a.test.ts (2 tests | 2 skipped)\n":               "a.test.ts 0/2",
		" ✓ a.test.ts (2 tests) 400ms\n   ✓ is slow 390ms\n": "a.test.ts 2/0",
		noMatch:            "ex.com/a empty",
		noMatch + goPassed: "ex.com/a 0/0",
		strings.Repeat("a.py::test_a PASSED\n", maxListed) + "b.py::test_b PASSED\n": "a.py 2000/0, b.py 1/0",
	} {
		if got := strings.Join(moduleCounts(read(t, text)), ", "); got != want {
			t.Errorf("%.200q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoCaptureHasMorePassesInItsModulesThanInAll(t *testing.T) {
	for _, c := range captures(t) {
		run := read(t, c.text)
		passed := 0
		for _, module := range run.Modules {
			passed += module.Passed
		}
		if c.Status == report.Green && passed > run.Passed {
			t.Errorf("%s: %d passed, but the modules are %q", c.File, run.Passed, moduleCounts(run))
		}
	}
}
