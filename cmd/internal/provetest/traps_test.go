package provetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// newScriptProject has a change that a shell script tests, so that no compiler is waited for. $OUT is a folder outside it.
func newScriptProject(t *testing.T, script string) *testbed.Project {
	p := testbed.NewRepository(t, map[string]string{
		".gatehouse/config.toml": "[test]\ncommand = 'sh test.sh'\n",
		".gitignore":             "node_modules\n.env\n",
		"price.sh":               "price=1\n",
		"test.sh":                script + "\n. ./price.sh\n[ $price = 2 ]\n",
	})
	p.Env = append(p.Env, "OUT="+p.Home)
	p.Write("price.sh", "price=2\n")
	return p
}

const priceIsTested = "tested price.sh:1 the whole change: sh test.sh fails when it is reverted"

func copies(p *testbed.Project) []string {
	found, _ := doublestar.FilepathGlob(p.Home + "/**/gatehouse/copies/*/tree")
	return found
}

func waitUntil(p *testbed.Project, condition string) {
	shell(p, "for i in $(seq 600); do "+condition+" && exit; sleep 0.1; done; exit 1")
}

func TestAnInstallInTheCopyLeavesThePackages(t *testing.T) {
	p := newScriptProject(t, "test -f node_modules/@a/b/index.js || exit 1\nrm -rf node_modules/*\nmkdir -p node_modules/.vite/new")
	p.Write("node_modules/@a/b/index.js", "")
	p.Write("node_modules/.vite/results.json", "")
	before := fingerprint(p)
	wantAnswer(p, prove(p), priceIsTested)
	wantUntouched(p, before)
}

func TestACommandThatInstallsIsNotRun(t *testing.T) {
	p := newScriptProject(t, "pip install -e .")
	proof := prove(p)
	wantAnswer(p, proof, "unknown price.sh:1 the whole change: the test command installs packages")
	if proof.Runs != 0 {
		t.Errorf("it made %d runs", proof.Runs)
	}
}

func TestWhatTestsWriteStaysInTheCopyAndIsTakenBack(t *testing.T) {
	p := newScriptProject(t, "test ! -e left && test ! -s data/a || exit 1\necho more >>linked/a\ntouch left\ngit tag made")
	p.Write("data/a", "")
	p.Write(".gitattributes", "data export-ignore\n")
	shell(p, "ln -s $PWD/data linked")
	p.Env = append(p.Env, "GIT_DIR="+p.Path(".git"))
	before := fingerprint(p)
	wantAnswer(p, prove(p), priceIsTested)
	wantUntouched(p, before)
}

func TestAbsolutePathsLeadToTheCopy(t *testing.T) {
	p := newScriptProject(t, "touch $WORKSPACE/left || exit 1\ntest -d $BESIDE || exit 1")
	p.Write(".gatehouse/config.toml", "[test]\ncommand = 'cd "+p.Dir+" && sh test.sh'\n")
	p.Write(p.Dir+"-tools/a", "")
	p.Env = append(p.Env, "WORKSPACE="+p.Dir, "BESIDE="+p.Dir+"-tools")
	before := fingerprint(p)
	wantAnswer(p, prove(p), "tested price.sh:1 the whole change: cd "+p.Dir+" && sh test.sh fails")
	wantUntouched(p, before)
}

func TestPathsInURLsAndToNewFilesLeadToTheCopy(t *testing.T) {
	p := newScriptProject(t, "echo >>${DATABASE#sqlite:///}\necho >${OPTIONS#--report=}\necho >${SHORT#-o}")
	p.Write("app.db", "")
	p.Env = append(p.Env, "DATABASE=sqlite:///"+p.Path("app.db"), "OPTIONS=--report="+p.Path("new.xml"), "SHORT=-o"+p.Path("new.txt"))
	before := fingerprint(p)
	wantAnswer(p, prove(p), priceIsTested)
	wantUntouched(p, before)
}

func TestAnInstallInALongScriptIsNotRun(t *testing.T) {
	p := newScriptProject(t, strings.Repeat("true\n", 600)+"false && npm ci")
	wantAnswer(p, prove(p), "unknown price.sh:1 the whole change: the test command installs packages")
}

func TestAnInstallBeforeTheTestScriptIsNotRun(t *testing.T) {
	p := newScriptProject(t, "")
	p.Write(".gatehouse/config.toml", "[test]\ncommand = 'npm test'\n")
	p.Write("package.json", `{"scripts": {"pretest": "npm run setup", "setup": "npm ci", "test": "sh test.sh"}}`)
	wantAnswer(p, prove(p), "unknown price.sh:1 the whole change: the test command installs packages")
}

func TestATerminalShowsEachStep(t *testing.T) {
	p := newScriptProject(t, "")
	if p.Run("", "sh", "-c", "script --version").Status != 0 {
		t.Skip("the script of util-linux is not installed")
	}
	if shown := p.Run("", "script", "-qc", "gatehouse prove", os.DevNull).Stdout; !strings.Contains(shown, "the whole change (1 of 1)") {
		t.Errorf("the terminal showed %q", shown)
	}
}

func TestIgnoredFilesAreCopiedForTheOwnerAlone(t *testing.T) {
	p := newScriptProject(t, "test -f .env || exit 1")
	p.Write(".env", "KEY=1\n")
	wantAnswer(p, prove(p), priceIsTested)
	_ = filepath.Walk(filepath.Dir(copies(p)[0]), func(path string, info fs.FileInfo, _ error) error {
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %s", path, info.Mode())
		}
		return nil
	})
}

func TestEachWriteHasASecondOfItsOwn(t *testing.T) {
	p := newScriptProject(t, "date -r price.sh +%s >>$OUT/times")
	wantAnswer(p, prove(p), priceIsTested)
	if times := strings.Fields(p.Read(p.Home + "/times")); len(slices.Compact(times)) != 3 {
		t.Errorf("the file's times were %s", times)
	}
}

func TestAKilledProofLeavesNothingBehind(t *testing.T) {
	p := newScriptProject(t, "if grep -q 1 price.sh && mkdir $OUT/undone; then sleep 600; fi")
	before := fingerprint(p)
	cmd := p.Command("gatehouse", "prove")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitUntil(p, "test -d $OUT/undone")
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	wantUntouched(p, before)
	wantAnswer(p, prove(p), priceIsTested)
}

func TestAnInterruptEndsTheTests(t *testing.T) {
	p := newScriptProject(t, "echo $$ >$OUT/id; sleep 600")
	cmd := p.Command("gatehouse", "prove")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitUntil(p, "test -s $OUT/id")
	_ = cmd.Process.Signal(os.Interrupt)
	if cmd.Wait() == nil {
		t.Error("an interrupted proof passed")
	}
	waitUntil(p, "! kill -0 $(cat $OUT/id)")
}

func TestAWorktreeInsideTheProjectIsNotCopied(t *testing.T) {
	p := newScriptProject(t, "test ! -e inner || exit 1")
	p.Git("worktree", "add", "-q", "inner")
	wantAnswer(p, prove(p), priceIsTested)
}

func TestTwoProofsAtOnceShareTheirRuns(t *testing.T) {
	p := newScriptProject(t, "sleep 0.2")
	var proofs [2]report.Proof
	var both sync.WaitGroup
	for i := range proofs {
		both.Go(func() { proofs[i] = prove(p) })
	}
	both.Wait()
	wantAnswer(p, proofs[0], priceIsTested)
	wantAnswer(p, proofs[1], priceIsTested)
	if proofs[0].Runs+proofs[1].Runs != 3 {
		t.Errorf("they made %d and %d runs", proofs[0].Runs, proofs[1].Runs)
	}
}

func TestASpentBudgetIsUnknownAndTheNextCallGoesOn(t *testing.T) {
	p := newScriptProject(t, "if mkdir $OUT/slow; then sleep 600; fi")
	proof := prove(p, "--budget", "2")
	wantAnswer(p, proof, "unknown price.sh:1 the whole change: the budget ran out")
	if proof.Outcome != gate.Unknown {
		t.Errorf("the verdict is %s", proof.Outcome)
	}
	wantAnswer(p, prove(p), priceIsTested)
}

func TestAHangEndsAtADeadline(t *testing.T) {
	t.Parallel()
	p := newScriptProject(t, "if grep -q 1 price.sh; then sleep 600; fi")
	wantAnswer(p, prove(p), "unknown price.sh:1 the whole change: the tests hang when it is undone")
}

func TestAFlakyTestProvesNothing(t *testing.T) {
	p := newScriptProject(t, "echo >>$OUT/runs\ntest $(wc -l <$OUT/runs) != 2\nexit")
	wantAnswer(p, prove(p), "unknown price.sh:1 the whole change: sh test.sh is flaky")
}

func TestAnEditDuringTheProofVoidsIt(t *testing.T) {
	p := newScriptProject(t, "echo 'other=1' >>$OUT/../project/price.sh")
	if proof := prove(p); proof.Outcome != gate.Unknown || !strings.Contains(proof.Message, "the source changed") {
		t.Errorf("got %s: %s", proof.Outcome, proof.Message)
	}
}

func TestSecretsAreNotShown(t *testing.T) {
	p := newScriptProject(t, "echo cannot log in with $API_TOKEN; exit 1")
	p.Env = append(p.Env, "API_TOKEN=hunter2hunter2")
	wantAnswer(p, prove(p), "unknown price.sh:1 the whole change: the tests do not pass in an unchanged copy: cannot log in with ***")
}

func TestOldCopiesArePruned(t *testing.T) {
	first, second := newScriptProject(t, ""), newScriptProject(t, "")
	second.Env, second.Home = first.Env, first.Home
	prove(first)
	old := copies(first)[0]
	lastMonth := time.Now().AddDate(0, -1, 0)
	if err := os.Chtimes(filepath.Dir(old), lastMonth, lastMonth); err != nil {
		t.Fatal(err)
	}
	prove(second)
	if left := copies(second); len(left) != 1 || left[0] == old {
		t.Errorf("the copies are %s", left)
	}
}

func TestATestThatWasSkippedGetsItsTurnLater(t *testing.T) {
	p := testbed.NewRepository(t, map[string]string{
		"go.mod": "module a\n\ngo 1.26\n",
		"a_test.go": "package a\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestOther(t *testing.T) {}\n\n" +
			"func TestA(t *testing.T) {\n\tif os.Getenv(\"DB\") == \"\" {\n\t\tt.Skip()\n\t}\n\tif A() != 2 {\n\t\tt.Fail()\n\t}\n}\n",
		"a.go": "package a\n\nfunc A() int { return 1 }\n",
	})
	useTools(p)
	p.Write("a.go", "package a\n\nfunc A() int { return 2 }\n")
	wantAnswer(p, prove(p), "untested a.go:3 A: no test fails when it is reverted (1 skipped)")
	p.Env = append(p.Env, "DB=1")
	wantAnswer(p, prove(p), "tested a.go:3 A: TestA")
}
