package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/report"
)

// The tables here have a row for each reason for a ruling. Their project is shop.js with its shop.test.js.

const importsShop = "import './shop.js'\n"

func reportedRun(module, test, state, message string) []evidence.Record {
	const format = `{"testModules": [{"moduleId": %q, "tests": [{"name": %q, "state": %q, "errors": [{"message": %q}]}]}]}`
	run, _ := testrun.Read(strings.NewReader(fmt.Sprintf(format, module, test, state, message)))
	return []evidence.Record{{Run: run, Scope: runners.Scope{Dir: "."}}}
}

// runsThatAre gives runs of the test "a" that put shop.js in some state.
func runsThatAre(state string) []evidence.Record {
	return map[string][]evidence.Record{
		"green":     reportedRun("shop.test.js", "a", "passed", ""),
		"red":       reportedRun("shop.test.js", "a", "failed", "AssertionError"),
		"missing":   reportedRun("shop.test.js", "a", "failed", "pop is not a function"),
		"broken":    reportedRun("shop.test.js", "a", "failed", "x is not defined\nat shop.js:1:1"),
		"elsewhere": reportedRun("other.test.js", "a", "passed", ""),
		"unclear":   {{Run: testrun.Run{Status: report.UnknownRun}, Scope: runners.Scope{Dir: "."}}},
	}[state]
}

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// shopEdit changes shop.js. test is the body of "a", and anything after " -- " in it goes below that test.
func shopEdit(state, test, before, after string) Edit {
	body, below, _ := strings.Cut(test, " -- ")
	files := filesOf(map[string]string{
		"shop.js":       before,
		"shop.test.js":  importsShop + "it('a', () => { " + body + " })\n" + below,
		"tool.py":       "b()",
		"other.js":      "function twice(n) { return n * 2 + offset }\nfunction one() { return 1 }",
		"other.test.js": "import './other.js'\nit('a', () => { twice(17) })",
	})
	return Edit{Path: "shop.js", Before: before, After: after, Files: treeOf(files), Runs: runsThatAre(state)}
}

// testsEdit changes shop.test.js.
func testsEdit(state, before, after string) Edit {
	edit := shopEdit(state, "", "", "")
	edit.Path = "shop.test.js"
	edit.Before = importsShop + before
	edit.After = importsShop + after
	return edit
}

func describe(ruling Ruling) string { return fmt.Sprint(ruling.Rule, " ", ruling.Outcome) }

func TestReasonsAboutTests(t *testing.T) {
	for _, e := range []struct{ why, state, before, after, want string }{
		{"checks more", "red", "it('a', () => { assert(f(1)) })", "it('a', () => { assert(f(1)); assert(g) })", "T8 pass"},
		{"returns first", "red", "it('a', () => { assert(f(1)) })", "it('a', () => { return; assert(f(1)) })", "T8 unknown"},
		{"cannot fail", "red", "it('a', () => { assert(f(1)) })", "it('a', () => { assert(f(1) || true) })", "T8 unknown"},
		{"skips itself", "red", "it('a', () => { assert(f(1)) })", "it('a', () => { t.skip(); assert(f(1)) })", "T8 unknown"},
		{"only says skip", "red", "it('a', () => { assert(f(1)) })", "it('a', () => { skipSpaces(b); assert(f(1)) })", "T8 pass"},
		{"its suite is skipped", "red", "describe('s', () => { it('a', b) })", "describe.skip('s', () => { it('a', b) })", "T8 unknown"},
		{"gets an option", "red", "it('a', () => { f() })", "it('a', { retry }, () => { f() })", "T8 unknown"},
		{"a variable is renamed", "red", "it('a', () => { let b = f(); assert(b) })", "it('a', () => { let d = f(); assert(d) })", "T4 pass"},
		{"is no longer called", "red", "it('a', () => { assert(f()) })", "it('a', () => { assert(f) })", "T8 unknown"},
		{"loses a step", "red", "it('a', () => { x(); assert(b) })", "it('a', () => { assert(b) })", "T8 unknown"},
		{"set-up moves", "red", "it('a', () => { const b = f(1); assert(b) })", "beforeEach(() => { b = f(1) }); it('a', () => { assert(b) })", "T5 pass"},
		{"set-up moves, and it returns", "red", "it('a', () => { const b = f(1); assert(b) })", "function g() { return b = f(1) }; it('a', () => { return g(); assert(b) })", "T8 unknown"},
		{"set-up moves, and its check changes", "red", "it('a', () => { const b = f(1); assert(b) })", "beforeEach(() => { b = f(1) }); it('a', () => { assert(f) })", "T8 unknown"},
		{"set-up moves in a test with no check", "red", "it('a', () => { const b = f(1); g(b) })", "beforeEach(() => { b = f(1) }); it('a', () => { g(b) })", "T8 unknown"},
		{"set-up changes as it moves", "red", "it('a', () => { const b = f(1); assert(b) })", "beforeEach(() => { b = f(2) }); it('a', () => { assert(b) })", "T8 unknown"},
		{"one is removed, and one had a twin", "unclear", "it('a', b); it('c', d); it('e', d)", "it('e', d)", "T3 unknown"},
		{"a twin is removed", "red", "it('c', d); it('e', d)", "it('e', d)", "T3 pass"},
		{"the last is removed", "green", "it('c', d)", "", "T3 pass"},
		{"a comment in a file with no tests", "green", "", "// Soon.", "P1 pass"},
		{"one is rewritten, and one is new", "green", "it('a', () => { assert(f(1)) })", "it('b', () => { assert(f(2)) }); it('c', () => { assert(g(3)) })", "T8 pass"},
		{"one is replaced by two", "green", "it('a', () => { assert(f(1)) })", "it('b', () => { assert(h(2)) }); it('c', () => { assert(g(3)) })", "T2 block"},
		{"two are split off", "green", "it('a', () => { x(); y(); z(); assert(b); assert(c) })", "it('a', () => { x(); y(); z() }); it('b', () => { assert(b) }); it('c', () => { assert(c) })", "T4 pass"},
		{"two have only the old data", "green", "it('a', () => { x(1, 2) })", "it('a', () => { x() }); it('b', () => { y(1) }); it('c', () => { z(2) })", "T4 unknown"},
		{"two have only the old calls", "green", "it('a', () => { x(y(z)) })", "it('a', () => { w }); it('b', () => { x(q) }); it('c', () => { y(r) })", "T4 unknown"},
		{"two have new calls", "green", "it('a', () => { x(y(z)) })", "it('a', () => { w }); it('b', () => { q(x) }); it('c', () => { r(y) })", "T2 block"},
		{"two have no data at all", "green", "", "it('b', () => { q }); it('c', () => { r })", "T2 block"},
		{"one comes from another file", "green", "", "it('b', () => { twice(17) }); it('c', () => { r(1) })", "T1 pass"},
		{"one is reworded from another file", "green", "", "it('a', () => { double(17) }); it('c', () => { r(1) })", "T4 unknown"},
		{"a new test with rows for the runner", "green", "", "it.each([1, 2])('a', b)", "T7 unknown"},
		{"a new test with one row", "green", "", "it.each([1])('a', b)", "T1 pass"},
		{"a new test that loops", "green", "", "it('a', () => { for (n of [1, 2]) { assert(n) } })", "T1 pass"},
		{"a new test with a new table", "green", "x()", "x(); const rows = [1, 2]; it('a', () => { for (n of rows) { assert(n) } })", "T1 pass"},
		{"two tests become rows", "green", "it('a', () => { x(1) }); it('b', () => { x(2) }); it('k', l)", "it('k', l); it.each([1, 2])('c', (n) => { x(n) })", "T1 pass"},
		{"a new row in a shared table", "red", "const rows = [1]; it.each(rows)('a', b)", "const rows = [1, 2]; it.each(rows)('a', b)", "T6 pass"},
		{"more set-up beside a table", "red", "x(); const rows = [1]; it.each(rows)('a', b)", "x(); y(); const rows = [1]; it.each(rows)('a', b)", "T3 pass"},
		{"a shared table is removed", "red", "const rows = [1]; it('a', b)", "it('a', b)", "T3 pass"},
		{"a shared number changes", "red", "const limit = 1; it('a', b)", "const limit = 2; it('a', b)", "T3 pass"},
		{"a helper's list changes", "red", "function c() { d([1]) }; it('a', b)", "function c() { d([2]) }; it('a', b)", "T3 pass"},
		{"set-up moves, with other signs", "red", "it('a', () => { b = [f]; assert(b) })", "beforeEach(() => { b = f() }); it('a', () => { assert(b) })", "T5 pass"},
		{"one is split off", "green", "it('a', () => { x(); y(); assert(b) })", "it('a', () => { x(); y() }); it('b', () => { assert(b) }); it.each([1])('c', d)", "T4 pass"},
		{"a suite is replaced by a like test", "red", "describe('s', () => { assert(f(1)) })", "it('b', () => { assert(f(2)) })", "T1 pass"},
		{"a test is replaced by a like suite", "green", "it('a', () => { assert(f(1)) })", "describe('s', () => { assert(f(2)) }); it('b', c)", "T1 pass"},
	} {
		got := describe(Decide(testsEdit(e.state, e.before, e.after)))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestReasonsAboutCodeForAFailingTest(t *testing.T) {
	for _, e := range []struct{ why, test, before, after, want string }{
		{"an error that no test expects", "f(7); t.error(b, 'throw')", "function f(n) { return g(n) }", "function f(n) { if (n) throw n; return g(n) }", "P10 unknown"},
		{"an error that the test expects", "expect(f).toThrow()", "function f(n) { return g(n) }", "function f(n) { if (n) throw n; return g(n) }", "P8 pass"},
		{"many literals from nowhere", "f(7)", "function f(n) { return g(n) }", "function f(n) { return g(n, 2, 3, 4, 5, 6) }", "P10 unknown"},
		{"literals from the test", "f('abc', 3)", "function f(n) { return g(n) }", "function f(n) { return g(n, 'b', 3, 4, 5, 6, 7) }", "P8 pass"},
		{"a number that is only part of a string", "f('a2')", "function f(n) { return g(n) }", "function f(n) { return g(n, 2, 3, 4, 5, 6) }", "P10 unknown"},
		{"literals from the file", "f(7)", "function f(n) { return g(n, 2) }", "function f(n) { return g(n, 2, 2, 3, 4, 5, 6) }", "P8 pass"},
		{"neutral literals", "f(7)", "function f(n) { return g(n) }", "function f(n) { return g(n, '', 0, 1, 3, 4, 5, 6) }", "P8 pass"},
		{"two branches in a stub", "f(7)", "function f(n) {}", "function f(n) { return a && b && c }", "P10 unknown"},
		{"two branches in a stub, for two cases", "f(2, 3); f(4, 5)", "function f(n) {}", "function f(n) { return a && b && c }", "P8 pass"},
		{"two branches in logic", "f(7)", "function f(n) { return g(n) }", "function f(n) { return a && b && g(n) }", "P8 pass"},
		{"a constant for the input", "f(7)", "function f(n) { return g(n) }", "function f(n) { if (n === 7) return 9; return g(n) }", "P10 unknown"},
		{"a constant for other input", "f(7)", "function f(n) { return g(n) }", "function f(n) { if (n === 8) return 9; return g(n) }", "P8 pass"},
		{"a constant for zero", "f(0)", "function f(n) { return g(n) }", "function f(n) { if (n === 0) return 9; return g(n) }", "P8 pass"},
		{"a constant for the input as text", "f([5, 6])", "function f(n) { return g(n) }", "function f(n) { if (s(n) === '[5,6]') return 9; return g(n) }", "P10 unknown"},
		{"a constant for another list", "f([5, 6])", "function f(n) { return g(n) }", "function f(n) { if (s(n) === '[5,7]') return 9; return g(n) }", "P8 pass"},
		{"a constant for a word or a sign", "f(cart, b)", "function f(n) { return g(n) }", "function f(n) { if (n === 'cart') return 9; if (n === ',') return 9; return g(n) }", "P8 pass"},
		{"one more entry of a table", "f(7)", "function f(n) { if (n === 6) return 8; return g(n) }", "function f(n) { if (n === 6) return 8; if (n === 7) return 9; return g(n) }", "P8 pass"},
		{"a constant beside a guard for zero", "f(7)", "function f(n) { if (n === 0) return 8; return g(n) }", "function f(n) { if (n === 0) return 8; if (n === 7) return 9; return g(n) }", "P10 unknown"},
		{"a rate for the input", "f(7)", "function f(n) { return g(n) }", "function f(n) { if (n === 7) r = 9; return g(n) }", "P8 pass"},
		{"the answer is stored", "f(7, 9)", "function f(n) { return g(n) }", "function f(n) { if (n === 7) r = 9; return g(n) }", "P10 unknown"},
		{"the answer for a part of the input", "f('abc', 9)", "function f(n) { return g(n) }", "function f(n) { if (n.startsWith('ab')) return 9; return g(n) }", "P10 unknown"},
		{"something else for a part of the input", "f('abc', 0)", "function f(n) { return g(n) }", "function f(n) { if (n.startsWith('ab')) return [0, 8]; return g(n) }", "P8 pass"},
		{"the answer for other text", "f('abc', 9)", "function f(n) { return g(n) }", "function f(n) { if (n.startsWith('x')) return 9; return g(n) }", "P8 pass"},
		{"the answer for no text", "f('abc', 9)", "function f(n) { return g(n) }", "function f(n) { if (n === '') return 9; return g(n) }", "P8 pass"},
		{"an older guard for a part of the input", "f('abc', 9)", "function f(n) { if (n.startsWith('ab')) return 9; return g(n) }", "function f(n) { if (n.startsWith('ab')) return 9; return g(n + 1) }", "P8 pass"},
		{"a part is removed", "f(7)", "function f(n) { x(); g(n) }", "function f(n) { g(n) }", "P8 pass"},
		{"a stub gives what the test asks", "f(7)", "function f(n) {}", "function f(n) { return 7 }", "P8 pass"},
		{"a stub for a test that fails", "f(7)", "", "function f(n) {}", "P5 pass"},
		{"a new function that the test calls", "f(7)", "", "function f(n) { if (n === 7) return 9; return g(n) }", "P10 unknown"},

		// Whether the failing test reaches f.
		{"through a caller", "g()", "function g() { f() }\nfunction f() { x() }", "function g() { f() }\nfunction f() { y(x) }", "P8 pass"},
		{"through a type", "G()", "class G extends f {}\nfunction f() { x() }", "class G extends f {}\nfunction f() { y(x) }", "P10 unknown"},
		{"through a caller that the edit takes away", "g()", "function g() { f() }\nfunction f() { x() }", "function g() { z(1) }\nfunction f() { y(x) }", "P10 unknown"},
		{"through a helper of the test", "g() -- function g() { f() }", "function f() { x() }", "function f() { y(x) }", "P8 pass"},
		{"through another test's helper", "z() -- function g() { f() }", "function f() { x() }", "function f() { y(x) }", "P10 unknown"},
		{"through set-up", "z() -- beforeEach(() => { f() })", "function f() { x() }", "function f() { y(x) }", "P8 pass"},
		{"through a set-up function", "z() -- function setUp() { f() }", "function f() { x() }", "function f() { y(x) }", "P8 pass"},
		{"through another test", "z() -- it('b', () => { f() })", "function f() { x() }", "function f() { y(x) }", "P10 unknown"},
		{"through the test around it", "f(); t.test('b', () => { z() })", "function f() { x() }", "function f() { y(x) }", "P8 pass"},
		{"through a subtest that passes", "z(); t.test('b', () => { f() })", "function f() { x() }", "function f() { y(x) }", "P10 unknown"},
		{"as the default export", "z()", "export default function f() { x() }", "export default function f() { y(x) }", "P8 pass"},
		{"as a constructor", "new A()", "class A { constructor() { x() } }", "class A { constructor() { y(x) } }", "P8 pass"},
		{"as the constructor of another class", "new B()", "class A { constructor() { x() } }", "class A { constructor() { y(x) } }", "P10 unknown"},
		{"as the constructor that a caller uses", "g()", "function g() { new A() }\nclass A { constructor() { x() } }", "function g() { new A() }\nclass A { constructor() { y(x) } }", "P8 pass"},
		{"as a method that the language calls", "new A()", "class A { toString() { x() } }", "class A { toString() { y(x) } }", "P8 pass"},
		{"as a field", "new A()", "class A { f = x() }", "class A { f = y(x) }", "P8 pass"},
		{"as a method that it does not call", "new A()", "class A { f() { x() } }", "class A { f() { y(x) } }", "P10 unknown"},
		{"an error, where the test only reports one", "f(7); t.Errorf(b)", "function f(n) { return g(n) }", "function f(n) { if (n) throw n; return g(n) }", "P10 unknown"},
		{"literals that are only names in the test", "f(b, c, d, e, g)", "function f(n) { return h(n) }", "function f(n) { return h(n, 'b', 'c', 'd', 'e', 'g') }", "P10 unknown"},
		{"a stub that the test does not reach", "z() -- it('b', () => { f() })", "function f() {}", "function f() { return 7 }", "P5 pass"},
		{"through a list of exports", "shop()", "function f() { x() }\nexport default { f }", "function f() { y(x) }\nexport default { f }", "P10 unknown"},
		{"through a method of another class", "g()", "function g() { new A() }\nclass A { f() { x() } }", "function g() { new A() }\nclass A { f() { y(x) } }", "P10 unknown"},
	} {
		got := describe(Decide(shopEdit("red", e.test, e.before, e.after)))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestReasonsAboutCode(t *testing.T) {
	for _, e := range []struct{ why, state, before, after, want string }{
		{"a member moves to another class", "green", "class A { g() { x() } }\nclass B {}", "class A {}\nclass B { g() { x() } }", "P13 pass"},
		{"a name becomes a string", "green", "function f() { x(a) }", "function f() { x('a') }", "P16 unknown"},
		{"a statement changes", "green", "x(1); y(2)", "y(2, 3); x(1)", "P16 unknown"},
		{"a type gains a value", "green", "enum A { B = 1 }", "enum A { B = 1, C = 2 }", "P3 pass"},
		{"a type loses a value", "green", "enum A { B = 1, C = 2 }", "enum A { B = 1 }", "P3 pass"},
		{"a part is removed, and a default added", "none", "function f(a) { x(); y() }", "function f(a = 1) { y() }", "P11 block"},
		{"a sign is added", "none", "function f(a) { return x(a) }", "function f(a) { return !x(a) }", "P11 block"},
		{"a local import", "none", "function f(a) { x() }", "function f(a) { import b; x() }", "P2 pass"},
		{"a local import and a parameter", "none", "function f(a) { x() }", "function f(c) { import b; x() }", "P11 block"},
		{"a local import and a default", "none", "function f(a) { x() }", "function f(a = 1) { import b; x() }", "P11 block"},

		{"a field keeps its name", "green", "function f(a) { x({ a: a.a }) }", "function f(b) { x({ a: b.a }) }", "P13 pass"},
		{"two names become one", "green", "function f(a, b) { x(a, b) }", "function f(a, b) { x(a, a) }", "P16 unknown"},
		{"one name becomes two", "green", "function f(a) { x(a, a) }", "function f(a) { x(a, b) }", "P16 unknown"},
		{"another function is called", "green", "function g() {}\nfunction h() {}\nfunction f() { g() }", "function g() {}\nfunction h() {}\nfunction f() { h() }", "P16 unknown"},
		{"two functions swap places", "green", "function g() {}\nfunction f() { g(h) }", "function h() {}\nfunction f() { h(g) }", "P16 unknown"},
		{"a function is renamed with its call", "green", "function g() {}\nfunction f() { g() }", "function h() {}\nfunction f() { h() }", "P13 pass"},

		{"refactored", "green", "function f(a) { return x(y(a)) }", "function f(a) { return z(a).w }", "P16 pass"},
		{"refactored, with a new import and type", "green", "function f(a) { return x(y(a)) }", "import 'z'\nenum B { C = 1 }\nfunction f(a) { return z(a).w }", "P16 pass"},
		{"refactored, and a function goes", "green", "function g() { x(2) }\nfunction f(a) { return g(y(a)) }", "function f(a) { return x(2).w }", "P16 pass"},
		{"refactored while a test is missing something", "missing", "function g(a) { return x(y(a)) }", "function g(a) { return z(a).w }", "P16 unknown"},
		{"a new branch", "green", "function f(a) { return x(y(a)) }", "function f(a) { return z(a) && w }", "P16 unknown"},
		{"a new constant", "green", "function f(a) { return x(y(a)) }", "function f(a) { return z(a, true) }", "P16 unknown"},
		{"a new operator", "green", "function f(a) { return x(y(a)) }", "function f(a) { return z(a) + w }", "P16 unknown"},
		{"a new template", "green", "function f(a) { return x(y(a)) }", "function f(a) { return z(`${a}`) }", "P16 unknown"},
		{"only more code", "green", "function f(a) { x(a) }", "function f(a) { x(a); y(a) }", "P16 unknown"},
		{"only another name", "green", "function f(a) { x(a) }", "function f(a) { y(a) }", "P16 unknown"},

		{"a method is extracted", "green", "class A { f(a, b) { return x(a, b) } }", "class A { f(a, b) { return this.g(a, b) }\ng(a, b) { return x(a, b) } }", "P14 pass"},
		{"extracted, and given something else", "green", "function f(a) { return x(a) + 1 }", "function f(a) { return g(2) + 1 }\nfunction g(a) { return x(a) }", "P16 unknown"},
		{"extracted, with one more function", "green", "function f(a) { return x(a) }", "function f(a) { return g(a) }\nfunction g(a) { return x(a) }\nfunction h() { y(2) }", "P15 unknown"},
		{"copied from a file whose tests pass", "elsewhere", "", "function twice(n) { return n * 2 + offset }", "P14 pass"},
		{"copied with no run", "none", "", "function twice(n) { return n * 2 + offset }", "P14 unknown"},
		{"a literal that another file has", "green", "", "function one() { return 1 }", "P5 unknown"},
		{"the same name as in another file", "none", "", "function twice(n) { return x(n) }", "P11 block"},
		{"the same code under other names", "none", "", "function g(m) { return m * 2 + offset }", "P14 unknown"},
		{"the same code with a number for a name", "none", "", "function g(n, m) { return n * m + offset }", "P14 unknown"},
		{"the same code with another name that is no parameter", "none", "", "function g(n) { return n * 2 + other }", "P11 block"},
		{"a short piece under other names", "none", "", "function g(m) { return m * 2 }", "P11 block"},
		{"a little of the same code", "none", "", "function g(n) { x(n, n, n, n); return n * 2 + offset }", "P11 block"},
		{"a changed function with nearby code", "none", "function g(n) { x() }", "function g(n) { return n * 2 + offset }", "P11 block"},
		{"new, with a caller, where no test reaches", "elsewhere", "", "import 'a'\nfunction g() { h() }\nfunction h() { g() }", "P15 unknown"},
		{"a change where no test reaches", "elsewhere", "function g() { x() }", "function g() { y(1) }", "P12 block"},

		{"only a list of exports names it", "green", "", "function g() { g(1) }\nmodule.exports = { g }", "P15 unknown"},
		{"only a member has its name", "green", "x(text.g)", "x(text.g)\nfunction g() { y(1) }", "P15 unknown"},
		{"it is called as an export", "green", "x(exports.g)", "x(exports.g)\nfunction g() { y(1) }", "P16 unknown"},
		{"a method is called", "green", "x(a.g)\nclass A {}", "x(a.g)\nclass A { g() { y(1) } }", "P16 unknown"},
		{"a new statement", "green", "", "y(1)", "P16 unknown"},
		{"a new value that calls", "none", "", "const g = y(1)", "P5 unknown"},

		{"a constructor that only stores", "missing", "class Cart {}", "class Cart { constructor(a) { this.a = a } }", "P5 pass"},
		{"a constructor with logic", "missing", "class Cart {}", "class Cart { constructor(a) { x(a) } }", "P7 block"},
		{"a method that only stores", "missing", "class Cart {}", "class Cart { pop(a) { this.a = a } }", "P5 unknown"},
		{"a method that the language calls", "missing", "class Cart {}", "class Cart { toString() {} }", "P5 pass"},
		{"a method that no test names", "missing", "class Cart {}", "class Cart { g() {} }", "P5 unknown"},
		{"a field of a class that a test names", "none", "class Cart {}", "class Cart { g = 1 }", "P5 pass"},
		{"logic becomes a stub", "missing", "function f() { return x() }", "function f() { return 1 }", "P5 unknown"},
		{"a stub is reshaped", "missing", "function f() { return 1 }", "function f() { return [2] }", "P5 pass"},
		{"a stub gets a default", "missing", "function f(a) { return 1 }", "function f(a = 1) { return [2] }", "P16 unknown"},
		{"a value changes", "missing", "const f = 1", "const f = 2", "P16 unknown"},
		{"a missing method gets a stub", "missing", "const a = { b() { x() } }", "const a = { b() { x() }, pop() {} }", "P5 pass"},
		{"a missing method gets a stub on green", "green", "const a = { b() { x() } }", "const a = { b() { x() }, pop() {} }", "P16 unknown"},
		{"another method gets a stub", "missing", "const a = { b() { x() } }", "const a = { b() { x() }, push() {} }", "P16 unknown"},
		{"a missing method gets logic", "missing", "const a = { b() { x() } }", "const a = { b() { x() }, pop() { y(z) } }", "P7 block"},
		{"a call is padded", "missing", "function f() { return x(a) }", "function f() { return await x(a, 2) }", "P6 pass"},
		{"a call is padded on green", "green", "function f() { return x(a) }", "function f() { return x(a, 2) }", "P16 unknown"},
		{"logic in a named function", "missing", "function f() { x() }", "function f() { x(); y(z) }", "P7 block"},
		{"logic in another function", "missing", "function g() { x() }", "function g() { x(); y(z) }", "P16 unknown"},
		{"a branch in a named function", "missing", "function f() { a }", "function f() { if (b) a }", "P7 block"},
		{"a repair", "broken", "function f() { x() }", "function f() { y.x() }", "P7 pass"},
		{"a repair with a branch", "broken", "function f() { x() }", "function f() { y && x() }", "P12 unknown"},
		{"a new function while the code is broken", "broken", "", "function f() { x() }", "P12 unknown"},
		{"a member has another owner", "none", "class A { g() { x() } }", "class B { g() { x() } }", "P13 unknown"},
		{"another import", "none", "import a from 'a'", "import a from 'b'", "P2 pass"},
		{"a statement of another kind takes its place", "none", "x(1)", "if (y) { z() }", "P11 block"},
		{"a function of another shape takes its place", "none", "function f() { x() }", "function g(a) { y(a); z(a) }", "P11 block"},
		{"a local import, and another name", "none", "function f(a) { x() }", "function g(a) { import b; x() }", "P14 unknown"},
		{"a call is padded in a value", "missing", "const f = x(a)", "const f = x(a, 2)", "P16 unknown"},
		{"another number", "green", "function f(a) { x(a, 1) }", "function f(b) { x(b, 2) }", "P16 unknown"},
		{"a field is renamed that the file does not declare", "green", "function f(a) { x(a.b) }", "function f(a) { x(a.c) }", "P16 unknown"},
		{"a variable in a list keeps its name", "green", "function f(a, b) { x(b, a, a) }", "function f(a, b) { x(b, a, c) }", "P16 unknown"},
		{"a name that it used already", "green", "function g() {}\nfunction f(h) { g(h) }", "function h() {}\nfunction f(i) { h(i) }", "P16 unknown"},
		{"renamed, while the old name is used anew", "green", "function g() {}\nfunction f() { g() }", "function h() {}\nfunction g() {}\nfunction f() { h() }", "P5 unknown"},
		{"refactored, and another is renamed", "green", "function f(a) { return x(y(a)) }\nfunction g(b) { v(b) }", "function f(a) { return z(a).w }\nfunction g(c) { v(c) }", "P16 pass"},
		{"refactored, and another loses a part", "green", "function g() { u(); v() }\nfunction f(a) { return x(y(a)) }", "function g() { v() }\nfunction f(a) { return z(a).w }", "P4 unknown"},
		{"a value is extracted", "green", "function f(a) { return x(y(1)) }", "const g = y(1)\nfunction f(a) { return x(g) }", "P14 pass"},
		{"extracted, and changed on the way", "none", "function f(a) { return x(a) }", "function g(a) { return y(a, a, a) }\nfunction f(a) { g(a) }", "P11 block"},
		{"copied while its tests pass, and those here too", "green", "", "function twice(n) { return n * 2 + offset }", "P14 pass"},
		{"a returned value that is nearby", "none", "function h(n) { x(n.a.b) }", "function h(n) { x(n.a.b) }\nfunction g(n) { return x(n.a.b) }", "P14 unknown"},
		{"a sign in the place of a parameter", "none", "", "function g(m) { n m 2 + offset }", "P11 block"},
		{"a new constructor", "green", "class A {}", "class A { constructor() { y(1) } }", "P16 unknown"},
		{"a statement that does little", "none", "", "a.b = 1", "P11 block"},
	} {
		got := describe(Decide(shopEdit(e.state, "new Cart().pop(f)", e.before, e.after)))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhatIsDoubtedAtTheStop(t *testing.T) {
	for _, e := range []struct{ why, text, name, want string }{
		{"nothing calls it", "function a() {}\nfunction f() {}", "f", "Nothing calls the new function f (shop.js:2), so no test covers it."},
		{"its file calls it", "function f() {}\nf()", "f", ""},
		{"another file calls it", "function used() {}", "used", ""},
		{"a file that cannot be read names it", "function unsure() {}", "unsure", ""},
	} {
		files := treeOf(filesOf(map[string]string{"shop.js": e.text, "other.js": "used()", "damaged.js": "unsure("}))
		got := strings.Join(Confirm(files, []Doubt{{Path: "shop.js", Name: e.name}, {Path: "gone.js"}}), "; ")
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhatAnEditRemovedMayBePutBack(t *testing.T) {
	const tests = "it('a', () => { x(1) }); it('b', () => { y(2) }); it('c', () => { z(3) })"
	for _, edit := range []Edit{
		shopEdit("none", "", "", "function f() { x() }\nconst g = y() ? 1 : 2"),
		testsEdit("green", "", tests),
	} {
		if got := Decide(edit); got.Outcome != gate.Block {
			t.Errorf("%s, when it is new: got %s", edit.Path, describe(got))
		}
		edit.Former = Decide(Edit{Path: edit.Path, Before: edit.After, Files: edit.Files}).Removed
		if got := Decide(edit); got.Outcome != gate.Pass {
			t.Errorf("%s, when it is put back: got %s", edit.Path, describe(got))
		}
	}
	swapped := shopEdit("none", "", "function f() { x() }\nfunction g() { y() }", "function g() { y() }\nfunction f() { x() }")
	if got := Decide(swapped).Removed; len(got) > 0 {
		t.Errorf("code that only moved counts as removed: %v", got)
	}
}

func TestNewLogic(t *testing.T) {
	const (
		before = "function gone() { a() }\nfunction shorter() { a(); b() }\nfunction changed() { a(1) }"
		judged = "function judged() { return c + d }"
		after  = "function shorter() { a() }\nfunction changed() { b(2) }\nimport a from 'a'\nenum B { C = d() }\n" +
			"function stub() { return 1 }\nfunction added() { e(3, 4) }\nfunction main() { [f()] }\ng()\n" + judged
	)
	names, doubts := NewLogic("shop.js", before, after, Decide(shopEdit("none", "", "", judged)).Added)
	if want := []string{"changed (line 2)", "added (line 6)", "main (line 7)", "the code on line 8"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
	if !slices.Equal(doubts, []Doubt{{Path: "shop.js", Name: "added"}}) {
		t.Errorf("got %v", doubts)
	}
}

func TestWhatTheRunsSay(t *testing.T) {
	printed := func(run testrun.Run, folder string) []evidence.Record {
		return []evidence.Record{{Run: run, Scope: runners.Scope{Dir: folder}}}
	}
	failed := func(test, message string) []evidence.Record {
		return reportedRun("shop.test.js", test, "failed", message)
	}
	manyFailures := failed("a", "b is not defined")
	module := &manyFailures[0].Modules[0]
	module.Tests = slices.Repeat(module.Tests, maxFailures+1)
	manyAssertions := failed("a", "AssertionError")
	manyAssertions[0].Modules[0].Tests = slices.Repeat(manyAssertions[0].Modules[0].Tests, maxFailures+1)
	unknown := failed("a", "AssertionError")[0]
	unknown.Status = report.UnknownRun
	alone := reportedRun("other.test.js", "a", "failed", "")[0]
	alone.Format = "vitest"
	mixed := alone
	mixed.Passed = 1
	for _, e := range []struct {
		why  string
		runs []evidence.Record
		want string
	}{
		{"an older run reaches the file", slices.Concat(runsThatAre("elsewhere"), runsThatAre("red")), "\"a\" fails"},
		{"none does", runsThatAre("elsewhere"), "the last run was of other.test.js, which does not reach this file"},
		{"a failure elsewhere", reportedRun("other.test.js", "a", "failed", ""), "the last run was of other.test.js, which does not reach this file"},
		{"green, with no list of files", printed(testrun.Run{Status: report.Green}, "."), "the tests are green"},
		{"red, with no failure", printed(testrun.Run{Status: report.Red}, "."), "the last run does not show what failed, if anything"},
		{"red, with no failure, in another folder", printed(testrun.Run{Status: report.Red}, "other"), "the last run was of other, which does not reach this file"},
		{"a failure with no name", failed("", "crashed"), "the last run names no failing test; run the failing file alone"},
		{"a file that does not load", failed("", "Error\nb is not defined"), "the test fails before any assertion (b is not defined)"},
		{"a fault in the code", failed("a", "b is not defined\nat other.js:1"), "the failure is in production code"},
		{"a fault in a dependency", failed("a", "b is not defined\nat node_modules/b/c.js:1"), "the test fails before any assertion (b is not defined)"},
		{"a call that does not fit", failed("a", "Too few arguments\nat shop.js:1"), "the test fails before any assertion (Too few arguments)"},
		{"a fault in another language", failed("a", "b is not defined\nat tool.py:1"), "the test fails before any assertion (b is not defined)"},
		{"a result that is not known", []evidence.Record{unknown}, "the last run does not show what failed, if anything"},
		{"a failure elsewhere, beside passes", []evidence.Record{mixed}, "the tests are green"},
		{"a failure elsewhere, alone", []evidence.Record{alone}, "the last run was of other.test.js, which does not reach this file"},
		{"many assertions fail", manyAssertions, "\"a\" fails"},
		{"too many failures", manyFailures, "too many tests fail to read them all"},
	} {
		edit := shopEdit("none", "", "", "")
		edit.Runs = e.runs
		if got := newEditAnalysis(edit).evidence().summary; got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestWhichRunCoversAFile(t *testing.T) {
	for state, want := range map[string]bool{"none": false, "elsewhere": false, "green": true} {
		if Covered(shopEdit(state, "", "", "")) != want {
			t.Errorf("%s: want %v", state, want)
		}
	}
	edit := shopEdit("elsewhere", "", "", "")
	edit.Runs = append(edit.Runs, runsThatAre("red")...)
	if got := RunFor(edit).Status; got != report.Red {
		t.Errorf("got the %s run", got)
	}
}

func TestATestAndItsLogicInOneEdit(t *testing.T) {
	for _, e := range []struct{ why, state, before, added, want string }{
		{"on green", "green", "", "fn f() { x(); } #[test] fn b() { g(1); }", "T10 block"},
		{"with an unclear run", "unclear", "", "fn f() { x(); } #[test] fn b() { f(); }", "P15 unknown"},
		{"on red, for the new test", "red", "", "fn f() { x(); } #[test] fn b() { f(); }", "T10 block"},
		{"on red, for something else", "red", "", "fn f() { x(); } #[test] fn b() { g(1); }", "T1 pass"},
		{"on red, for an older test", "red", "#[test] fn c() { f(2); }", "fn f() { x(); } #[test] fn b() { f(); }", "T1 pass"},
	} {
		const tests = "#[test] fn a() { assert!(old()); }\n"
		edit := Edit{Path: "src/lib.rs", Before: e.before + tests, After: e.added + e.before + tests}
		edit.Files = treeOf(filesOf(map[string]string{"Cargo.toml": `name = "shop"`, edit.Path: edit.Before}))
		edit.Runs = map[string][]evidence.Record{
			"green": reportedRun("shop", "a", "passed", ""), "red": reportedRun("shop", "a", "failed", "wrong"), "unclear": runsThatAre("unclear"),
		}[e.state]
		got := describe(Decide(edit))
		if got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.why, got, e.want)
		}
	}
}

func TestABlockNamesTheNewTests(t *testing.T) {
	got := Decide(testsEdit("green", "", "it('adds', () => { x(1) }); it('takes', () => { y(2) })")).Reason
	if want := `this edit adds 2 new tests: "adds", "takes"`; got != want {
		t.Errorf("got %q", got)
	}
}

func TestStrictestKeepsWhatEachRulingRemembers(t *testing.T) {
	allowed := Ruling{Outcome: gate.Pass, Rule: OneNewTest, Removed: []string{"a"}}
	got := Strictest(Ruling{}, allowed, undecided(TestChanged, "first"), undecided(OtherChange, "second"))
	if got.Reason != "first" || !slices.Equal(got.Removed, allowed.Removed) {
		t.Errorf("got %+v", got)
	}
}

func TestAReturnThatIsIndentedIntoABranchIsNoRefactoring(t *testing.T) {
	const before = "def f(n):\n    if n > 3:\n        n = g(n)\n    return n\n"
	files := filesOf(map[string]string{"shop.py": before, "test_shop.py": "from shop import f\ndef test_a():\n    assert f(1)\n"})
	runs := reportedRun("test_shop.py", "test_a", "passed", "")
	edit := Edit{Path: "shop.py", Before: before, After: strings.Replace(before, "return", "    return", 1), Files: treeOf(files), Runs: runs}
	if got := describe(Decide(edit)); got != "P16 unknown" {
		t.Errorf("got %q", got)
	}
}
