package source

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindTests(t *testing.T) {
	// want has each test's name, and the number of its rows.
	for _, test := range []struct{ file, text, want string }{
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {}\nfunc Testing(t *testing.T) {}", "TestA:0"},
		{"a_test.go", "package a\nfunc TestMain(m *testing.M) {}\nfunc BenchmarkA(b *testing.B) {}", ""},
		{"a_test.go", `package a; func TestA(t *testing.T) { t.Run("b", func(t *testing.T) {}) }`, "b:0"},
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {\nfor _, n := range []int{1, 2} { t.Run(n, f) }\n}", "TestA:2"},
		{"a.go", "package a\nfunc TestA(t *testing.T) {}", ""},
		{"a.test.js", `describe("a", () => { it("b", () => {}); test.only("c", () => d()) })`, "b:0 c:0"},
		{"a.test.js", `it.each([1, 2, 3])("a", n => {})`, "a:3"},
		{"a.test.js", "it.each`\nn\n${1}\n${2}\n`('a', () => {})", "a:2"},
		{"a.test.js", `test.beforeEach(() => {}); pattern.test("a"); Deno.test("b", () => {})`, "b:0"},
		{"test_a.py", "@fixture\ndef test_a(): pass\nclass FakeB:\n  def test_b(self): pass", ""},
		{"test_a.py", "@mark.parametrize('n', [1, 2], ids=['a', 'b'])\ndef test_a(n): pass", "test_a:2"},
		{"test_a.py", "def test_a():\n  for n in [1, 2]:\n    add(n)\n  assert total()", "test_a:0"},
		{"a.rs", "#[cfg(test)] mod tests { fn a() {} #[test] fn b() {} #[rstest] #[case(1)] #[case(2)] fn c() {} }", "b:0 c:2"},
		{"a_spec.rb", "describe A do\n  it 'b' do\n  end\n  it('c') { d }\nend", "b:0 c:0"},
		{"a_test.rb", "class A\n  def test_b\n    [1, 2].each { |n| assert n }\n  end\nend", "test_b:2"},
		{"ATest.php", "<?php class A { function testB() {} /** @test */ function c() {} #[Test] function d() {} }", "testB:0 c:0 d:0"},
		{"ATest.php", "<?php it('a', function () {}); class B { private function testC() {} }", "a:0"},
	} {
		f := mustParse(t, test.file, test.text)
		var found []string
		for _, d := range f.Decls {
			if d.Role == Test {
				found = append(found, fmt.Sprintf("%s:%d", d.Name, f.CountRows(d)))
			}
		}
		got := strings.Join(found, " ")
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.file, test.text, got, test.want)
		}
	}
}
