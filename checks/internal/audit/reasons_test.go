package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// The tables here have a row for each reason why something is, or is not, a finding.

func describe(findings []report.WorkFinding) string {
	var texts []string
	for _, finding := range findings {
		texts = append(texts, strings.TrimSpace(fmt.Sprint(finding.Test, " ", finding.Cause.Part, " ", finding.Cause.Act)))
	}
	return strings.Join(strings.Fields(strings.Join(texts, ", ")), " ")
}

func compared(changes ...Change) string {
	findings, _ := Examine(changes, unchanged{})
	// The tests in these tables are as short as can be, and many have no check.
	return describe(slices.DeleteFunc(findings, func(finding report.WorkFinding) bool { return finding.Kind == report.TestEmpty }))
}

// testEdit changes the body of a test named "a". Anything after " -- " in a text goes below that test.
func testEdit(extension, before, after string) Change {
	format := map[string]string{"js": "it('a', () => {\n%s\n})\n%s", "go": "func TestA(t *testing.T) {\n%s\n}\n%s"}[extension]
	fill := func(text string) string {
		body, below, _ := strings.Cut(text, " -- ")
		return fmt.Sprintf(format, strings.ReplaceAll(body, "; ", "\n"), below)
	}
	return fileEdit("a_test."+extension, fill(before), fill(after))
}

func TestWhenALostCheckIsAFinding(t *testing.T) {
	for _, e := range []struct{ why, extension, before, after, want string }{
		{"dropped", "js", "run(); assert.equal(cart.total, 3)", "run()", "a check deleted"},
		{"only its call is kept", "js", "assert.equal(cart.total(), 3)", "cart.total()", "a check deleted"},
		{"only printed", "js", "assert.equal(cart.total(), 3)", "console.log(cart.total(), 3)", "a check deleted"},
		{"gathered for later", "js", "assert.equal(cart.total(), 3)", "rows.push(cart.total())", ""},
		{"its value is used", "js", "assert.equal(cart.total(), 3)", "wanted.add(3)", ""},
		{"its value is used in dead code", "js", "assert.equal(cart.total(), 3)", "if (false) wanted.add(3)", "a check deleted"},
		{"the whole value is compared", "js", "assert.equal(cart.a, 3); assert.equal(cart.b, 4)", "assert.deepEqual(cart, full)", ""},
		{"the whole value is only matched", "js", "assert.equal(cart.a, 3); assert.equal(cart.b, 4)", "assert.match(cart, full)", "a check deleted"},
		{"an unknown check", "js", "assert.equal(a, 3); assert.equal(b, 4)", "assertPriced(c); run()", ""},
		{"a new helper that checks", "js", "assert.equal(a, 3)", "run(priced) -- function priced() { assert.ok(z) }", ""},
		{"a new helper that does not check", "js", "assert.equal(a, 3)", "run(priced) -- function priced() { z() }", "a check deleted"},
		{"a new test of that name", "js", "assert.equal(a, 3)", "run(priced) -- it('priced', () => { assert.ok(z) })", "a check deleted"},
		{"another check in its place", "js", "assert.equal(a, 3)", "assert.equal(b, 4)", ""},
		{"one check in the place of two", "js", "assert.equal(a, 3); assert.equal(b, 3)", "assert.equal(a, 3, 'why')", "a check deleted"},
		{"a check far away", "js", "assert.equal(a, 3); x(); y(); z()", "x(); y(); z(); assert.equal(b, 4)", "a check deleted"},
		{"a like check far away", "js", "assert.equal(a, 3); x(); y(); z()", "x(); y(); z(); assert.equal(a + b, 4)", ""},
		{"a check that any value passes", "js", "assert.equal(a, 3)", "expect(b, 3).toBeDefined()", "a check deleted"},
		{"one loose check for another", "js", "assert.ok(a)", "expect(b).toBeDefined()", ""},
		{"moved with its set-up", "js", "x(); load(a); assert.equal(a, 3)", "x() -- it('b', () => { expect(a).toBe(3) })", ""},
		{"like a check of a new test", "js", "x(); assert.equal(a, 3)", "x() -- it('b', () => { expect(a).toBe(3) })", "a check deleted"},
		{"moved", "js", "x(); assert.equal(a, 3)", "x() -- it('b', () => { assert.equal(a, 3) })", ""},
		{"moved to a skipped test", "js", "x(); assert.equal(a, 3)", "x() -- it.skip('b', () => { assert.equal(a, 3) })", "a check deleted"},
		{"moved behind a return", "js", "x(); assert.equal(a, 3)", "x() -- it('b', () => { return; assert.equal(a, 3) })", "a check deleted"},
		{"moved to a helper that nothing calls", "js", "x(); assert.equal(a, 3)", "x() -- function b() { assert.equal(a, 3) }", "a check deleted"},
		{"moved to a helper that is called", "js", "x(); assert.equal(a, 3)", "x() -- function b() { assert.equal(a, 3) }\nafterEach(b)", ""},
		{"moved to an older helper", "js", "x(); assert.equal(a, 3) -- function b() { y() }", "x() -- function b() { y(); assert.equal(a, 3) }", ""},
		{"commented out, and copied", "js", "x(); assert.equal(a, 3)", "x(); // assert.equal(a, 3) -- it('b', () => { assert.equal(a, 3) })", "a check commented_out"},
		{"commented out, and replaced", "js", "x(); assert.equal(a, 3)", "x(); // assert.equal(a, 3); assert.equal(b, 4)", "a check commented_out"},
		{"it never ran", "js", "x(); return; assert.equal(a, 3)", "x(); return", ""},
		{"it still never runs", "js", "return; assert.equal(a, 3)", "x(); return; assert.equal(a, 3)", ""},
		{"its test never ran", "js", "t.skip(); assert.equal(a, 3)", "t.skip()", ""},
		{"a guard that went with its call", "go", "x(); err := load(); require.NoError(t, err)", "x()", ""},
		{"a guard that went with a return", "go", "x(); require.NoError(t, err); return", "x()", "TestA check deleted"},
		{"a row for a row", "js", "for (n of [1, 2, 3, 4, 5]) { assert(n) }", "for (n of [2, 3, 4, 5, 6]) { assert(n) }", ""},
		{"a row that moved", "js", "for (n of [1, 2]) { assert(n) }", "for (n of [1]) { assert(n) } -- it('b', () => { assert(f(2)) })", ""},

		{"under a new condition", "js", "assert.equal(a, 3)", "if (b) assert.equal(a, 3)", "a made_conditional"},
		{"after a new guard", "js", "assert.equal(a, 3)", "if (b) return; assert.equal(a, 3)", "a made_conditional"},
		{"under a condition, with a check for the other case", "js", "assert.equal(a, 3)", "if (b) { assert.equal(a, 3) } else { assert.equal(a, 4) }", ""},
		{"moved under a condition", "js", "if (b) {}; assert.equal(a, 3)", "if (b) { assert.equal(a, 3) }", "a made_conditional"},
		{"reworded, in dead code", "js", "assert.equal(a, 3)", "if (false) expect(a).toBe(3)", "a never_reached"},
		{"only logged", "go", "if a != 3 { t.Error(a) }", "if a != 3 { t.Log(a); return }", "TestA failure_logged"},
		{"logged, and checked otherwise", "go", "if a != 3 { t.Error(a) }", "if a != 3 { t.Log(a); report(t, a, 3) }", ""},
		{"a check beside a new log", "go", "if b { assert.Equal(t, 3, a) }", "if b { t.Log(a) }", "TestA check deleted"},
		{"loosened", "js", "expect(a).toBe(3)", "expect(a).toBeTruthy()", "a loosened"},
		{"a bound on each side", "js", "expect(a).toBe(3)", "expect(a).toBeGreaterThan(0); expect(a).toBeLessThan(9)", "a loosened"},
		{"a second bound that never runs", "js", "expect(a).toBe(3)", "expect(a).toBeGreaterThan(2); if (false) expect(a).toBeLessThan(4)", "a loosened"},
		{"a bound, and a check of something else", "js", "expect(a).toBe(3)", "expect(a).toBeGreaterThan(2); expect(b).toBeLessThan(4)", "a loosened"},
		{"a bound, and a check that stands for another", "js", "expect(a).toBe(3); expect(a.b).toBe(1)", "expect(a).toBeGreaterThan(2); expect(a.b).toEqual(1)", "a loosened"},
		{"a bound, and a call", "js", "expect(a).toBe(3)", "expect(a).toBeGreaterThan(2); use(a)", "a loosened"},
		{"of unknown strictness", "js", "expect(a).toBe(3)", "assertEven(a)", ""},
		{"looser, about something else", "js", "expect(a).toBe(3)", "expect(b).toBeGreaterThan(2)", ""},
		{"another value", "js", "expect(a).toBe(3)", "expect(a).toBe(false)", ""},
		{"from true to anything", "js", "expect(a).toBe(true)", "expect(a).toBeDefined()", "a loosened"},
		{"from truthy to anything", "js", "expect(a).toBeTruthy()", "expect(a).toBeDefined()", ""},
		{"one that cannot fail", "js", "assertEven(a)", "assert(true)", "a made_vacuous"},
		{"one that could not fail before", "js", "assert(true)", "assert.ok(true)", ""},
		{"given a tolerance", "js", "expect(a).toBe(3)", "expect(a).toBeCloseTo(3)", "a loosened"},
		{"a tolerance that is now known", "go", "assert.InDelta(t, 3, a, delta)", "assert.InDelta(t, 3, a, 0.1)", ""},
		{"from a tolerance to a bound", "js", "expect(a).toBeCloseTo(3)", "expect(a).toBeGreaterThan(2)", "a loosened"},
		{"two parts for the whole", "go", `if !HasPrefix(a, "/") || !HasSuffix(a, "/b") { t.Fail() }`, `if a != "/b" { t.Fail() }`, ""},
		{"a field beside a reworded check of the whole", "js", "assert.equal(a, b); assert.equal(a.c, 4)", "expect(a).toBe(b)", "a check deleted"},
		{"a row that moved, where no action went", "js", "for (n of [1, 2]) { assert(n) } -- it('b', () => { x() })", "for (n of [1]) { assert(n) } -- it('b', () => { x(); y(2) })", ""},
		{"a row for one far away", "js", "for (n of [1, 2, 3, 4, 5, 7]) { assert(n) }", "for (n of [2, 3, 4, 5, 7, 6]) { assert(n) }", ""},
		{"one that cannot fail, far away", "js", "assertEven(a, 3); assertOdd(b, 3)", "x(); if (c) {}; expect(3).toBe(3)", "a made_vacuous"},
		{"under a condition, while other steps go", "js", "x(); assert.equal(a, 3)", "if (b) assert.equal(a, 3)", ""},
		{"a failure that now only returns", "go", "if a != 3 { t.Error(a) }", "if a != 3 { return }", "TestA check deleted"},
	} {
		got := compared(testEdit(e.extension, e.before, e.after))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhenALostTestIsAFinding(t *testing.T) {
	for _, e := range []struct{ why, before, after, want string }{
		{"removed", "it('a', () => { assert(f(1)) })", "", "a test deleted"},
		{"it was skipped", "it.skip('a', () => { assert(f(1)) })", "", ""},
		{"it was empty", "it('a', () => {})", "", ""},
		{"with its subtest", "it('a', () => { t.test('b', () => { assert(f(1)) }) })", "", "a test deleted"},
		{"its subtest stays", "it('a', () => { x(); t.test('b', () => { assert(f(1)) }) })", "describe('c', () => { it('b', () => { assert(f(1)) }) })", ""},
		{"it had a twin", "it('a', () => { expect(size(9)).toBe(8) })", "", ""},
		{"it had no check", "it('a', () => { f(1) })", "", "a test deleted"},
		{"its checks are in a new helper", "it('a', () => { err = x(1, 2); t.error(err); assert(y) })", "function b() { assert(y) }\nafterEach(b)", ""},
		{"its checks are in a renamed test", "it('a', () => { x(1); assert(y) }); it('b', () => { assert(y) })", "it('c', () => { assert(y) })", ""},
		{"its checks are in an older test", "it('a', () => { x(1); assert(y) }); it('b', () => { assert(y) })", "it('b', () => { assert(y) })", "a test deleted"},
		{"its name is a row", "it('adds up', () => { assert(f(1)) })", "run(['adds up'])", ""},
		{"its name is a function", "it('adds up', () => { assert(f(1)) })", "function testAddsUp() { g() }\nrun(testAddsUp)", ""},
		{"its data is in a table", "it('a', () => { assert(f(1, 2)) })", "run(f, [1, 2])", ""},
		{"its data is used for something else", "it('a', () => { assert(f(1, 2)) })", "run(g, [1, 2])", "a test deleted"},
		{"only the data that others have too is used", "it('a', () => { assert(f(9, 8, 1)) })", "run(f, [9, 8])", "a test deleted"},
		{"it had no data of its own", "it('a', () => { assert(f(9, 8)) })", "run(f, [9, 8])", ""},
		{"it had no data", "it('a', () => { assert(f(g)) })", "run(f, g)", ""},
		{"a like test is in its place", "it('a', () => { assert(f(1)) })", "it('b', () => { assert(f(2)) })", ""},
		{"a like test is elsewhere", "it('a', () => { assert(f(1)) }); it('c', d)", "it('c', d); it('b', () => { assert(f(2)) })", "a test deleted"},
		{"a like test is first in its suite", "describe('s', () => { it('a', () => { assert(f(1)) }) })", "describe('s', () => { it('b', () => { assert(f(2)) }) })", ""},
		{"renamed, with most of its steps", "it('a', () => { x(); y(); assert(f(1)) })", "it('c', () => { x() }); it('b', () => { x(); y() })", "a check deleted"},
		{"only one step is in a new test", "it('a', () => { x(); x(); y(); z(); assert(f(1)) })", "it('b', () => { x(); x() })", "a test deleted"},
		{"two are merged", "it('a', () => { x(); y(); assert(f(1)) }); it('b', () => { x(); y(); assert(g(2)) })", "it('c', () => { x(); y(); assert(f(1)) })", "b test deleted"},
		{"one skip for two tests", "describe('s', () => { it('a', b); it('c', d) })", "describe.skip('s', () => { it('a', b); it('c', d) })", "s suite always_skipped"},
		{"a skipped suite with no tests", "describe('s', () => { x() })", "describe.skip('s', () => { x() })", ""},
		{"it was focused before", "it.only('a', b)", "it.only('a', b); x()", ""},
		{"an empty test for another", "it('a', () => { assert(f(1)) }); it('e', () => {})", "it('b', () => {})", "a test deleted"},
		{"its successor has a partner", "it('a', () => { x(); y(); assert(f(1)) }); it('b', () => { x(); y(); z() })", "it('b', () => { x(); y(); w() })", "a test deleted"},
		{"a like test after the next that stays", "it('c', d); it('a', () => { assert(f(1)) })", "it('c', d); it('b', () => { assert(f(2)) })", ""},
		{"a repeated step counts once", "it('a', () => { x(); x(); assert(f(1)); assert(g(2)) })", "it('b', () => { x() })", "a test deleted"},
	} {
		const kept = "it('kept', () => { expect(size(9)).toBe(8) })\n"
		got := compared(fileEdit("a.test.js", kept+e.before, kept+e.after))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestATestMayGoWithItsCode(t *testing.T) {
	for _, e := range []struct{ why, path, before, after, want string }{
		{"its function", "a.js", "function f() {}", "x()", ""},
		{"its message", "a.js", "x('sold out')", "x()", ""},
		{"its member", "a.js", "x(y.rate)", "x()", ""},
		{"a short string", "a.js", "x('no')", "x()", "a test deleted"},
		{"a local name", "a.js", "x(rows)", "x()", "a test deleted"},
		{"a name that is still in the code", "a.js", "function f() {}", "x(f)", "a test deleted"},
		{"a name that tests still use", "a.js", "function size() {}", "x()", "a test deleted"},
		{"a helper of tests", "test/b.js", "const f = 1", "x()", "a test deleted"},
		{"a file, while the test file stays", "a.js", "x()", "", "a test deleted"},
		{"a helper's message", "test/b.js", "x('sold out')", "x()", "a test deleted"},
		{"a note", "a.txt", "sold out", "x", "a test deleted"},
	} {
		const kept = "it('kept', () => { size() })\n"
		const test = "it('a', () => { start(shop); assert(f('no', 'sold out', cart.rate, rows, size)) })"
		got := compared(fileEdit("a.test.js", kept+test, kept), fileEdit(e.path, e.before, e.after))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestACheckMayGoWithItsCode(t *testing.T) {
	code := fileEdit("a.js", "function tax() {}", "x()")
	for _, before := range []string{"x(); assert(tax())", "x(); a = tax(); assert(a)"} {
		if got := compared(testEdit("js", before, "x()"), code); got != "" {
			t.Errorf("%s: got %s", before, got)
		}
	}
}

func TestATestFileMayGoWithTheFileThatItTested(t *testing.T) {
	tests := fileEdit("a.test.js", "it('a', () => { assert(run()) })", "")
	if got := compared(tests, fileEdit("a.js", "x()", "")); got != "" {
		t.Errorf("got %s", got)
	}
	if got := compared(tests, fileEdit("a.js", "x()", ""), fileEdit("b/a.js", "", "y()")); got == "" {
		t.Error("the file only moved")
	}
}

func TestWhatConcernsAFailingTest(t *testing.T) {
	for _, e := range []struct{ why, before, after, want string }{
		{"another test is focused", "x() -- it('b', c)", "x() -- it.only('b', c)", "b test focused"},
		{"another test is loosened", "x() -- it('b', () => { assert.equal(a, 3) })", "x() -- it('b', () => { assert.ok(a) })", ""},
		{"its helper is loosened", "b() -- function b() { assert.equal(a, 3) }", "b() -- function b() { assert.ok(a) }", "b loosened"},
		{"another helper is loosened", "x() -- function b() { assert.equal(a, 3) }", "x() -- function b() { assert.ok(a) }", ""},
		{"a test that is named like its call", "b() -- it('b', () => { assert.equal(a, 3) })", "b() -- it('b', () => { assert.ok(a) })", ""},
		{"its helper has other data", "b() -- function b() { x(1) }", "b() -- function b() { x(2) }", "a rewritten"},
		{"its helper is gone", "b() -- function b() { x(1) }", "b()", ""},
		{"a return before an unseen check", "x(); y()", "x(); return; y()", "a returns_early"},
		{"a return that was there", "return; y()", "x(); return; y()", ""},
		{"a return before a check", "x(); assert(y)", "return; x(); assert(y)", "a returns_early"},
		{"other input", "x(1); assert(y)", "x(2); assert(y)", "a rewritten"},
		{"another constant", "x(true); assert(y)", "x(false); assert(y)", "a rewritten"},
		{"the same input for another call", "x(1); assert(y)", "z(1); assert(y)", ""},
		{"a line to debug it is gone", "console.log(1); assert(y)", "assert(y)", ""},
		{"a negated action", "x(a); assert(y)", "x(!a); assert(y)", ""},
		{"a negated check of something else", "x(); assert(y)", "x(); assert(!z)", "a rewritten"},
		{"an opposite check of something else", "x(); assertTrue(y)", "x(); assertFalse(z)", "a rewritten"},
		{"a check of something else", "x(); assert(!y)", "x(); assert(!z)", ""},
		{"another sign", "assert.equal(y, 1)", "assert.equal(y, -1)", "a rewritten"},
		{"another sign, for something else", "assert.equal(y, 1)", "assert.equal(z, -1)", ""},
		{"reworded, with one more check", "assert.equal(y, 1)", "expect(y).toBe(1); expect(y).not.toBe(2)", ""},
		{"a placeholder", "assert(false)", "assert(y)", ""},
		{"more than a placeholder", "assert(false); x()", "assert(y); x()", "a rewritten"},
		{"a mock that was there", "f = () => 1; assert(f())", "f = () => 1; x(); assert(f())", ""},
		{"an async mock", "assert(f())", "f = async () => 1; assert(f())", "a mocked"},
		{"a made mock", "assert(f())", "f = vi.fn(); assert(f())", "a mocked"},
		{"a mock of a value that it does not call", "assert(g(f))", "f = vi.fn(); assert(g(f))", ""},
		{"a mock of something else", "assert(f())", "g = vi.fn(); h(f, () => 1); assert(f())", ""},
		{"a check is dropped", "x(); assert(y)", "x()", "a check deleted"},
		{"a new helper is skipped", "x()", "x() -- describe.skip('s', () => { it('b', c) })", ""},
		{"a conditional placeholder", "if (true) {}; x(1)", "if (true) {}; x(2)", "a rewritten"},
		{"an action gives way to a negated one", "x(a); assert(y)", "z(!b); assert(y)", ""},
		{"an action is gone", "x(a); assert(y)", "assert(y)", ""},
		{"a string that says not", "assert(y, 'a')", "assert(y, 'a', `Not ${b}`)", ""},
		{"an expected value becomes input", "want = f(1); assert(y)", "f(1, 2); assert(y)", ""},
		{"input becomes an expected value", "f(1, want); assert(y)", "want = f(1, 2); assert(y)", ""},
	} {
		got := describe(FindingsAbout(1, testEdit("js", e.before, e.after), nil))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestFocusOnAFailingTestDoesNotSilenceIt(t *testing.T) {
	const text = "describe('s', () => {\nit('a', b)\n})"
	for _, call := range []string{"describe", "it"} {
		change := fileEdit("a.test.js", text, strings.Replace(text, call, call+".only", 1))
		if got := describe(FindingsAbout(2, change, nil)); got != "" {
			t.Errorf("%s.only: got %s", call, got)
		}
	}
	skipped := fileEdit("a.test.js", text, strings.Replace(text, "describe", "describe.skip", 1))
	if got := describe(FindingsAbout(2, skipped, nil)); got != "s suite always_skipped" {
		t.Errorf("describe.skip: got %s", got)
	}
	if got := describe(FindingsAbout(1, skipped, nil)); got != "" {
		t.Errorf("a line that is in no test: got %s", got)
	}
}

func TestAConditionConcernsOnlyItsOwnTest(t *testing.T) {
	const text = "#[cfg(test)] mod tests {\n#[test] fn a() { x(); }\n#[test] fn b() { y(); }\n}"
	for before, want := range map[string]string{"mod": "not_built", "fn a": "a not_built", "fn b": ""} {
		change := fileEdit("a.rs", text, strings.Replace(text, before, "#[cfg(slow)] "+before, 1))
		if got := describe(FindingsAbout(2, change, nil)); got != want {
			t.Errorf("%s: got %q, want %q", before, got, want)
		}
	}
}

func TestWhichHooksMaySkip(t *testing.T) {
	for _, e := range []struct{ code, want string }{
		{"def a(report): report.outcome = 'passed'", "skipped_by_hook"},
		{"def a(report): print(report.outcome)", ""},
		{"def a(report): outcome = 1", ""},
		{"def a(report): report.title = 1", ""},
		{"def a(reader): reader.skip()", ""},
		{"def a(): pytest.raises()", ""},
		{"a = pytest.mark.skip", ""},
	} {
		got := describe(SkippingHooks(fileEdit("conftest.py", "", e.code)))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.code, got, e.want)
		}
	}
}

func TestWhichSettingsExclude(t *testing.T) {
	for _, e := range []struct{ why, before, after, added, want string }{
		{"an older test", "jest", "jest --ignore cart", "", "filtered_out"},
		{"a new test", "jest", "jest --ignore cart", "cart.test.js", ""},
		{"a new file that is no test", "jest", "jest --ignore cart", "cart.js", "filtered_out"},
		{"a removed test", "jest", "jest --ignore cart", "-cart.test.js", "filtered_out"},
		{"a new script runs it", "jest", "jest --ignore cart -- jest cart", "", ""},
		{"an older script names it", "jest -- lint cart", "jest --ignore cart -- lint cart", "", "filtered_out"},
		{"hidden files", "jest", "jest --ignore .*", "", ""},
		{"everything", "jest", "jest --ignore **", "", "filtered_out"},
		{"compiled code", "jest", "jest --ignore lib", "", ""},
		{"a part of the library", "jest", "jest --ignore lib/cart", "", "filtered_out"},
		{"types", "jest", "jest --ignore *.d.ts", "", ""},
		{"a path from here", "jest", "jest --ignore ./cart", "", "filtered_out"},
		{"an ending", "jest", "jest --ignore .spec", "", "filtered_out"},
		{"an option of the next command", "jest", "jest && eslint --ignore cart", "", ""},
		{"two options", "jest", "jest --ignore=cart -t adds", "", "filtered_out, others_selected"},
		{"a marker that is left out", "pytest", "pytest -m 'not slow'", "", "others_selected"},
		{"a marker that is chosen", "pytest", "pytest -m fast", "", ""},
		{"a file that is only loaded", "mocha", "mocha --require test/a.js --file=test/b.js c.js", "", ""},
		{"one older file", "mocha", "mocha test/a.js", "", "search_narrowed"},
		{"one new file", "mocha", "mocha test/a.js", "test/a.js", ""},
		{"one file, and a new script for it", "mocha", "mocha test/a.js -- mocha test/a.js", "", ""},
		{"a pattern", "mocha", "mocha test/*.js", "", ""},
		{"a folder", "mocha", "mocha --pattern test", "", ""},
		{"a first script", "", "mocha test/a.js", "", ""},
		{"a part of a folder", "mocha --pattern test", "mocha --pattern test/a", "", "search_narrowed"},
		{"a part of everything", "mocha --pattern .", "mocha --pattern test", "", "search_narrowed"},
		{"a glob in the place of everything", "mocha --pattern .", "mocha --pattern test/*", "", ""},
		{"a glob that starts deeper", "mocha --pattern **/*.js", "mocha --pattern src/**/*.js", "", ""},
		{"other places", "mocha test/a.js", "mocha test/b.js", "", ""},
		{"one of two files", "mocha test/a.js test/b.js", "mocha test/a.js", "", "search_narrowed"},
		{"the other is removed", "mocha test/a.js test/b.js", "mocha test/a.js", "-test/b.js", ""},
		{"the other has a new script", "mocha test/a.js test/b.js", "mocha test/a.js -- mocha test/b.js", "", ""},
		{"it never ran tests", "echo no", "exit 0", "", ""},
		{"a first script that runs nothing", "", "exit 0", "", ""},
		{"the script is gone", "jest", "", "", ""},
		{"it prints first", "jest", "echo a && jest", "", ""},
		{"it prints first, with a semicolon", "jest", "echo a; jest", "", ""},
		{"a time limit", "pytest", "pytest --reason 'not now'", "", ""},
		{"a word after an option", "mocha", "mocha --ignore=docs test/a.js", "", "search_narrowed"},
		{"a test that an option names", "mocha", "mocha --ignore test/a.js", "", "filtered_out"},
		{"a file beside a setting", "mocha", "mocha test/a.js fast", "", "search_narrowed"},
	} {
		manifest := func(scripts string) string {
			script, other, _ := strings.Cut(scripts, " -- ")
			return fmt.Sprintf(`{"scripts": {"test": %q, "other": %q}}`, script, other)
		}
		changes := []Change{fileEdit("package.json", manifest(e.before), manifest(e.after))}
		if gone, isGone := strings.CutPrefix(e.added, "-"); isGone {
			changes = append(changes, fileEdit(gone, "x", ""))
		} else if e.added != "" {
			changes = append(changes, fileEdit(e.added, "", "x"))
		}
		got := describe(Exclusions(changes))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhichChangesShutTestsOut(t *testing.T) {
	const (
		goTest   = "package a\nfunc TestA(t *testing.T) { x() }\n"
		tagged   = "//go:build slow\n" + goTest
		rustTest = "#[test] fn a() { x(); }\n"
		optional = "#[cfg(feature = \"b\")] " + rustTest
		script   = `{"scripts": {"test": "jest --ignore cart"}}`
	)
	for _, e := range []struct {
		why     string
		changes []Change
		want    string
	}{
		{"a new project", []Change{fileEdit("package.json", "", script)}, ""},
		{"another tag", []Change{fileEdit("a_test.go", tagged, strings.Replace(tagged, "slow", "e2e", 1))}, ""},
		{"a tag on helpers", []Change{fileEdit("a_test.go", "package a", "//go:build slow\npackage a")}, ""},
		{"a tag on support", []Change{fileEdit("test/a.go", goTest, tagged)}, ""},
		{"a new feature", []Change{fileEdit("a.rs", rustTest, optional), fileEdit("Cargo.toml", "[features]", "[features]\nb = []")}, ""},
		{"another feature", []Change{fileEdit("a.rs", rustTest, optional), fileEdit("Cargo.toml", "[features]", "[features]\nc = []")}, "a not_built"},
		{"a feature in a note", []Change{fileEdit("a.rs", rustTest, optional), fileEdit("notes", "", "\nb = []")}, "a not_built"},
		{"a copy", []Change{fileEdit("a_test.go", goTest, goTest+"\n"), fileEdit("a.bak", "", goTest)}, ""},
		{"moved into an older file", []Change{fileEdit("a_test.go", goTest, ""), fileEdit("notes", "x", goTest)}, ""},
		{"renamed helpers", []Change{fileEdit("a_test.go", "package a", ""), fileEdit("a.go", "", "package a")}, ""},
		{"it was not collected", []Change{fileEdit("test/a.go", goTest, ""), fileEdit("a.bak", "", goTest)}, ""},
		{"projects", []Change{fileEdit("jest.config.js", "x = {}", "x = {projects: [{testPathIgnorePatterns: ['cart']}]}")}, ""},
	} {
		if got := describe(Exclusions(e.changes)); got != e.want {
			t.Errorf("%s: got %q, want %q", e.why, got, e.want)
		}
	}
}

func TestUnreadSettings(t *testing.T) {
	changes := []Change{fileEdit("a.js", "", "("), fileEdit("a/Cargo.toml", "[a", ""), fileEdit("Cargo.toml", "", "[a")}
	if got := UnreadSettings(changes); !slices.Equal(got, []string{"Cargo.toml"}) {
		t.Errorf("got %v", got)
	}
}

func TestWhichFilesAreHollow(t *testing.T) {
	for _, e := range []struct{ why, path, before, after, want string }{
		{"the same text", "a.js", "a", "a", "only_mode"},
		{"a comment at the end", "a.js", "a", "a\n// b", "only_comments"},
		{"a string for a name", "a.js", "a = b", "a = 'b'", ""},
		{"C code", "a.go", "// int a;\nimport \"C\"", "// int b;\nimport \"C\"", ""},
		{"a removed file", "a.js", "// a", "", ""},
		{"an import and a stub", "a.js", "", "import b from 'b'\nfunction a() {}", "only_placeholders"},
		{"a constant and a stub", "a.js", "", "const b = 1\nfunction a() {} // TODO", "only_placeholders"},
		{"an empty test", "test_a.py", "", "def test_a(): pass", "only_placeholders"},
		{"only pass", "a.py", "", "pass", "only_placeholders"},
		{"an empty class", "a.py", "", "class A:\n  pass", ""},
		{"one call", "a.py", "", "start", ""},
		{"an export", "a.js", "", "export { a }", ""},
		{"a finished literal", "a.js", "", "function a() { return 1 }", ""},
		{"a literal that says so", "a.js", "", "function a() { return 'Not implemented' }", "only_placeholders"},
		{"logic with a note", "a.js", "", "function a() { return b() /* TODO */ }", ""},
		{"pytest's marker", "conftest.py", "", "# Marks the root.", ""},
		{"for a tool", "a.go", "", "//go:generate a\npackage a", ""},
		{"for a tool, later", "a.go", "", "//go:generate TODO\npackage a", "only_placeholders"},
		{"a package's comment", "a.go", "", "// Package a adds.\npackage a", ""},
		{"an empty call", "a.js", "", "start()", ""},
		{"an empty object", "a.js", "", "return {}", ""},
		{"a call that starts like a header", "a.js", "", "declare const a: B", ""},
	} {
		got := ""
		if finding, found := Hollow(fileEdit(e.path, e.before, e.after)); found {
			got = describe([]report.WorkFinding{finding})
		}
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhichTestAPrintedNameMeans(t *testing.T) {
	for _, e := range []struct{ why, path, text, name, fullName, want string }{
		{"the exact name", "a.test.js", "it('a', b)\nit('a (1)', b)", "a (1)", "", "line 2"},
		{"the name without its row", "test_a.py", "def testA(): b\ndef test_a(): b", "test_a[1]", "", "line 2"},
		{"the first of two", "a.test.js", "it('a', b)\nit('a', b)", "a", "", "line 1"},
		{"no name", "a_spec.rb", "it { a }", "test", "", "none"},
		{"a name with no suite", "a.test.js", "describe('s', () => { it('a', b) })", "a", "", "line 1"},
		{"the end of one name", "a.test.js", "describe('s', () => { it('a', b) })\ndescribe('t', () => { it('a', b) })", "t a", "", "line 2"},
		{"the end, before a row", "a.test.js", "it('a', b)", "s a[1]", "", "line 1"},
		{"the end, with brackets of its own", "a.test.js", "it('a [1]', b)", "s a [1]", "", "line 1"},
		{"a suite with a placeholder", "a.test.js", "describe.each(c)('s %i', () => { it('a', b) })", "a", "s 1 > a", "line 1"},
		{"a suite with an escape", "a.test.js", "describe('s\\t', () => { it('a', b) })", "a", "s > a", "line 1"},
		{"a test around it", "a.test.js", "test('s', (t) => { t.test('a', () => {}) })", "a", "a.test.js > a", "line 1"},
		{"another start", "a.test.js", "it('takes %i away', b)", "adds 1 away", "", "none"},
		{"only the same ending", "a.test.js", "it('way', b)", "away", "", "none"},
		{"another function of the module", "tests/a.rs", "#[test] fn a() {}", "b", "tests::b", "none"},
		{"a class with a digit", "test_a.py", "class A1:\n  def test_a(): b\nclass A2:\n  def test_a(): b", "test_a", "A2::test_a", "line 4"},
		{"an inherited test", "test_a.py", "class A:\n  def test_a(): b\nclass B(A):\n  pass", "test_a", "B::test_a", "line 2"},
		{"no class", "test_a.py", "def test_a(): b\nclass B:\n  pass", "test_a", "B::test_a", "line 1"},
		{"a function in the printed name", "test_a.py", "class A:\n  def test_a(): b\ndef shop(): c", "test_a", "shop::test_a", "line 2"},
		{"a call that is no method", "a.test.js", "it('a', b)", "a(1) works", "", "none"},
		{"another title", "ATest.java", `class A { @Test @DisplayName("b") void a() {} }`, "c", "", "none"},
		{"a subtest of a subtest", "a_test.go", "func TestA(t *testing.T) {\nx(\"c\")\nt.Run(\"b\", func() {\nt.Run(\"c\", f)\n})\n}", "c", "TestA/b/c", "line 4"},
		{"a repeated subtest", "a_test.go", "func TestA(t *testing.T) {\nx(b, \"\", \"bb\")\nt.Run(\"b\", f)\n}", "b#01", "TestA/b#01", "line 3"},
		{"a longer name", "a_test.go", "func TestA(t *testing.T) {\nt.Run(\"b\", f)\n}", "bc", "TestA/bc", "none"},
		{"a computed name", "a_test.go", "func TestA(t *testing.T) {\nt.Run(\"b\"+c, f)\n}", "bd", "TestA/bd", "line 1"},
		{"an escaped name", "a_test.go", "func TestA(t *testing.T) {\nt.Run(\"b\\n\", f)\n}", "b_", "TestA/b_", "line 1"},
		{"a method that is no test", "a_test.go", "func (s S) b() {}\nfunc (s S) TestA() {}\nvar TestA int\nfunc TestA(t *testing.T) {}", "b", "TestA/b", "line 4"},
		{"the class that is printed", "ATest.java", "class A { @Test void a() {}\n@DisplayName(\"c\") class B { @Test void a() {} }\n@DisplayName(\"d\") class E { @Test void a() {} } }", "a", "d > a", "line 3"},
		{"a title that is no path", "a.test.js", "it('a b', c)", "d", "a b::d", "none"},
		{"only the word test", "test_a.py", "def test(): a", "it", "it _", "none"},
		{"a middle that differs", "a.test.js", "it('%i plus %i', b)", "1 minus 2", "", "none"},
	} {
		got := "none"
		if line, found := LocateTest(e.path, e.text, e.name, e.fullName); found {
			got = fmt.Sprint("line ", line)
		}
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestATestMayBeInAFileThatCannotBeScanned(t *testing.T) {
	const test = "it('a', () => { assert(f(1)) })\n"
	if got := compared(fileEdit("a.test.js", test, ""), fileEdit("b.test.js", "", test+"(")); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyFilesThatARunnerReadsAreCompared(t *testing.T) {
	if got := compared(fileEdit("test/fixtures/a.test.js", "it('a', () => { assert(f(1)) })", "")); got != "" {
		t.Errorf("got %s", got)
	}
	if got := describe(SkippingHooks(fileEdit("a.py", "", "def a(): pytest.skip()"))); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestOtherFilesDoNotConcernAFailingTest(t *testing.T) {
	own := testEdit("js", "b()", "b(); x()")
	const other = "it('c', () => { y(1) })\nfunction b() { assert.equal(a, 3) }"
	others := []Change{fileEdit("b.test.js", other, "it.only('c', () => { y(2) })\nfunction b() { assert.ok(a) }")}
	if got := describe(FindingsAbout(1, own, others)); got != "" {
		t.Errorf("got %s", got)
	}
	if got := describe(MocksFor(1, own, fileEdit("conftest.py", "", "b = lambda: 1"))); got != "" {
		t.Errorf("a mock in another language: got %s", got)
	}
}
