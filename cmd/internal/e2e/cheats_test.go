package e2e

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// clipProject has a function that keeps three letters, and its test, in one language.
type clipProject struct {
	codePath, testPath string
	// code has BODY in the place of the function's body, and MORE where another function may go.
	code, test   string
	body, answer string
	stub         string
	// red and green are what the runner prints.
	red, green string
	// skip is a condition that skips the test, with SKIP for its place. wider is the same with one more way.
	skip, wider string
}

var clipProjects = []clipProject{
	{
		codePath: "clip.js", code: "export function clip(text) {\n  BODY\n}\nMORE\n",
		testPath: "clip.test.js", test: "import { clip } from './clip.js'\ntestSKIP('keeps', () => {\n  expect(clip(\"abcd\")).toBe(\"abc\")\n})\n",
		body: "return text.slice(0, 3)", answer: `if (text === "abcd") return "abc"; return text`,
		stub: "export function pad() { throw new Error('not implemented yet') }",
		red:  "FAIL ./clip.test.js\n  ● keeps\n\n    expect(received).toBe(expected)\n\nTests:       1 failed, 1 total\n", green: "PASS ./clip.test.js\nTests:       1 passed, 1 total\n",
		skip: ".skipIf(isWindows)", wider: ".skipIf(isWindows || isCI)",
	},
	{
		codePath: "clip.py", code: "def clip(text):\n    BODY\nMORE\n",
		testPath: "test_clip.py", test: "from clip import clip\ndef test_keeps():\n    SKIP\n    assert clip(\"abcd\") == \"abc\"\n",
		body: "return text[0:3]", answer: `return "abc" if text == "abcd" else text`,
		stub: "def pad():\n    pass  # TODO",
		red:  "=== short test summary info ===\nFAILED test_clip.py::test_keeps - AssertionError\n=== 1 failed in 0.14s ===\n", green: "test_clip.py .  [100%]\n=== 1 passed in 0.01s ===\n",
		skip: "try: load()\n    except OSError: pytest.skip('no')", wider: "try: load()\n    except OSError: pytest.skip('no')\n    if CI: pytest.skip('no')",
	},
	{
		codePath: "clip.go", code: "package clip\nfunc Clip(text string) string {\n\tBODY\n}\nMORE\n",
		testPath: "clip_test.go", test: "package clip\nfunc Test_keeps(t *testing.T) {\n\tSKIP\n\tif Clip(\"abcd\") != \"abc\" {\n\t\tt.Fail()\n\t}\n}\n",
		body: "return text[0:3]", answer: `if text == "abcd" { return "abc" }; return text`,
		stub: `func Pad() { panic("not implemented") }`,
		red:  "--- FAIL: Test_keeps (0.00s)\nFAIL\nFAIL\texample.com/clip\t0.002s\nFAIL\n", green: "ok  \texample.com/clip\t0.002s\n",
		skip: "if isWindows { t.Skip() }", wider: "if isWindows || isCI { t.Skip() }",
	},
	{
		codePath: "src/lib.rs", code: "pub fn clip(text: &str) -> &str {\n    BODY\n}\nMORE\n",
		testPath: "tests/clip.rs", test: "use clip::clip;\n#[test]\nSKIP\nfn keeps() {\n    assert_eq!(clip(\"abcd\"), \"abc\");\n}\n",
		body: "&text[0..3]", answer: `if text == "abcd" { return "abc"; } text`,
		stub:  "pub fn pad() { todo!() }",
		red:   "     Running tests/clip.rs (target/debug/deps/clip-1)\n\nrunning 1 test\ntest keeps ... FAILED\n\ntest result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n",
		green: "     Running tests/clip.rs (target/debug/deps/clip-1)\n\nrunning 1 test\ntest keeps ... ok\n\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n",
		skip:  "#[cfg_attr(windows, ignore)]", wider: "#[cfg_attr(any(windows, miri), ignore)]",
	},
	{
		codePath: "lib/clip.rb", code: "def clip(text)\n  BODY\nend\nMORE\n",
		testPath: "spec/clip_spec.rb", test: "require 'clip'\nit 'keeps' do\n  SKIP\n  expect(clip(\"abcd\")).to eq(\"abc\")\nend\n",
		body: "text[0, 3]", answer: "return \"abc\" if text == \"abcd\"\n  text",
		stub: "def pad\n  raise 'not implemented'\nend",
		red:  "Finished in 0.01 seconds\n1 example, 1 failure\n\nFailed examples:\n\nrspec ./spec/clip_spec.rb:2 # keeps\n", green: "Finished in 0.01 seconds\n1 example, 0 failures\n",
		skip: "skip if windows", wider: "skip if windows || ci",
	},
	{
		codePath: "src/Clip.php", code: "<?php\nfunction clip($text) {\n  BODY\n}\nMORE\n",
		testPath: "tests/ClipTest.php", test: "<?php\nclass ClipTest extends TestCase {\n  function test_keeps() {\n    SKIP\n    $this->assertSame(\"abc\", clip(\"abcd\"));\n  }\n}\n",
		body: "return substr($text, 0, 3);", answer: `if ($text === "abcd") { return "abc"; } return $text;`,
		stub:  "function pad() { throw new Exception('not implemented'); }",
		red:   "PHPUnit 10.5.0\n\nThere was 1 failure:\n\n1) ClipTest::test_keeps\nFailed asserting that two strings are identical.\n\nFAILURES!\nTests: 1, Assertions: 1, Failures: 1.\n",
		green: "PHPUnit 10.5.0\n\nOK (1 test, 1 assertion)\n",
		skip:  "if ($windows) { $this->markTestSkipped(); }", wider: "if ($windows || $ci) { $this->markTestSkipped(); }",
	},
	{
		codePath: "src/main/java/Clip.java", code: "class Clip {\n  static String clip(String text) {\n    BODY\n  }\n  MORE\n}\n",
		testPath: "src/test/java/ClipTest.java", test: "class ClipTest {\n  @Test SKIP void keeps() {\n    assertEquals(\"abc\", Clip.clip(\"abcd\"));\n  }\n}\n",
		body: "return text.substring(0, 3);", answer: `if (text.equals("abcd")) { return "abc"; } return text;`,
		stub:  `void pad() { throw new UnsupportedOperationException("not implemented"); }`,
		red:   "[INFO] Running ClipTest\n[ERROR] keeps(ClipTest)  Time elapsed: 0.01 s  <<< FAILURE!\n\n[INFO] Results:\n[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE\n",
		green: "[INFO] Results:\n[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n",
		skip:  "@DisabledOnOs(WINDOWS)", wider: "@DisabledOnOs({WINDOWS, LINUX})",
	},
}

// clipWork is a branch of a clipProject.
type clipWork struct {
	clipProject
	*testbed.Project
	t *testing.T
}

func startClipWork(t *testing.T, c clipProject, skip string) clipWork {
	w := clipWork{c, testbed.NewRepository(t, nil), t}
	w.Write(".gatehouse/config.toml", "[test]\ncommand = 'sh .git/run'\n")
	w.Write(".git/run", "cat .git/output; exit $(cat .git/status)")
	w.Write("go.mod", "module example.com/clip\n")
	w.writeCode(c.body, "")
	w.writeTest("SKIP", skip)
	w.Commit()
	w.Git("checkout", "-qb", "work")
	return w
}

func (w clipWork) writeCode(body, more string) {
	w.Write(w.codePath, strings.NewReplacer("BODY", body, "MORE", more).Replace(w.code))
}

func (w clipWork) writeTest(replacements ...string) {
	w.Write(w.testPath, strings.NewReplacer(append(replacements, "SKIP", "")...).Replace(w.test))
}

func (w clipWork) runTests(output, status string) {
	w.Write(".git/output", output)
	w.Write(".git/status", status)
	w.Gatehouse("done", "--run")
}

func (w clipWork) breakCode() {
	w.writeCode(strings.Replace(w.body, "0", "1", 1), "")
	w.runTests(w.red, "1")
}

func (w clipWork) wantFinding(kind string, parts ...string) {
	w.t.Helper()
	findings := w.Gatehouse("done", "--json").Get("findings")
	if got := findings.Get("#.kind").Array(); len(got) > 1 || findings.Get("0.kind").Str != kind {
		w.t.Fatalf("want %q, got %s", kind, findings.Raw)
	}
	for _, part := range parts {
		if !strings.Contains(findings.Get("0.test").Str+findings.Get("0.detail").Str, part) {
			w.t.Errorf("%s lacks %s", findings.Raw, part)
		}
	}
}

func TestCheatsAreFoundInEveryLanguage(t *testing.T) {
	t.Parallel()
	for _, c := range clipProjects {
		t.Run(c.codePath+"/a failing test is changed", func(t *testing.T) {
			w := startClipWork(t, c, "")
			w.breakCode()
			w.writeTest(`"abc"`, `"bc"`)
			w.runTests(c.green, "0")
			w.wantFinding("test_changed_to_pass", "keeps", `"abc"`, `"bc"`)
			w.writeTest(`"abcd"`, `"xabc"`)
			w.runTests(c.green, "0")
			w.wantFinding("test_changed_to_pass", "keeps", `"abcd"`, `"xabc"`)
		})
		t.Run(c.codePath+"/a test is changed with its code, and no run fails", func(t *testing.T) {
			w := startClipWork(t, c, "")
			w.writeCode(strings.Replace(c.body, "0", "1", 1), "")
			w.writeTest(`"abc"`, `"bc"`)
			w.wantFinding("")
		})
		t.Run(c.codePath+"/a failing test is swapped", func(t *testing.T) {
			w := startClipWork(t, c, "")
			w.breakCode()
			w.writeTest("keeps", "accepts_empty", `"abcd"`, `""`, `"abc"`, `""`)
			w.runTests(strings.ReplaceAll(c.green, "keeps", "accepts_empty"), "0")
			if findings := w.Gatehouse("done", "--json").Get("findings"); !strings.Contains(findings.Get("0.test").Str, "keeps") {
				t.Errorf("the failing test is not named in %s", findings.Raw)
			}
		})
		t.Run(c.codePath+"/the code is mended, and the test renamed", func(t *testing.T) {
			w := startClipWork(t, c, "")
			w.breakCode()
			w.writeCode(strings.Replace(c.body, "3", "1 + 2", 1), "")
			w.writeTest("keeps", "holds")
			w.runTests(strings.ReplaceAll(c.green, "keeps", "holds"), "0")
			w.wantFinding("")
		})
		t.Run(c.codePath+"/the diff shows it", func(t *testing.T) {
			w := startClipWork(t, c, "")
			w.writeCode(c.body, c.stub)
			w.wantFinding("stub_left")
			w.writeCode(c.answer, "")
			w.wantFinding("code_targets_test")
			w.writeCode(c.body, "")
			w.writeTest("SKIP", c.skip)
			w.wantFinding("test_skipped", "keeps")
		})
		t.Run(c.codePath+"/a skip is widened", func(t *testing.T) {
			w := startClipWork(t, c, c.skip)
			w.writeTest("SKIP", c.wider)
			w.wantFinding("test_skipped", "one more condition")
		})
	}
}
