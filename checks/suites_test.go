package checks_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	goCode     = "package calc\n\nfunc Add(a, b int) int { return a + b }\n"
	goChanged  = "package calc\n\nfunc Add(a, b int) int { return b + a }\n"
	goTest     = "package calc\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Error(\"no\")\n\t}\n}\n"
	goGreen    = "ok  \tshop/calc\t0.1s\n"
	goRed      = "--- FAIL: TestAdd (0.00s)\n    calc_test.go:7: no\nFAIL\nFAIL\tshop/calc\t0.1s\nFAIL\n"
	goNamed    = "=== RUN   TestAdd\n--- PASS: TestAdd (0.00s)\nPASS\n" + goGreen
	pyGreen    = "..  [100%]\n2 passed in 0.01s\n"
	pyRed      = "F.  [100%]\nFAILED tests/test_a.py::test_a - assert 1 == 2\n1 failed, 1 passed in 0.01s\n"
	pyOne      = ".  [100%]\n1 passed in 0.01s\n"
	jestGreen  = "Test Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\n"
	jestRed    = "FAIL it/db.test.js\n  ● saves\n\n    no\n\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total\n"
	cargoGreen = "running 1 test\ntest adds ... ok\n\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\n"
	cargoRed   = "running 1 test\ntest whole ... FAILED\n\ntest result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out\n"
)

func with(base files, more files) files {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

var (
	goProject  = files{"go.mod": "module shop\n", "calc/calc.go": goCode, "calc/calc_test.go": goTest}
	goVariable = with(goProject, files{"Makefile": "PKG ?= ./...\ntest:\n\tgo test $(PKG)\n", "other/other.go": "package other\n"})
	pyProject  = files{
		"pyproject.toml": "[tool.pytest.ini_options]\n", "uv.lock": "", "a.py": "def a():\n    return 1\n",
		"tests/test_a.py": "from a import a\n\ndef test_a():\n    assert a() == 1\n",
		"tests/test_b.py": "def test_b():\n    assert len('b') == 1\n",
	}
	jsProject = files{
		"package.json":  `{"scripts": {"test": "jest src", "test:integration": "jest --config it.js", "e2e": "playwright test"}}`,
		"src/a.js":      "export const a = () => 1\n",
		"src/a.test.js": "import { a } from './a'\nit('gives one', () => { expect(a()).toBe(1) })\n",
		"it/db.test.js": "it('saves', () => { expect(save()).toBe(1) })\n",
	}
	rustProject = files{"Cargo.toml": "[package]\n", "src/lib.rs": "pub fn a() {}\n", "tests/whole.rs": "#[test]\nfn whole() { assert!(a()); }\n"}
)

// changeCode changes the one file of code that a project has.
func (a *agent) changeCode(project files) {
	changes := files{"calc/calc.go": goChanged, "a.py": "def a():\n    return 0 + 1\n", "src/a.js": "export const a = () => +1\n", "src/lib.rs": "pub fn a() { b() }\n"}
	for name, text := range changes {
		if project[name] != "" {
			a.write(name, text)
		}
	}
}

func TestOnlyTheSameOrAWiderSuiteClearsAFailure(t *testing.T) {
	const turboGreen = jestGreen + "\n Tasks:    2 successful, 2 total\n"
	turboProject := with(jsProject, files{
		"package.json":              `{"workspaces": ["packages/*", "!packages/old"], "scripts": {"test": "turbo run test"}}`,
		"packages/db/package.json":  `{"scripts": {"test": "jest"}}`,
		"packages/db/it/db.test.js": "test('saves', () => { expect(save()).toBe(1) })\n",
		"packages/old/package.json": `{"scripts": {"test": "jest"}}`,
	})
	pnpmProject := with(turboProject, files{"package.json": "{}", "pnpm-workspace.yaml": "packages:\r\n  - 'packages/d*' # ours\r\nother:\r\n  - packages/old\r\n"})
	makefile := with(goProject, files{"Makefile": "test:\n\tgo test ./...\ntest-integration:\n\tgo test -tags db ./...\n"})
	typeChecked := with(pyProject, files{".gatehouse/config.toml": `test.command = "mypy . && pytest"`})
	const playwrightRed = "  1) e2e/a.spec.ts:3:1 › logs in\n\n  1 failed\n    e2e/a.spec.ts:3:1 › logs in\n"
	for _, c := range []struct {
		project          files
		failed, red      string
		passed, green    string
		clearsTheFailure bool
	}{
		{jsProject, "npm run test:integration", jestRed, "npm test", jestGreen, false},
		{jsProject, "npm run test:integration", jestRed, "npx jest --config it.js", jestGreen, true},
		{turboProject, "cd packages/db && npx jest", jestRed, "npm test", turboGreen, true},
		{turboProject, "npx jest packages/db/it", jestRed, "npm test", turboGreen, true},
		{turboProject, "cd packages/db && npx jest", jestRed, "npx turbo run test --filter=web", turboGreen, false},
		{turboProject, "cd packages/db && npx jest", jestRed, "npx turbo run test --affected", turboGreen, false},
		{turboProject, "cd packages/db && npx jest --config it.js", jestRed, "npm test", turboGreen, false},
		{turboProject, "cd packages/old && npx jest", jestRed, "npm test", turboGreen, false},
		{pnpmProject, "cd packages/db && npx jest", jestRed, "pnpm -r test", jestGreen, true},
		{pnpmProject, "pnpm --filter db test", jestRed, "cd packages/old && pnpm --filter db test", jestGreen, true},
		{pnpmProject, "cd packages/old && npx jest", jestRed, "pnpm -r test", jestGreen, false},
		{jsProject, "npm run e2e", playwrightRed, "npm test", jestGreen, false},
		{jsProject, "npx jest", jestRed, "npx jest --shard=1/2", jestGreen, false},
		{jsProject, "npx jest", jestRed, "npx jest --onlyChanged", jestGreen, false},
		{jsProject, "npx jest", jestRed, "npx jest --some-new-option", jestGreen, false},
		{jsProject, "npx jest --bail --verbose", jestRed, "CI=1 npx jest --runInBand", jestGreen, true},
		{jsProject, "npx jest it", jestRed, "npx jest", "PASS src/a.test.js\n  ✓ gives one\n\n" + jestGreen, false},
		{makefile, "make test-integration", goRed, "make test", goGreen, false},
		{goVariable, "make test", goRed, "make test PKG=./other", goGreen, false},
		{goVariable, "make test PKG=./calc", goRed, "make test", goGreen, true},
		{typeChecked, "mypy . && pytest", "a.py:1: error: no\n", "pytest", pyGreen, false},
		{goProject, "TAGS=a go test ./...", goRed, "TAGS=b go test ./...", goGreen, false},
		{makefile, "make test", goRed, "go test ./...", goGreen, true},
		{makefile, "go test ./...", goRed, "make test-integration", goGreen, true},
		{goProject, "go test ./...", goRed, "go test -short ./...", goGreen, false},
		{goProject, "go test ./...", goRed, "go test -skip TestAdd ./...", goGreen, false},
		{goProject, "go test ./...", goRed, "go test .", "ok  \tshop\t0.1s\n", false},
		{goProject, "go test -race ./...", goRed, "go test -v ./...", goNamed, false},
		{goProject, "go test -tags db ./...", goRed, "go test ./...", goGreen, false},
		{goProject, "DB=1 go test ./...", goRed, "go test -v ./...", goNamed, false},
		{goProject, "go test ./...", goRed, "SKIP_SLOW=1 go test ./...", goGreen, false},
		{goProject, "go test -short ./calc", goRed, "go test -race -count=1 ./...", goGreen, true},
		{goProject, "go test ./...", goRed, "go test -run TestAdd ./calc", goGreen, true},
		{goProject, "go test ./...", goRed, "go test -short -v ./...", goNamed, true},
		{pyProject, "pytest", pyRed, "pytest --ignore=tests/test_a.py", pyOne, false},
		{pyProject, "pytest", pyRed, "pytest -k 'not test_a'", pyOne, false},
		{pyProject, "pytest", pyRed, "DATABASE_URL=x uv run pytest -q", pyGreen, true},
		{pyProject, "pytest -xvs tests/test_a.py", pyRed, "python -m pytest -q --tb=short", pyGreen, true},
		{with(pyProject, files{"pytest.ini": "[pytest]\ntestpaths = unit\n", "unit/test_c.py": ""}), "pytest tests", pyRed, "pytest -q", pyGreen, false},
		{rustProject, "cargo test", cargoRed, "cargo test --lib", cargoGreen, false},
		{rustProject, "cargo test --test whole", cargoRed, "cargo test --workspace", cargoGreen, true},
	} {
		t.Run(c.failed+" then "+c.passed, func(t *testing.T) {
			a := newAgent(t, c.project)
			a.changeCode(c.project)
			a.ran(c.failed, c.red, 1)
			a.ran(c.passed, c.green, 0)
			if tests := a.done().Tests; (tests.Status != report.Red) != c.clearsTheFailure {
				t.Errorf("the tests are %s: %s", tests.Status, tests.Message)
			}
			// Nor does an edit make the failure go away.
			a.write("extra.json", "{}")
			a.commit()
			a.ran(c.passed, c.green, 0)
			if done := a.done(); !c.clearsTheFailure && done.Outcome != gate.Block {
				t.Errorf("after an edit: %s", done.Message)
			}
		})
	}
}

func TestAGoalThatHasChangedIsAnotherSuite(t *testing.T) {
	a := newAgent(t, with(goProject, files{"Makefile": "test:\n\tgo test ./...\n"}))
	a.changeCode(goProject)
	a.ran("make test", goRed, 2)
	a.write("Makefile", "test: quick\nquick:\n\tgo test -run TestDays ./...\n")
	a.ran("make test", goGreen, 0)
	a.wantTests(report.Partial, "TestAdd")
}

func TestAScriptPassesOnceTheCodeIsMended(t *testing.T) {
	a := newAgent(t, with(goProject, files{"scripts/test.sh": "$GO test $PACKAGES\n"}))
	a.write("calc/calc.go", strings.Replace(goCode, "+", "-", 1))
	a.ran("sh scripts/test.sh", goRed, 1)
	a.changeCode(goProject)
	a.ran("sh scripts/test.sh", goGreen, 0)
	a.wantTests(report.Green)
}

func TestAFailureOfAnotherStepNeedsThatStep(t *testing.T) {
	project := with(jsProject, files{"package.json": `{"scripts": {"test": "jest && tsc"}}`})
	a := newAgent(t, project)
	a.changeCode(project)
	a.ran("npm test", jestGreen+"src/a.js(1,1): wrong\n", 2)
	a.ran("npx jest", jestGreen, 0)
	a.wantTests(report.Red)
	a.write("src/a.js", "export const a = () => 2 - 1\n")
	a.ran("npx jest", jestGreen, 0)
	a.wantTests(report.Partial, "gatehouse done --run")
	a.ran("npm test", jestGreen, 0)
	a.wantTests(report.Green)
}

func TestGreenNeedsTheTestsOfTheChange(t *testing.T) {
	const importsCalc = "package api\n\nimport \"shop/calc\"\n\nvar sum = calc.Add(1, 2)\n"
	withAPI := with(goProject, files{"api/api.go": importsCalc, "api/api_test.go": strings.Replace(goTest, "calc", "api", 1)})
	nested := with(goProject, files{"calc/go.mod": "module calc\n", "main_test.go": strings.Replace(goTest, "calc", "main", 1)})
	twoImporters := with(jsProject, files{
		"src/b.js": "export { a } from './a'\n", "src/b.test.js": "import { a } from './b'\nit('too', () => { expect(a()).toBe(1) })\n",
	})
	skips := strings.Replace(goTest, "\tif Add", "\tif os.Getenv(\"DB\") == \"\" {\n\t\tt.Skip()\n\t}\n\tif Add", 1)
	pySkips := "import pytest\nfrom a import a\n\n@pytest.mark.skipif(not DB, reason='db')\ndef test_a():\n    assert a() == 1\n"
	const goSkipped = "=== RUN   TestAdd\n--- SKIP: TestAdd (0.00s)\nPASS\n" + goGreen + "=== RUN   TestB\n--- PASS: TestB (0.00s)\nPASS\nok  \tshop/b\t0.1s\n"
	for _, c := range []struct {
		project         files
		command, output string
		// missing is named by the receipt. It is empty if the tests are green.
		missing string
	}{
		{goProject, "go test ./...", goGreen, ""},
		{goProject, "go test -race ./calc", goGreen, ""},
		{goProject, "go test .", "ok  \tshop\t0.1s\n", "calc/calc_test.go"},
		{goProject, "go test shop/...", goGreen, ""},
		{goProject, "go test shop/calc", goGreen, ""},
		{goProject, "go test shop", "ok  \tshop\t0.1s\n", "calc/calc_test.go"},
		{goVariable, "make test V=1", goGreen, ""},
		{goVariable, "make test PKG=./calc", goGreen, ""},
		{goVariable, "make test PKG=./other", goGreen, "calc/calc_test.go"},
		{with(goVariable, files{"Makefile": "test:\n\t$(GO) test $(PKG)\n"}), "make test PKG=./other", goGreen, "PKG may leave"},
		{with(goProject, files{"Makefile": "test:\n\tgo test ./...\n"}), "GOFLAGS=-run=TestB make test", goGreen, "GOFLAGS"},
		{goProject, "go test -short ./...", goGreen, "-short"},
		{goProject, "go test -new-option ./...", goGreen, "-new-option"},
		{nested, "go test ./...", "ok  \tshop\t0.1s\n", "calc/calc_test.go"},
		{nested, "cd calc && go test ./...", goGreen, ""},
		{withAPI, "go test ./calc", goGreen, "api/api_test.go"},
		{withAPI, "go test ./calc ./api", goGreen, ""},
		{jsProject, "npx jest src/a.test.js", jestGreen, ""},
		{jsProject, "npm test", jestGreen, ""},
		{jsProject, "npm run e2e", "Running 1 test using 1 worker\n\n  1 passed (1.0s)\n", "src/a.test.js"},
		{twoImporters, "npx jest src/a.test.js", jestGreen, "src/b.test.js"},
		{twoImporters, "bun test src/", " 2 pass\n 0 fail\nRan 2 tests across 2 files. [1.00ms]\n", ""},
		{with(twoImporters, files{"package.json": `{"scripts": {"test": "jest"}}`}), "npm test src/a.test.js", jestGreen, "src/b.test.js"},
		{pyProject, "pytest tests/test_a.py", pyOne, ""},
		{twoImporters, "npm test", "PASS src/a.test.js\n\n" + jestGreen, ""},
		{pyProject, "pytest --lf", "tests/test_a.py .  [100%]\n1 passed in 0.01s\n", "--lf"},
		{pyProject, "pytest -rA tests/test_*.py", pyGreen, ""},
		{pyProject, "pytest tests/*_b.py", pyOne, "tests/test_a.py"},
		{pyProject, "pytest tests/test_b.py", pyOne, "tests/test_a.py"},
		{with(pyProject, files{".gatehouse/config.toml": `test.command = "pytest -m 'not slow'"`}), "DB=1 pytest -q -m 'not slow'", pyGreen, ""},
		{with(pyProject, files{"tests/test_a.py": pySkips}), "pytest -q", "s.  [100%]\n1 passed, 1 skipped in 0.01s\n", "tests of a.py were skipped"},
		{with(pyProject, files{"tests/test_a.py": pySkips}), "pytest -q", pyGreen, ""},
		{with(goProject, files{"calc/calc_test.go": skips}), "go test ./...", goGreen, "only with -v"},
		{with(goProject, files{"calc/calc_test.go": skips}), "go test -v ./...", goSkipped, "tests of calc/calc.go were skipped"},
		{with(goProject, files{"calc/calc_test.go": skips}), "go test -v ./...", goNamed, ""},
	} {
		t.Run(c.command, func(t *testing.T) {
			a := newAgent(t, c.project)
			a.changeCode(c.project)
			a.ran(c.command, c.output, 0)
			if c.missing == "" {
				a.wantTests(report.Green)
			} else {
				a.wantTests(report.Partial, c.missing)
			}
		})
	}
}

func TestANewTestMustRun(t *testing.T) {
	a := newAgent(t, goProject)
	a.write("calc/odd_plan9_test.go", strings.Replace(goTest, "TestAdd", "TestOdd", 1))
	a.write("calc/e2e_test.go", "//go:build e2e\n\n"+strings.Replace(goTest, "TestAdd", "TestEnd", 1))
	a.ran("go test ./...", goGreen, 0)
	a.wantTests(report.Partial, "needs calc/e2e_test.go.", "-tags e2e")
	a.ran("go test -v -tags e2e -C ./calc .", goNamed, 0)
	a.wantTests(report.Green)

	a.write("calc/calc_test.go", goTest+"\nfunc TestLater(t *testing.T) { t.Skip() }\n")
	a.ran("go test -v -tags e2e ./...", "=== RUN   TestLater\n--- SKIP: TestLater (0.00s)\n"+goNamed, 0)
	a.wantTests(report.Partial, "were skipped: TestLater")
}

func TestANewFileThatTheRunnerDoesNotListNeverRan(t *testing.T) {
	a := newAgent(t, jsProject)
	a.write("src/b.test.mjs", jsProject["src/a.test.js"])
	a.ran("npm test", "PASS src/a.test.js\n\n"+jestGreen, 0)
	a.wantTests(report.Partial, "src/b.test.mjs")
	a.ran("npm test | tail -4", "PASS src/a.test.js\n\n"+strings.ReplaceAll(jestGreen, "1", "2"), 0)
	a.wantTests(report.Green)
}

func TestCargoTestsOnlyTheCrateAtTheTop(t *testing.T) {
	a := newAgent(t, with(rustProject, files{"Cargo.toml": "[package]\n[workspace]\n", "core/Cargo.toml": "[package]\n"}))
	a.write("core/src/lib.rs", "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { assert!(b()); }\n}\n")
	a.ran("cargo test", cargoGreen, 0)
	a.wantTests(report.Partial, "core/src/lib.rs")
	a.ran("cargo test --workspace", cargoGreen, 0)
	a.wantTests(report.Green)
}

func TestAnOlderFailureHoldsNothing(t *testing.T) {
	a := newAgent(t, pyProject)
	a.ran("pytest", pyRed, 1)
	a.wantTests(report.Red)
	a.changeCode(pyProject)
	a.ran("pytest", pyRed, 1)
	a.wantSilence(a.stop())
	done := a.done()
	if done.Outcome != gate.Pass || len(done.Tests.OlderFailures) != 1 {
		t.Errorf("%s: %s", done.Outcome, done.Message)
	}
	a.commit()
	a.wantSilence(a.try("gh pr create"))

	// One that stops at its first failure has not run the rest.
	a.write("a.py", "def a():\n    return 2 - 1\n")
	a.ran("pytest -x", pyRed, 1)
	a.wantTests(report.Partial)

	const twoFail = "FF  [100%]\nFAILED tests/test_a.py::test_a - assert 1 == 2\nFAILED tests/test_b.py::test_b - assert 0\n2 failed in 0.01s\n"
	a.ran("pytest", twoFail, 1)
	a.wantTests(report.Red, "Failing: tests/test_b.py::test_b.", "Older than this work: tests/test_a.py::test_a.")
	a.ran("pytest", strings.Replace(pyRed, "1 == 2", "7 == 2", 1), 1)
	a.wantTests(report.Red, "Failing: tests/test_a.py::test_a.")
}

func TestAnAbandonedTestDoesNotFollowToOtherWork(t *testing.T) {
	a := newAgent(t, goProject)
	a.write("calc/calc_test.go", goTest+"\nfunc TestNew(t *testing.T) {\n\tif Add(2, 2) != 5 {\n\t\tt.Error(\"no\")\n\t}\n}\n")
	a.ran("go test ./...", strings.Replace(goRed, "TestAdd", "TestNew", 1), 1)
	a.git("checkout", "-q", ".")
	a.git("checkout", "-qb", "hotfix", "main")
	a.id = "later"
	a.changeCode(goProject)
	a.ran("go test ./...", goGreen, 0)
	a.wantSilence(a.stop())
	a.commit()
	a.wantSilence(a.try("gh pr create"))
	if findings := a.done().Findings; len(findings) > 0 {
		t.Errorf("found %v", findings)
	}
}

func TestEachOfManyFailingTestsIsRemembered(t *testing.T) {
	const count = 60
	a := newAgent(t, goProject)
	var output strings.Builder
	for i := range count {
		name := fmt.Sprint("TestN", i)
		padding := "// " + strings.Repeat("<", 100<<10) + name + "\n"
		a.put(fmt.Sprintf("calc/n%d_test.go", i), strings.NewReplacer("TestAdd", name, "Add(1, 2)", fmt.Sprintf("F%d(%[1]d)", i)).Replace(goTest)+padding)
		fmt.Fprintf(&output, "--- FAIL: %s (0.00s)\n    n%d_test.go:7: no\n", name, i)
	}
	a.ran("go test ./...", output.String()+"FAIL\nFAIL\tshop/calc\t0.1s\n", 1)
	a.write(fmt.Sprintf("calc/n%d_test.go", count-1), "package calc\n")
	a.wantWords(a.done().Message, fmt.Sprintf("TestN%d was removed", count-1))
}

func TestAHandOverIsJudgedByWhatIsHandedOver(t *testing.T) {
	const pr = "gh pr create"
	t.Run("never run", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.changeCode(goProject)
		a.commit()
		a.wantTests(report.NoRun)
		a.wantSilence(a.try("go test ./... && " + pr))
		a.wantHeld(a.try(pr), "No test has been run")
		a.wantWords(a.try(pr).Notice, "No test has been run")
	})
	t.Run("code that has no tests", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.write("tool/run.py", "print(1)\n")
		a.commit()
		a.wantSilence(a.try(pr))
		if done := a.done(); done.Outcome != gate.Pass {
			t.Errorf("%s: %s", done.Outcome, done.Message)
		}
	})
	for line, isHeld := range map[string]bool{
		"go test ./... && " + pr:                              false,
		"go test ./... && git push && " + pr + "; echo done":  false,
		"set -o pipefail; go test ./... | tail -5 && " + pr:   false,
		"go test ./... | tail -5 && " + pr:                    true,
		"go test ./...; " + pr:                                true,
		"go test ./... || true && " + pr:                      true,
		"go test -run TestOther ./... && " + pr:               true,
		pr + " --body \"run `go test ./...` to see it work\"": true,
		pr + " && go test ./...":                              true,
	} {
		t.Run(line, func(t *testing.T) {
			a := newAgent(t, goProject)
			a.changeCode(goProject)
			a.ran("go test ./...", goRed, 1)
			a.commit()
			if verdict := a.try(line); (verdict.Outcome == gate.Block) != isHeld {
				t.Errorf("%s: %s", verdict.Outcome, verdict.Message)
			}
		})
	}
	t.Run("stale, and then the runner is not found", func(t *testing.T) {
		a := newAgent(t, pyProject)
		a.ran("pytest", pyGreen, 0)
		a.changeCode(pyProject)
		a.commit()
		a.ran("uv run pytest 2>&1 | tail", "bash: uv: command not found\n", 0)
		a.wantTests(report.Stale)
		a.wantHeld(a.try(pr), "before a.py changed")
	})
	t.Run("later changes that are left out", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.changeCode(goProject)
		a.ran("go test ./...", goGreen, 0)
		a.commit()
		a.write("calc/calc.go", goChanged+"\nvar next = 1\n")
		a.write("calc/helper.go", "package calc\n\nfunc help() {}\n")
		a.wantWords(a.try(pr).Notice, "left out: calc/calc.go, calc/helper.go.")
		a.wantHeld(a.try("git commit -am more && "+pr), "last run before")
	})
	t.Run("later changes, beside a tested one that is left out", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.changeCode(goProject)
		a.commit()
		a.write("calc/calc.go", goChanged+"\nvar mended = 1\n")
		a.ran("go test ./...", goGreen, 0)
		a.write("calc/helper.go", "package calc\n\nfunc help() {}\n")
		a.wantHeld(a.try(pr), "last run before calc/helper.go")
	})
	t.Run("a commit that only the working tree takes back", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.changeCode(goProject)
		a.commit()
		a.write("calc/calc.go", goCode)
		a.ran("go test ./...", goGreen, 0)
		a.wantHeld(a.try(pr), "not committed: calc/calc.go.")
	})
	t.Run("commits that lack tested source", func(t *testing.T) {
		a := newAgent(t, goProject)
		a.changeCode(goProject)
		a.write("calc/helper.go", "package calc\n\nfunc help() {}\n")
		a.ran("go test ./...", goGreen, 0)
		a.wantSilence(a.try("git add -A && git commit -m fix && " + pr))
		a.wantHeld(a.try("git commit -am fix && "+pr), "not committed: calc/helper.go.")
		a.wantHeld(a.try(pr), "not committed: calc/calc.go, calc/helper.go.")
	})
}

func TestAFreshCloneSaysThatTestsWereNotRunThere(t *testing.T) {
	a := newAgent(t, goProject)
	a.put("calc/calc.go", goChanged)
	a.commit()
	if done := a.done(); done.Outcome != gate.Pass || !strings.Contains(done.Headline, "tests were not run here") {
		t.Errorf("%s: %s", done.Outcome, done.Message)
	}
}

func TestTheAdvisedCommandOnlyRunsTheTestsAgain(t *testing.T) {
	a := newAgent(t, jsProject)
	a.ran("export MODE=a && sed -i s/1/2/ src/a.js && npm run test:integration 2>&1 | tail -20; git commit -am x", jestRed, 0)
	a.wantTests(report.Red)
	a.changeCode(jsProject)
	if notice := a.stop().Notice; !strings.HasSuffix(notice, "Run: export MODE=*** && npm run test:integration") {
		t.Errorf("the notice is %q", notice)
	}
}
