package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// badChange is a file that is head, many pieces and tail. The change replaces old with new all through it.
type badChange struct{ name, file, head, piece, tail, old, new string }

var badChanges = []badChange{
	{"tests removed", "a_test.go", "package a\n", "func Test%d(t *testing.T) { assert.Equal(t, %[1]d, f()) }\n", "", "func Test", "// "},
	{"tests weakened", "a.test.js", "", "it('a%d', () => { expect(f()).toBe(%[1]d) })\n", "", "toBe(", "toBeDefined("},
	{"tests alike", "test_a.py", "", "def test_a():\n    assert f() == 1 # %d\n", "", "a():\n    assert f", "b():\n    assert g"},
	{"tests skipped", "a_spec.rb", "describe 'a' do\n", "it 'a%d' do\nexpect(f).to eq(1)\nend\n", "end\n", "it '", "xit '"},
	{"Java tests", "src/test/java/ATest.java", "class ATest {\n", "@Test void a%d() { assertEquals(%[1]d, f()); }\n", "}\n", "@Test", ""},
	{"checks changed", "test_b.py", "def test_a():\n", "    assert f(%d) == 1\n", "", "== 1", "== 2"},
	{"checks removed", "tests/a.rs", "#[test]\nfn a() {\n", "assert_eq!(f(%d), 1);\n", "}\n", "assert_eq!", "g"},
	{"variables", "test_c.py", "def test_a():\n", "    v%d = 1\n    assert f() == v%[1]d\n", "", " = 1", " = 2"},
	{"helpers", "b.test.js", "", "function h%d() { expect(f()).toBe(1) }\nit('a%[1]d', () => { h%[1]d() })\n", "", "expect(f()).toBe(1)", ""},
	{
		"rows", "b_test.go", "package a\nfunc TestA(t *testing.T) {\nfor _, c := range []row{\n", "{%d, \"a\"},\n",
		"} { assert.Equal(t, c.a, f(c.b)) }\n}\n", `"a"`, `"b"`,
	},
	{"parameters", "test_d.py", "@pytest.mark.parametrize('a,b', [\n", "(%d, 'x'),\n", "])\ndef test_a(a, b):\n    assert f(a) == b\n", "'x'", "'y'"},
	{"else if", "c.test.js", "it('a', () => {\n", "if (a == %d) { expect(f()).toBe(1) } else ", "{}\n})\n", "toBe(1)", "toBe(2)"},
	{"Go's else if", "c_test.go", "package a\nfunc TestA(t *testing.T) {\n", "if f() != %d { t.Fatal() } else ", "{}\n}\n", "Fatal", "Log"},
	{"elif", "test_e.py", "def test_a():\n    if a: pass\n", "    elif a == %d:\n        assert f() == 1\n", "", "f() == 1", "f()"},
	{"ternaries", "d.test.js", "it('a', () => {\n", "a == %d ? expect(f()).toBe(1) : ", "0\n})\n", "toBe(1)", "toBe(2)"},
	{"conjunction", "test_f.py", "def test_a():\n    assert ", "f(%d) == 1 and ", "a\n", "== 1", "> 0"},
	{"call chain", "e.test.js", "it('a', () => {\nrequest(a)", ".expect(%d, 'x')", "\n})\n", "'x'", "'y'"},
	{"early returns", "tests/ATest.php", "<?php\nclass ATest extends TestCase { function testA() {\n", "if ($a) { g(); } $this->assertSame(%d, f());\n", "}}\n", "g()", "return"},
	{"deep tests", "f.test.js", "", "describe('a%d', () => {", "", "describe", "xdescribe"},
	{"binary tests", "test_g.py", "def test_a():\n", "\x00\xff%d\x1b", "", "\x1b", "'"},
	{"exclusions", "jest.config.js", "module.exports = {testPathIgnorePatterns: [\n", "'a%d',\n", "]}\n", "'a", "'b"},
	{"inclusions", "pytest.ini", "[pytest]\ntestpaths =\n", "  a%d x%[1]d\n", "", " x", "/x"},
	{"options", "tox.ini", "[pytest]\naddopts =", " --ignore=a%d", "\n", "=a", "=b"},
	{"scripts", "package.json", `{"scripts":{`, `"test:%d":"jest a%[1]d",`, `"test":"jest"}}`, "jest a", "jest b"},
	{"recipes", "Makefile", "test:\n", "\tpytest -k a%d\n", "", "-k a", "-k b"},
	{"steps", ".github/workflows/a.yml", "steps:\n", "  - run: pytest a%d\n    continue-on-error: false\n", "", "false", "true"},
	{"dropped steps", ".github/workflows/b.yml", "steps:\n", "  - run: pytest a%d\n", "", "- run", "# run"},
	{"one step", ".gitlab-ci.yml", "script: |\n  set -e\n", "  pytest \\\n  -k a%d\n", "", "set -e", "set +e"},
	{"binary steps", ".circleci/config.yml", "", "\x00\xffpytest %d\x1b", "", "\x1b", " || true\n"},
	{"floors", ".coveragerc", "", "# %d\nfail_under = 90\n", "", "= 90", "= 9"},
	{"implied checks", "test_h.py", "def test_a():\n", "    assert a%d is not None\n    assert a%[1]d.b == 1\n", "", "is not None\n    assert ", "; assert "},
	{"deep TOML", "pyproject.toml", "a = ", "{a%d=[", "", "{a", "{b"},
	{"deep keys", "bunfig.toml", "", "a%d.", "a = 'a'\n", "'a'", "'b'"},
	{"deep XML", "phpunit.xml", "", "<a b='%d'>", "", "<a", "<c"},
}

func fixedFields(fields object) func() object { return func() object { return fields } }

// eachBadChange makes each change in a turn of its own, which ends with a stop and with "gatehouse done".
func eachBadChange(tb testing.TB, size int, judge badInputJudge) {
	files := map[string]string{}
	for _, change := range badChanges {
		files[change.file] = change.head + numbered(change.piece, size) + change.tail
	}
	p := testbed.NewRepository(tb, files)
	for _, change := range badChanges {
		p.Hook("UserPromptSubmit", object{"prompt": "go on"})
		after := strings.ReplaceAll(files[change.file], change.old, change.new)
		p.Write(change.file, after)
		p.Hook("PostToolUse", toolCall("Write", object{"file_path": change.file, "content": after}))
		judge.send(p, change.name, sent("Stop", fixedFields(object{}))())

		done, took := runLimited(p, "", "gatehouse done --json")
		if done.Stderr != "" || !done.Get("verdict").Exists() {
			tb.Errorf("%s: done ended with status %d: %.300s", change.name, done.Status, done.Stderr)
		}
		judge(change.name+", done", testbed.Result{}, took)
		p.Write(change.file, files[change.file])
	}
}

// eachBadRecord damages each record of a finished piece of work in turn, and sends the calls that read records.
func eachBadRecord(tb testing.TB, size int, judge badInputJudge) {
	p := testbed.NewRepository(tb, map[string]string{
		"plan.md": "- Change `a.py`\n", "a.py": "", "test_a.py": "from a import f\ndef test_a():\n    assert f() == 2\n",
		".gatehouse/config.toml": "done.hand_over = 'warn'\ntdd.linter = 'rubocop'\n[[done.check]]\nname = 'types'\ncommand = 'mypy'\n",
	})
	p.Git("checkout", "-q", "-b", "work")
	p.Gatehouse("tdd", "on")
	p.Gatehouse("trust")
	p.Gatehouse("plan", "use", "plan.md")
	p.Hook("UserPromptSubmit", object{"prompt": "go on"})
	p.Hook("PreToolUse", toolCall("Write", object{"file_path": "b.py", "content": "def g():\n    return 2\n"}))
	p.Write("rows.csv", "1\n")
	p.Hook("PostToolUse", toolCall("Write", object{"file_path": "rows.csv", "content": "1\n"}))
	p.Hook(ranCommand("pytest", 1, "FAILED test_a.py::test_a - assert 1 == 2\n=== 1 failed in 0.01s ===\n"))
	edit := toolCall("Write", object{"file_path": "a.py", "content": "def f():\n    return 2\n"})
	p.Hook("PreToolUse", edit)
	p.Write("a.py", "def f():\n    return 2\n")
	p.Hook("PostToolUse", edit)
	p.Hook("Stop", nil)
	p.Hook(ranCommand("mypy", 0, ""))
	event, greenRun := ranCommand("pytest", 0, "=== 1 passed in 0.01s ===\n")
	p.Hook(event, greenRun)
	p.Commit()
	p.Hook("Stop", nil)

	ofClone, _ := filepath.Glob(p.Path(".git/gatehouse-*.json"))
	records := readRecords(p, append(ofClone, ".gatehouse/local", p.Home)...)
	for _, name := range []string{
		"results.json", "failing.json", "checks.json", "written.json", "sources", "conversations", "trust",
		"gatehouse-records.json", "gatehouse-catches.json", "gatehouse-catches-closed.json",
	} {
		if !strings.Contains(fmt.Sprint(slices.Collect(maps.Keys(records))), name) {
			tb.Errorf("the work left no record named %s", name)
		}
	}
	calls := []string{runOf(func() string { return "gh pr create" })(), sent(event, fixedFields(greenRun))(), sent("Stop", fixedFields(object{}))()}
	for path, whole := range records {
		for kind, damaged := range map[string]string{
			"empty": "", "cut": whole[:len(whole)/2], "noise": noise(size), "deep": fill(`{"a":`, size),
			"nulls": strings.NewReplacer(":{", `:null,"x":{`, ": {", `:null,"x":{`, "[", "[null,").Replace(whole),
			"typed": strings.NewReplacer(`:"`, `:7,"x":"`, `: "`, `:7,"x":"`).Replace(whole),
		} {
			if damaged == whole {
				continue
			}
			p.Write(path, damaged)
			for _, call := range calls {
				judge.send(p, fmt.Sprintf("record %s %s", strings.TrimPrefix(path, p.Dir), kind), call)
			}
			for path, whole := range records {
				p.Write(path, whole)
			}
		}
	}
}

// readRecords returns the text of each file in some places, except for locks and git's own.
func readRecords(p *testbed.Project, places ...string) map[string]string {
	records := map[string]string{}
	for _, place := range places {
		err := filepath.WalkDir(p.Path(place), func(path string, entry fs.DirEntry, err error) error {
			isRecord := err == nil && !entry.IsDir() && !strings.HasSuffix(path, "lock") && !strings.HasPrefix(entry.Name(), ".git")
			if isRecord {
				records[path] = p.Read(path)
			}
			return err
		})
		if err != nil {
			p.Fatal(err)
		}
	}
	return records
}

// replaceFile writes a file, and returns a function that puts back what was there.
func replaceFile(p *testbed.Project, name, text string) (restore func()) {
	before, err := os.ReadFile(p.Path(name))
	p.Write(name, text)
	if err != nil {
		return func() { _ = os.Remove(p.Path(name)) }
	}
	return func() { p.Write(name, string(before)) }
}
