package source

import (
	"fmt"
	"slices"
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
		{"ATest.java", "class ATest { @Test void a() {} @BeforeEach void b() {} @Nested class C { @org.junit.Test(timeout = 1) public void d() {} } }", "a:0 d:0"},
		{"ATest.java", `class ATest { @ParameterizedTest @CsvSource(value = {"1;2", "3;4"}, delimiter = ';') void a(int b) {} }`, "a:2"},
		{"ATest.java", "class ATest { @ParameterizedTest @CsvSource(textBlock = \"\"\"\n# n\n1\n2\n3\n\"\"\") void a(int b) {} }", "a:3"},
		{"ATest.java", "class ATest extends TestCase { public void testA() { for (int n : List.of(1, 2)) { assertTrue(f(n)); } } }", "testA:2"},
		{"test_a.py", "@then('it is paid')\ndef test_paid(): pass\n@given(integers())\ndef test_b(n): pass", "test_b:0"},
		{"ATest.php", "<?php it('a', function () {}); class B { private function testC() {} }", "a:0"},
	} {
		f := mustParse(t, test.file, test.text)
		var found []string
		for _, test := range f.Tests() {
			rows := slices.DeleteFunc(test.Steps, func(step Step) bool { return step.Kind != Row })
			found = append(found, fmt.Sprintf("%s:%d", test.Name, len(rows)))
		}
		got := strings.Join(found, " ")
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.file, test.text, got, test.want)
		}
	}
}

func TestTestCodeIsToldByItsPathAndItsText(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       bool
	}{
		{"src/Experiment/ABTest.php", "<?php class ABTest { function pick() { return 1; } }", false},
		{"src/CartTest.php", "<?php class CartTest extends KernelTestCase { function make() {} }", true},
		{"src/CartTest.php", "<?php it('adds', function () {});", true},
		{"tests/ABTest.php", "<?php class ABTest { function pick() { return 1; } }", true},
		{"app/models/ab_test.rb", "class AbTest < ApplicationRecord\n  def pick = 1\nend", false},
		{"lib/cart_spec.rb", "describe Cart do\nend", true},
		{"stats/t_test.py", "class TTest:\n  def run(self): return 1", false},
		{"src/cart_test.py", "import pytest\ndef make(): return 1", true},
		{"src/test_helpers.py", "def make(): return 1", true},
		{"src/api-spec.ts", "export function load() { return 1 }", false},
		{"src/cart.spec.ts", "function make() { return 1 }", true},
		{"src/load_test.rs", "pub fn run() {}", false},
		{"src/cart_test.rs", "fn make() {} #[test] fn adds() {}", true},
		{"src/cart_test.go", "package a\nfunc make() {}", true},
		{"SpeedTest.java", "class SpeedTest { void run() {} }", false},
		{"stats/speed_test.py", "class Other:\n  def run(self): return 1", true},
		{"stats/speed_test.py", "def speedtest(): return 1", true},
		{"src/cart_spec.rb", "context 'a' do\nend", true},
		{"src/cart_spec.rb", "specify 'a' do\nend", true},
		{"src/cart_test.rs", "#[cfg_test(test)] fn make() {}", true},
		{"src/cart_test.py", "class CartTest(Base):\n  pass\ndef make(TestData): pass", false},
		{"src/cart_test.py", "name = 'assert'", false},
		{"src/conftest.py", "def make(): return 1", true},

		{"src/steps_spec.rb", "When 'I pay' do\nend", true},
		{"src/salad.js", "import { slice } from './@cucumber'", false},
		{"src/salad.js", "mix('@cucumber')", false},
		{"src/rule.js", "When(ready)", false},
		{"src/rule.rb", "class Rule\nWhen 'paid' do\nend\nend", false},
		{"src/salad.py", "from salad import behave", false},
		{"src/Cart.stories.tsx", "export const Full = { play: async () => { await pay() } }", true},
		{"features/steps/cart.py", "@when('I pay')\ndef step(context): pay()", true},
		{"bdd/cart.py", "from pytest_bdd import when\ndef pay(): pass", true},
		{"bdd/cart.ts", "import { When } from '@cucumber/cucumber'\nfunction pay() {}", true},
		{"bdd/cart.js", "const { Before } = require('@cucumber/cucumber')", true},
		{"src/salad.js", "import { slice } from './cucumber'\nfunction mix() {}", false},
		{"bdd/cart.rb", "When /^I pay$/ do\n  pay\nend", true},
		{"bdd/Steps.java", "import io.cucumber.java.en.When; class Steps {}", true},
		{"bdd/steps.go", "package bdd\nimport \"github.com/cucumber/godog\"", true},
		{"bdd/CartContext.php", "<?php use Behat\\Step\\When; class CartContext {}", true},
	} {
		f := mustParse(t, test.file, test.text)
		if f.Decls[0].ForTests != test.want {
			t.Errorf("%s %q: want test code = %v", test.file, test.text, test.want)
		}
	}
}
