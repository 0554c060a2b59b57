package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

const typesCheck = "[[done.check]]\nname = 'types'\ncommand = 'npm run typecheck'\nwhen = ['src/**/*.ts']\n"

const typeError = "\n> typecheck\n> tsc --noEmit\n\nsrc/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.\n"

// newTypedProject has a check and no tests. The agent has changed one of the check's files.
func newTypedProject(t *testing.T) *agent {
	a := newAgent(t, files{
		".gatehouse/config.toml": typesCheck,
		"package.json":           `{"scripts": {"typecheck": "tsc --noEmit", "lint": "eslint .", "verify": "npm run lint && tsc --noEmit", "soft": "tsc --noEmit || true"}}`,
		"src/a.ts":               "const a = 1\n",
	})
	a.prompt()
	a.write("src/a.ts", "const a: number = 2\n")
	return a
}

func (a *agent) wantCheck(status report.RunStatus, words ...string) {
	a.Helper()
	done := a.done()
	if len(done.Checks) != 1 || done.Checks[0].Status != status || (done.Outcome == gate.Pass) != (status == report.Green) {
		a.Errorf("want the check %s, got %s with %+v", status, done.Outcome, done.Checks)
	}
	a.wantWords(done.Message, words...)
}

func TestTheAgentsOwnRunOfACheckCountsAsFarAsTheExitCodeProves(t *testing.T) {
	for _, c := range []struct {
		line     string
		exitCode int
		want     report.RunStatus
	}{
		{"npm run typecheck", 0, report.Green},
		{"npm run typecheck 2>&1", 2, report.Red},
		{"pnpm typecheck", 0, report.Green},
		{"npx tsc --noEmit", 0, report.Green},
		{"cd src && cd .. && npx tsc --noEmit", 2, report.Red},
		{"NO_COLOR=1 npm run typecheck", 0, report.Green},
		{"npm run lint && npm run typecheck && echo ok", 0, report.Green},
		{"npm run verify", 0, report.Green},
		{"set -o pipefail; npm run typecheck | tail -5", 0, report.Green},
		{"npm run typecheck && npm run lint", 1, report.UnknownRun},
		{"npm run verify", 1, report.UnknownRun},
		{"npm run typecheck | tail -5", 0, report.UnknownRun},
		{"npm run typecheck | grep error", 1, report.UnknownRun},
		{"npm run typecheck || true", 0, report.UnknownRun},
		{"npm run typecheck; echo done", 0, report.UnknownRun},
		{"npm run typecheck", 127, report.UnknownRun},
		{"command -v tsc || exit 0; npm run typecheck", 0, report.UnknownRun},
		{"test -f skip && exit; npm run typecheck", 0, report.UnknownRun},
		{"trap 'exit 0' EXIT; npm run typecheck", 0, report.UnknownRun},
		{"cd . || exit; npm run typecheck", 0, report.Green},
		{"! npm run typecheck", 1, report.UnknownRun},
		{"npm run soft", 0, report.NoRun},
		{"npm run typecheck -- src/b.ts", 0, report.NoRun},
		{"npx tsc --noEmit --noCheck", 0, report.NoRun},
		{"cd src && npx tsc --noEmit", 0, report.NoRun},
		{"echo npm run typecheck", 0, report.NoRun},
		{"git stash && npm run typecheck && git stash pop", 0, report.NoRun},
	} {
		t.Run(fmt.Sprint(c.line, " ", c.exitCode), func(t *testing.T) {
			a := newTypedProject(t)
			a.ran(c.line, "", c.exitCode)
			a.wantCheck(c.want)
		})
	}
}

func TestACheckGoesStaleWithItsOwnFiles(t *testing.T) {
	a := newTypedProject(t)
	a.ran("npm run typecheck", "", 0)
	a.write("scripts/build.ts", "export {}\n")
	a.ran("npm run typecheck | tail", "", 0)
	a.wantCheck(report.Green, "Done.")
	a.write("src/a.ts", "const a:   number = 2\n")
	a.wantCheck(report.Stale, "last run before src/a.ts changed", "gatehouse done --run (or call run_checks)")
	a.write("src/a.ts", "const a: number = 2\n")
	a.wantCheck(report.Green)

	a.write("src/a.ts", "const a: number = 3\n")
	a.ran("npm run typecheck", "", 0, func() { a.write("src/a.ts", "const a: number = 'x'\n") })
	a.wantCheck(report.Stale)
}

func TestACheckIsToldAndHoldsAsTheTestsDo(t *testing.T) {
	a := newTypedProject(t)
	a.wantTold(a.stop(), `The check "types" has not been run. Run: gatehouse done --run`)
	a.prompt()
	a.ran("npm run typecheck", typeError, 2)
	a.wantTold(a.stop(), `The check "types" failed: src/a.ts(1,7): error TS2322`)
	a.prompt()
	a.write("src/a.ts", "const a: number = 'y'\n")
	a.wantSilence(a.stop())

	a.commit()
	a.wantSilence(a.try("npm run typecheck && gh pr create --fill"))
	a.wantSilence(a.try("gatehouse done --run && gh pr create --fill"))
	a.wantHeld(a.try("npm run typecheck; gh pr create --fill"), "failed before src/a.ts changed", "run_checks")
	a.ran("npm run typecheck", "", 0)
	a.wantSilence(a.try("gh pr create --fill"))
}

func TestACheckThatIsNotDueIsLeftOut(t *testing.T) {
	a := newAgent(t, files{".gatehouse/config.toml": typesCheck, "src/a.ts": ""})
	a.write("scripts/build.ts", "export {}\n")
	a.wantSilence(a.stop())
	if done := a.done(); len(done.Checks) > 0 || done.Outcome != gate.Pass {
		t.Errorf("got %s with %+v", done.Outcome, done.Checks)
	}
}

func newProjectWithCheck(t *testing.T, settings string) *agent {
	a := newAgent(t, files{".gatehouse/config.toml": "[[done.check]]\nname = 'lint'\n" + settings, "src/a.py": "a = 1\n", "docs/a.md": "a"})
	a.prompt()
	return a
}

func TestWhichLinesAreACheck(t *testing.T) {
	for _, c := range []struct {
		check, line, output string
		exitCode            int
		want                report.RunStatus
	}{
		{"! grep -r TODO src", "! grep -r TODO src", "", 0, report.Green},
		{"! grep -r TODO src", "! grep -r TODO src", "", 1, report.Red},
		{"! grep -r TODO src", "grep -r TODO src", "", 0, report.NoRun},
		{"mypy $ALL", "mypy $ALL", "", 0, report.Green},
		{"mypy $ALL", "mypy $ONE", "", 0, report.NoRun},
		{"mypy src", "mypy src/", "", 0, report.Green},
		{"mypy src", "source v/activate && mypy src", "src/a.py:1: error: no", 1, report.Red},
		{"mypy src", "source v/activate && mypy src", "bash: line 1: v/activate: No such file or directory\n", 1, report.UnknownRun},
	} {
		t.Run(c.line, func(t *testing.T) {
			a := newProjectWithCheck(t, fmt.Sprintf("command = %q\n", c.check))
			a.write("src/a.py", "a = 1  # even a comment makes a check due\n")
			a.ran(c.line, c.output, c.exitCode)
			a.wantCheck(c.want)
		})
	}
}

func TestACheckGoesStaleWithFilesThatAreNoSource(t *testing.T) {
	for _, file := range []string{".github/workflows/ci.yml", "docs/new.md"} {
		t.Run(file, func(t *testing.T) {
			a := newProjectWithCheck(t, "command = 'lint'\nwhen = ['.github', 'docs']\n")
			a.write("docs/a.md", "b")
			a.ran("lint", "", 0)
			a.put(file, "one")
			a.wantCheck(report.Stale, file)
			a.ran("lint", "", 0)
			a.commit()
			a.wantCheck(report.Green)
			a.put(file, "two")
			a.wantCheck(report.Stale, file)
		})
	}
}

func TestACheckMustHavePassedOnWhatIsHandedOver(t *testing.T) {
	a := newTypedProject(t)
	a.commit()
	a.write("src/a.ts", "const a: number = 3\n")
	a.ran("npm run typecheck", "", 0)
	a.wantSilence(a.try("git commit -am fix && gh pr create --fill"))
	a.wantHeld(a.try("gh pr create --fill"), "The checks ran on changes that are not committed: src/a.ts")
}

func TestRemovingACheckIsAFinding(t *testing.T) {
	a := newTypedProject(t)
	a.put(".gatehouse/config.toml", "")
	if findings := a.done().Findings; len(findings) != 1 || findings[0].Kind != report.CheckLoosened {
		t.Errorf("got %+v", findings)
	}
}

func TestARuleIsMetByAnyOfTheBranchsChanges(t *testing.T) {
	a := newAgent(t, files{".gatehouse/config.toml": "[[done.rule]]\nwhen = ['db/*.sql']\nneeds = ['db/migrations/']\n", "db/b.sql": "b"})
	a.write("db/b.sql", "b, c")
	a.wantTold(a.stop(), "A rule of the project is not met (db/b.sql:1)", "db/migrations/", "gatehouse accept")
	id := a.done().Findings[0].ID
	a.write("db/a.sql", "a")
	if findings := a.done().Findings; len(findings) != 1 || findings[0].ID != id || findings[0].Kind != report.RuleUnmet {
		t.Errorf("want the one finding %s, got %+v", id, findings)
	}

	a.put("db/migrations/2.sql", "add c")
	a.commit()
	a.id = "second"
	a.write("db/b.sql", "b, c, d")
	a.wantSilence(a.stop())
}

func TestTheCommandThatRunsTestsAndChecksIsGivenOnce(t *testing.T) {
	a := newAgent(t, with(pyProject, files{".gatehouse/config.toml": "[[done.check]]\nname = 'types'\ncommand = 'mypy .'\n"}))
	a.prompt()
	a.changeCode(pyProject)
	a.ran("pytest", pyRed, 1)
	told := a.stop().Notice
	reminder := strings.Join(a.prompt().Warnings, "\n")
	held := a.try("gh pr create --fill").Message
	for _, text := range []string{told, reminder, held} {
		if strings.Count(text, "gatehouse done --run") != 1 {
			t.Errorf("want the command once in: %s", text)
		}
	}
}

func TestALineThatMayEndWellBeforeItsTestsIsNotGreen(t *testing.T) {
	a := newAgent(t, pyProject)
	a.changeCode(pyProject)
	a.ran("command -v pytest || exit 0; pytest", "", 0)
	a.wantTests(report.UnknownRun)
}
