package e2e

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// hookRun is a shell command that has ended, with the status that the hook must store for it.
type hookRun struct {
	command  string
	exitCode int
	output   string
	want     string
}

var hookRunFiles = map[string]string{
	".gatehouse/config.toml": "[test]\ncommand = './ci'\n",
	"go.mod":                 "module shop\n",
	"idle/idle_test.go":      "package idle\nfunc TestMain(m *testing.M) { os.Exit(0) }\n",
	"busy/busy_test.go":      "package busy\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }\n",
	"package.json":           `{"scripts": {"test:both": "go test ./... && pytest", "test:dry": "rspec --dry-run"}}`,
	"bin/test":               "#!/bin/sh\nbundle exec rspec --dry-run\n",
	"bin/test-each":          "#!/bin/sh\npytest api\npytest web\n",
	"bin/test-strict":        "#!/bin/sh\nset -eu\npytest api\npytest web\n",
	"old.log":                goGreen,
}

// checkHookRuns sends each run to hookshim in a project of its own.
func checkHookRuns(t *testing.T, runs []hookRun) {
	for _, run := range runs {
		p := newHookRunProject(t)
		p.Hook(ranCommand(run.command, run.exitCode, run.output))
		if got := p.Gatehouse("tdd", "status", "--json").Get("status").String(); got != run.want {
			t.Errorf("%q with exit code %d: got %s, want %s", run.command, run.exitCode, got, run.want)
		}
	}
}

func newHookRunProject(t *testing.T) *testbed.Project {
	p := testbed.NewFolder(t)
	for name, text := range hookRunFiles {
		p.Write(name, text)
	}
	return p
}

func captured(t *testing.T, name string) string {
	return testbed.NewFolder(t).Read(testbed.Testdata("runs/" + name + ".txt"))
}

func lastLines(text string, count int) string {
	lines := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-count):], "")
}

func TestHookReadsRunnersBehindAnyCommand(t *testing.T) {
	t.Parallel()
	var runs []hookRun
	for _, c := range []struct{ command, red, green string }{
		{"bun test", "bun/fail.plain", "bun/pass.plain"},
		{"npx playwright test", "playwright/fail.plain", "playwright/pass.plain"},
		{"deno test", "deno/fail.plain", "deno/pass.plain"},
		{"cargo nextest run", "nextest/fail", "nextest/pass"},
		{"gotestsum", "gotestsum/fail.pkgname", "gotestsum/pass.pkgname"},
		{"rspec -f json", "rspec/fail.json", "rspec/pass.json"},
		{"mise run test", "tasks/mise-first", "tasks/mise-green"},
		{"just test", "tasks/just-first", "tasks/just-green"},
		{"task test", "tasks/task-first", "tasks/task-green"},
		{"turbo run test", "tasks/turbo-first", "tasks/turbo-green"},
		{"nx run-many -t test", "tasks/nx-stream-first", "tasks/nx-stream-green"},
		{"pnpm -r test", "tasks/pnpm-first", "tasks/pnpm-green"},
		{"npm test --workspaces", "tasks/npm-first", "tasks/npm-green"},
		{"bun --filter '*' test", "tasks/bun-first", "tasks/bun-green"},
		{"yarn workspaces foreach -Avp run test", "tasks/yarn-berry-first", "tasks/yarn-berry-green"},
		{"tox", "tasks/tox-first", "tasks/tox-green"},
		{"nox", "tasks/nox-first", "tasks/nox-green"},
		{"git commit -m x", "tasks/pre-commit-first", "tasks/pre-commit-green"},
		{"./scripts/verify.sh", "go/fail.plain", "go/pass.plain"},
		{"rtk pnpm run test", "vitest/fail.console", "vitest/pass.console"},
	} {
		runs = append(runs,
			hookRun{c.command, 1, captured(t, c.red), "red"},
			hookRun{c.command, 0, captured(t, c.green), "green"},
		)
	}
	checkHookRuns(t, append(runs,
		hookRun{"rtk go test ./...", 0, "Go test: 3 passed in 2 packages", "green"},
		hookRun{"rtk go test ./...", 1, "Go test: 2 passed, 1 failed in 2 packages\n  [FAIL] TestAdd", "red"},
		hookRun{"rtk pytest | tail", 0, "Pytest: 3 passed", "unknown"},
	))
}

func TestHookBelievesGreenOnlyIfNothingHidesAFailure(t *testing.T) {
	t.Parallel()
	const pytestGreen = "2 passed in 0.1s\n"
	const rspecGreen = "2 examples, 0 failures\n"
	checkHookRuns(t, []hookRun{
		{"npm test --workspaces 2>&1 | tail -10", 0, lastLines(captured(t, "tasks/npm-first"), 10), "unknown"},
		{"pnpm -r test 2>&1 | tail -10", 0, lastLines(captured(t, "tasks/pnpm-first"), 10), "unknown"},
		{"set -o pipefail; pnpm -r test | tail -10", 0, lastLines(captured(t, "tasks/pnpm-green"), 10), "green"},
		{"set -o pipefail; pnpm -r test | tail -10", 1, lastLines(captured(t, "tasks/pnpm-first"), 10), "unknown"},
		{"for d in a b; do pytest $d; done | tail -1", 0, pytestGreen, "unknown"},
		{"npm run test:both | grep -E 'ok|FAIL'", 0, goGreen, "unknown"},
		{"bin/test-each | tail -5", 0, pytestGreen, "unknown"},
		{"bin/test-strict | tail -5", 0, pytestGreen, "green"},
		{"git commit -m x | tail -2", 0, pytestGreen, "unknown"},
		{"git commit -m x | tail -3", 0, pytestGreen + "[main 1a2b3c4] x\n 1 file changed, 1 insertion(+)", "green"},
		{"git stash && go test ./... ; git stash pop", 0, goGreen, "no_run"},
		{"git worktree add ../w && cd ../w && go test ./...; cd -; git worktree remove ../w", 0, goGreen, "no_run"},
		{"go test -run '^$' -bench . ./... | tail -2", 0, "PASS\n" + goGreen, "unknown"},
		{"go test ./idle", 0, "ok  \tshop/idle\t0.1s\n", "no_tests"},
		{"go test ./...", 0, "ok  \tshop/idle\t0.1s\nok  \tshop/busy\t0.1s\n", "green"},
		{"rspec --dry-run", 0, rspecGreen, "no_run"},
		{"npm run test:dry", 0, rspecGreen, "no_tests"},
		{"bin/test", 0, rspecGreen, "no_tests"},
		{"timeout 5 go test ./... | tail", 0, goGreen, "unknown"},
		{"timeout 5 go test ./busy | tail", 0, goGreen, "green"},
		{"true || go test; cat old.log", 0, goGreen, "unknown"},
		{"go test ./... | grep -v '^ok'", 0, "?   \tshop\t[no test files]\n", "unknown"},
		{"pytest", 5, "no tests ran in 0.01s\n", "no_tests"},
		{"bun test | grep -E 'pass|fail|Ran'", 0, " 1 pass\n 0 fail\nRan 1 test across 1 file. [9.00ms]\n", "green"},
		{"playwright test | grep -E 'Running|passed'", 0, "Running 2 tests using 1 worker\n  1 passed (1s)\n", "unknown"},
		{"mocha | grep passing", 0, "  1 passing (4ms)\n", "unknown"},
		{"gradle -q build -x test", 0, "", "no_run"},
	})
}

func TestExitCodeDecidesOnlyForTheTestCommand(t *testing.T) {
	t.Parallel()
	checkHookRuns(t, []hookRun{
		{"./ci", 0, "fine\n", "green"},
		{"./ci busy", 1, "bad\n", "red"},
		{"./ci lint", 0, "fine\n", "no_run"},
		{"./ci --help", 0, "usage\n", "no_run"},
		{"./ci 2>&1 | tail", 0, "sh: 1: ./ci: not found\n", "no_tests"},
	})
}

func TestTheWholeConfiguredCommandFailsThroughTheHook(t *testing.T) {
	t.Parallel()
	p := newHookRunProject(t)
	p.Write(".gatehouse/config.toml", "[test]\ncommand = 'mypy . && pytest'\n")
	p.Hook(ranCommand("mypy . && pytest", 1, "Found 1 error in 1 file\n"))
	if status := p.Gatehouse("tdd", "status", "--json"); status.Get("status").String() != "red" {
		t.Errorf("got %s", status.Stdout)
	}
}

func TestAnUnreadableRunDoesNotInterruptThePerson(t *testing.T) {
	t.Parallel()
	p := newHookRunProject(t)
	if message := p.Hook(ranCommand("./ci | tail", 0, "fine\n")).Get("systemMessage").String(); message != "" {
		t.Errorf("the person is told %q", message)
	}
}

func TestCutFailingRunIsRedWithAdvice(t *testing.T) {
	t.Parallel()
	p := newHookRunProject(t)
	p.Hook(ranCommand("go test -v ./...", 1, "=== RUN   TestAdd\n... [900 lines truncated] ...\n"))
	status := p.Gatehouse("tdd", "status", "--json")
	if status.Get("status").String() != "red" || !strings.Contains(status.Stdout, "the failing file alone") {
		t.Errorf("got %s", status.Stdout)
	}
	if strings.Contains(status.Stdout, "stub") {
		t.Errorf("it advises a stub: %s", status.Stdout)
	}
}

func TestACondensedSummaryWithoutCountsProvesNothing(t *testing.T) {
	t.Parallel()
	for _, run := range []hookRun{
		{"vendor/bin/phpunit", 0, "PHPUnit: OK (9 tests, 20 assertions)", "green"},
		{"vendor/bin/phpunit", 0, "PHPUnit: ok", "unknown"},
		{"rspec", 0, "RSpec: No output", "unknown"},
		{"./gradlew test", 0, "ok ✓ (no test output — add testLogging to build.gradle for details)", "unknown"},
	} {
		// The exit code of the project's own command would otherwise decide.
		p := newHookRunProject(t)
		p.Write(".gatehouse/config.toml", "[test]\ncommand = '"+run.command+"'\n")
		p.Hook(ranCommand("rtk "+run.command, run.exitCode, run.output))
		status := p.Gatehouse("tdd", "status", "--json")
		namesCause := strings.Contains(status.Stdout, "summary has no counts")
		if status.Get("status").String() != run.want || namesCause != (run.want == "unknown") {
			t.Errorf("%q: want %s, got %s", run.output, run.want, status.Stdout)
		}
	}
}
