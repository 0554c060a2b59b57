package testrun

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	cargoPassed = "running 1 test\ntest a ... ok\n\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n"
	cargoBinary = "     Running unittests src/lib.rs (target/debug/deps/m-1)\n"
	goPassed    = "ok  \tex.com/a\t0.01s\n"
	phpBanner   = "PHPUnit 12.1.0 by Sebastian Bergmann and contributors.\n\n"
)

func TestSituations(t *testing.T) {
	for _, c := range []struct {
		name, text string
		status     report.RunStatus
		counts     counts
	}{
		{"empty", "", report.UnknownRun, counts{}},
		{"prose", "ok\nall tests passed\nPASS\nOK\n", report.UnknownRun, counts{}},
		{"end dropped by the host", goPassed + "... [90 lines truncated] ...\n", report.UnknownRun, counts{}},
		{"middle dropped by the host", goPassed + "... [90 lines truncated] ...\n" + goPassed, report.Green, counts{}},
		{"make fails after the tests", goPassed + "make: *** [Makefile:2: test] Error 1\n", report.Red, counts{}},
		{"docker build", "#8 0.512 " + goPassed + "#8 DONE 1.0s\n", report.Green, counts{}},
		{"docker compose", "app-1  | 2 passed in 0.1s\n", report.Green, counts{2, 0, 0}},
		{"go test prints other results", "=== RUN   TestA\n--- FAIL: TestX (0.00s)\n1 failed in 0.1s\n--- PASS: TestA (0.00s)\nPASS\n" + goPassed, report.Green, counts{1, 0, 0}},
		{"go test never ends", "=== RUN   TestA\n" + goPassed, report.UnknownRun, counts{}},
		{"go benchmark fails", "--- FAIL: BenchmarkA\nFAIL\n", report.Red, counts{}},
		{"cargo with stderr last", cargoPassed + cargoBinary, report.Green, counts{1, 0, 0}},
		{"cargo binary never ends", cargoBinary + cargoPassed + cargoBinary, report.UnknownRun, counts{1, 0, 0}},
		{"cargo shows passing output", strings.Replace(cargoPassed, "\n\n", "\n\nsuccesses:\n\n---- a stdout ----\nhi\n\nsuccesses:\n    a\n\n", 1), report.Green, counts{1, 0, 0}},
		{"jest without its count of files", "Tests:       3 passed, 3 total\n", report.UnknownRun, counts{3, 0, 0}},
		{"rtk go", "✓ Go test: 3 passed in 2 packages\n", report.Green, counts{3, 0, 0}},
		{"rtk go does not build", "Go test: 3 passed, 1 failed in 2 packages\n\ncalc [build failed]\n  a.go:3:1: undefined: Add\n", report.BuildError, counts{3, 1, 0}},
		{"rtk go finds nothing", "Go test: No tests found\n", report.NoTests, counts{}},
		{"rtk pytest", "Pytest: 3 passed, 0 failed, 1 error in 0.1s\n", report.Red, counts{3, 1, 0}},
		{"rtk cargo", "cargo test: 3 passed, 1 ignored (2 suites, 0.01s)\n", report.Green, counts{3, 0, 1}},
		{"rtk vitest", "PASS (3) FAIL (1) skipped (2)\n\n1. math adds\n   expected 2\n", report.Red, counts{3, 1, 2}},
		{"rtk PHPUnit", "PHPUnit: OK (9 tests, 20 assertions)\n", report.Green, counts{9, 0, 0}},
		{"rtk PHPUnit skips all", "PHPUnit: 2 tests, 0 assertions, 2 skipped\n", report.NoTests, counts{0, 0, 2}},
		{"rtk PHPUnit fails", "PHPUnit: 9 tests, 15 assertions, 0 failures, 1 errors\n", report.Red, counts{8, 1, 0}},
		{"rtk without counts beside a pass", goPassed + "PHPUnit: ok\n", report.UnknownRun, counts{}},
		{"rtk's heading in a script's own line", "PHPUnit: starting\n" + goPassed, report.Green, counts{}},
		{"rtk RSpec", "✓ RSpec: 3 passed, 1 pending (0.01s)\n", report.Green, counts{3, 0, 1}},
		{"rtk RSpec from text", "RSpec: 9 examples, 2 failures\n", report.Red, counts{7, 2, 0}},
		{"rtk RSpec does not load", "RSpec: 1 errors outside of examples (0.01s)\n", report.Red, counts{0, 1, 0}},
		{"rtk RSpec finds nothing", "RSpec: No examples found\n", report.NoTests, counts{}},
		{"rtk Minitest", "ok rake test: 5 runs, 0 failures, 1 skips\n", report.Green, counts{4, 0, 1}},
		{"rtk Minitest fails", "rake test: 7 runs, 1 failures, 1 errors\n\n1. 1) Failure:\n", report.Red, counts{5, 2, 0}},
		{"rtk Minitest finds nothing", "rake test: no tests ran\n", report.NoTests, counts{}},
		{"rtk CTest", "ctest: 1/3 passed, 2 failed, 1 disabled (0.15 sec)\n", report.Red, counts{1, 2, 1}},
		{"Yarn 3", "➤ YN0000: [api]: 2 passed in 0.1s\n➤ YN0000: Done in 1s 2ms\n", report.Green, counts{2, 0, 0}},
		{"Nx project without a scope", "> nx run api:test\napi: 2 passed in 0.1s\n", report.Green, counts{2, 0, 0}},
		{"RSpec in two formats", "1 example, 0 failures\n" + `{"version":"3.12.0","examples":[{"status":"passed"}],"summary_line":"1 example, 0 failures"}`, report.Green, counts{1, 0, 0}},
		{"plain TAP", "1..2\nok 1 a\nok 2 b # SKIP\n", report.Green, counts{1, 0, 1}},
		{"TAP with its plan last", "ok 1 - a\n1..1\n", report.Green, counts{1, 0, 0}},
		{"TAP short of its plan", "1..3\nok 1 - a\n", report.UnknownRun, counts{1, 0, 0}},
		{"TAP bails out", "1..1\nok 1 - a\nBail out! no database\n", report.Red, counts{1, 0, 0}},
		{"PHPUnit 12 with issues", phpBanner + "W.S 3 / 3 (100%)\n\nOK, but there were issues!\nTests: 3, Assertions: 2, Warnings: 1, PHPUnit Deprecations: 1, Skipped: 1.\n", report.Green, counts{2, 0, 1}},
		{"PHPUnit all skipped", phpBanner + "OK, but some tests were skipped!\nTests: 1, Assertions: 0, Skipped: 1.\n", report.NoTests, counts{0, 0, 1}},
		{"Surefire", "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in a.ATest\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n", report.Green, counts{2, 0, 0}},
		{"Surefire fails", "[ERROR] a.ATest.adds -- Time elapsed: 0.1 s <<< FAILURE!\n[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n", report.Red, counts{1, 1, 0}},
		{"JUnit quotes a failure", `<testsuite><testcase name="a>b"><system-out><![CDATA[<failure/>]]></system-out></testcase><!-- <error/> --></testsuite>`, report.Green, counts{1, 0, 0}},
		{"JUnit only counts its error", `<testsuite errors="1"><testcase name="a"/></testsuite>`, report.Red, counts{1, 0, 0}},
		{"test.json with an unhandled error", `{"testModules":[{"tests":[{"state":"passed"}]}],"unhandledErrors":[{"message":"x"}]}`, report.Red, counts{1, 0, 0}},
		{"test.json with an empty module", `{"testModules":[{"moduleId":"a.js","tests":[]}],"reason":"failed"}`, report.BuildError, counts{}},
	} {
		run := read(t, c.text)
		if got := (counts{run.Passed, run.Failed, run.Skipped}); run.Status != c.status || got != c.counts {
			t.Errorf("%s: got %s %v, want %s %v", c.name, run.Status, got, c.status, c.counts)
		}
	}
}

func TestUnknownFormatHintsAtJUnit(t *testing.T) {
	if run := read(t, "hello\n"); run.Format != "" || !strings.Contains(run.Why, "gatehouse record report.xml") {
		t.Errorf("got %+v", run)
	}
}

func TestMissingRunnerIsNotBlamedOnTheFormat(t *testing.T) {
	if run := read(t, "pytest : introuvable\n").Exited(127); run.Status != report.NoTests || !strings.Contains(run.Why, "installed") {
		t.Errorf("got %+v", run)
	}
}

func TestEachLoadErrorNamesItsFile(t *testing.T) {
	for file, want := range map[string]string{"harder/cargo-syntax.txt": "src/lib.rs", "rspec/build-error.console.txt": "./spec/temp_spec.rb"} {
		if run := read(t, string(readFile(t, capturesDir+"/"+file))); len(run.Modules) != 1 || run.Modules[0].ID != want {
			t.Errorf("%s: got %+v", file, run.Modules)
		}
	}
}

func TestReadErrorIsNotGreen(t *testing.T) {
	broken := errors.New("broken pipe")
	run, err := Read(io.MultiReader(strings.NewReader(goPassed), iotest.ErrReader(broken)))
	if !errors.Is(err, broken) || run.Status != report.UnknownRun {
		t.Errorf("got %s, %v", run.Status, err)
	}
}

func TestExited(t *testing.T) {
	for _, c := range []struct {
		format string
		status report.RunStatus
		code   int
		want   report.RunStatus
	}{
		{"go", report.Green, 0, report.Green},
		{"go", report.Green, 1, report.Red},
		{"go", report.Red, 0, report.Red},
		{"go", report.BuildError, 1, report.BuildError},
		{"", report.UnknownRun, 1, report.UnknownRun},
		{"go", report.NoTests, 1, report.Red},
		{"go+pytest", report.NoTests, 5, report.NoTests},
		{"jest", report.NoTests, 137, report.Red},
	} {
		got := Run{Format: c.format, Status: c.status}.Exited(c.code)
		if got.Status != c.want || (got.Why != "") != (c.want != c.status) {
			t.Errorf("%s %s with code %d: got %+v", c.format, c.status, c.code, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range captures(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		run := read(t, text)
		names := failingNames(run)
		switch {
		case run.Passed < 0 || run.Failed < 0 || run.Skipped < 0, len(names) > maxFailures,
			run.Status == report.Green && run.Failed+len(names)+len(run.Errors) > 0,
			run.Status == report.UnknownRun && run.Why == "",
			run.Exited(1).Status == report.Green:
			t.Errorf("got %+v", run)
		}
		run.TDDGuardJSON()
	})
}

func TestPrintedCoverageIsRead(t *testing.T) {
	for output, want := range map[string]float64{
		"ok  \ta\t0.1s\tcoverage: 80.0% of statements\nok  \tb\t0.1s\tcoverage: 60.0% of statements\n": 70,
		"All files |   85.71 |      100 |      50 |   85.71 |\n":                                       85.71,
		"TOTAL                  40      4    90%\n":                                                    90,
		"Statements   : 66.5% ( 133/200 )\n":                                                           66.5,
	} {
		if run, _ := Read(strings.NewReader(output)); run.Coverage == nil || *run.Coverage != want {
			t.Errorf("%q: coverage %v, want %v", output, run.Coverage, want)
		}
	}
}
