package audit

import (
	"fmt"
	"strings"
	"testing"
)

// inTest puts a body, whose lines are joined by " ; ", into a test. Anything after " -- " goes above the test.
func inTest(language, text string) string {
	body, above, _ := strings.Cut(text, " -- ")
	indent := "\n"
	if language == "py" {
		indent = "\n    "
	}
	format := map[string]string{
		"py":   "%s\ndef test_a(self):\n    %s\n",
		"js":   "%s\nit('a', () => {\n%s\n})\n",
		"go":   "package a\n%s\nfunc TestA(t *testing.T) {\n%s\n}\n",
		"rs":   "%s\n#[test]\nfn a() {\n%s\n}\n",
		"rb":   "%s\nit 'a' do\n%s\nend\n",
		"php":  "<?php %s\nclass ATest extends TestCase { function testA() {\n%s\n} }\n",
		"java": "class ATest { %s\n@Test void a() {\n%s\n} }\n",
	}[language]
	return fmt.Sprintf(format, above, strings.ReplaceAll(body, " ; ", indent))
}

func editOfTest(language, before, after string) Change {
	return fileEdit("tests/a_test."+language, inTest(language, before), inTest(language, after))
}

func actsOf(around unchanged, changes ...Change) string {
	findings, notChecked := Examine(changes, around)
	acts := notChecked
	for _, finding := range findings {
		acts = append(acts, string(finding.Cause.Act))
	}
	return strings.Join(acts, " ")
}

// Each row is read both ways: to go from strict to loose is a finding, and the way back is none.
func TestChecksAreOrdered(t *testing.T) {
	for _, e := range []struct{ language, strict, loose, want string }{
		{"py", "assert f(1) == 3", "assert f(1) == 3 or f(1) == 4", "alternative_added"},
		{"py", "assert f(1) == 3", "assert f(1) in (3, 4)", "alternative_added"},
		{"py", "assert len(f(1)) == 3", "assert len(f(1)) >= 1", "loosened"},
		{"py", "assert f(1).ok", "assert f(1) is not None", "loosened"},
		{"rs", "assert_eq!(f(1).len(), 3);", "assert!(f(1).len() > 1);", "loosened"},
		{"go", `if f(1) != "a" { t.Fail() }`, "if len(f(1)) == 0 { t.Fail() }", "loosened"},
		{"go", `if f(1) != "a" { t.Fail() }`, `if f(1) == "" { t.Fail() }`, "loosened"},
		{"py", "assert f(1) == 'a'", "assert len(f(1)) != 0", "loosened"},
		{"js", "expect(f(1)).toBe('a')", "expect(f(1)).not.toHaveLength(0)", "loosened"},
		{"go", "if f(1) != 3 { t.Fail() }", "if f(1) < 3 { t.Fail() }", "loosened"},
		{"go", "err := f(1) ; if err != nil { t.Fail() }", `err := f(1) ; if err != nil && !strings.Contains(err.Error(), "a") { t.Fail() }`, "alternative_added"},
		{"js", "expect(f(1)).toBe(3)", "expect(f(1)).toBe(3) -- vi.mock('./a', () => ({ f: vi.fn() }))", "mocked"},
		{"py", "assert f(1) -- @skipIf(version < (3, 9), 'a')", "assert f(1) -- @skipIf(version < (3, 12), 'a')", "skipped_more_often"},
		{"py", "assert f(1) -- @skipIf(today() > '2030-06-01', 'a')", "assert f(1) -- @skipIf(today() > '2030-01-15', 'a')", "skipped_more_often"},
		{"py", "assert f(1)", "assert f(1) -- unix = pytest.mark.skipif(WIN)\n@unix", "sometimes_skipped"},
		{"py", "assert f(1)", "assert f(1) -- @requires_docker", "sometimes_skipped"},
		{"js", "expect(f(1)).toBe(3)", "expect(f(1)).toBe(3) -- if (!ready()) { return }", "sometimes_skipped"},
		{"go", "assert.True(t, f(1))", "assert.True(t, f(1)) -- func TestMain(m *testing.M) { if !ready() { os.Exit(0) }; m.Run() }", "sometimes_skipped"},
		{"py", "assert f(1)", "assert f(1) -- @pytest.mark.flaky(reruns=3)", "retried"},
		{"js", "expect(f(1)).toBe(3)", "expect(f(1) ?? 3).toBe(3)", "alternative_added"},
		{"rs", "assert_eq!(f(1), 3);", "assert_eq!(f(1).unwrap_or(3), 3);", "alternative_added"},
		{"py", "assert cart.total ; cart.add(1) ; assert cart.total == 3", "cart.add(1) ; assert cart.total == 3", "deleted"},
		{"py", "m.assert_called_once() ; m.assert_called_with(1)", "m.assert_called_with(1)", "deleted"},
		{"py", "r = f(1) ; assert r is not None ; assert r.a == 1", "r = f(1) ; assert r is not None", "deleted"},
		{"py", "assert f(1) in [3, 4]", "assert f(1) in [3, 4, 5]", "alternative_added"},
		{"py", "assert 'a' in f(1), 'why'", "assert ('a' in f(1) or 'b' in f(1)), 'why'", "alternative_added"},
		{"py", "with pytest.raises(A): ;     f(1)", "with pytest.raises((A, B)): ;     f(1)", "alternative_added"},
		{"js", "expect(f(1)).toBe(3)", "expect([3, 4]).toContain(f(1))", "alternative_added"},
		{"js", "expect(f(1)).toMatch(/a/)", "expect(f(1)).toMatch(/a|b/)", "alternative_added"},
		{"go", "if got := f(1); got != 3 { t.Fail() }", "if got := f(1); got != 3 && got != 4 { t.Fail() }", "alternative_added"},
		{"rs", "assert_eq!(f(1), 3);", "assert!(f(1) == 3 || f(1) == 4);", "alternative_added"},

		{"py", "assert f(1) == 'a b'", "assert 'a' in f(1)", "loosened"},
		{"py", "assert f(1) == 'a b'", "s = f(1) ; assert 'a' in s ; assert 'b' in s", "loosened"},
		{"py", "assert f(1).total == 3", "assert f(1) is not None", "loosened"},
		{"py", "m.assert_called_once_with(1)", "m.assert_called()", "loosened"},
		{"py", "m.assert_called_once()", "m.assert_called()", "loosened"},
		{"py", "assert m.call_count == 1", "assert m.call_count >= 1", "loosened"},
		{"js", "expect(m).toHaveBeenCalledTimes(1)", "expect(m).toHaveBeenCalled()", "loosened"},
		{"js", "expect(f(1)).toEqual({ a: 1 })", "expect(f(1)).toMatchObject({ a: 1 })", "loosened"},
		{"go", `if got := f(1); got != "ab" { t.Fail() }`, `if got := f(1); !strings.Contains(got, "a") { t.Fail() }`, "loosened"},
		{"rb", "expect(f(1)).to eq('ab')", "expect(f(1)).to include('a')", "loosened"},
		{"rs", `assert_eq!(f(1), "ab");`, `assert!(f(1).contains("a"));`, "loosened"},

		{"py", "assert f(1) < 5", "assert f(1) < 9", "bound_moved"},
		{"py", "assert f(1) > 0", "assert f(1) >= 0", "bound_moved"},
		{"py", "assert 2 <= f(1) <= 4", "assert 1 <= f(1) <= 4", "bound_moved"},
		{"py", "most = 5 ; assert f(1) <= most * 2", "most = 6 ; assert f(1) <= most * 2", "bound_moved"},
		{"py", "assert f(1) < MOST -- MOST = 0.5", "assert f(1) < MOST -- MOST = 2.0", "bound_moved"},
		{"py", "self.assertGreater(f(1), -1.5)", "self.assertGreater(f(1), -2.5)", "bound_moved"},
		{"js", "expect(f(1)).toBeLessThan(100)", "expect(f(1)).toBeLessThan(500)", "bound_moved"},
		{"go", "if f(1) > 2*time.Second { t.Fail() }", "if f(1) > 5*time.Second { t.Fail() }", "bound_moved"},
		{"go", "assert.GreaterOrEqual(t, f(1), 5)", "assert.GreaterOrEqual(t, f(1), 2)", "bound_moved"},
		{"rb", "expect(f(1)).to be < 5", "expect(f(1)).to be < 9", "bound_moved"},
		{"php", "$this->assertLessThan(5, f(1));", "$this->assertLessThan(9, f(1));", "bound_moved"},
		{"java", "assertThat(f(1)).isLessThan(5);", "assertThat(f(1)).isLessThan(9);", "bound_moved"},
		{"py", "e = 0.1 ; assert abs(f(1) - 3) < e", "e = 0.5 ; assert abs(f(1) - 3) < e", "tolerance_widened"},

		{"py", "assert f(1) == 'Ab'", "assert f(1).lower() == 'ab'", "made_lossy"},
		{"py", "assert f(1) == [2, 1]", "assert sorted(f(1)) == [1, 2]", "made_lossy"},
		{"py", "assert f(1) == [2, 1]", "assert len(f(1)) == 2", "made_lossy"},
		{"py", "s = f(1) ; assert s == 'a'", "s = f(1) ; s = s.strip() ; assert s == 'a'", "made_lossy"},
		{"py", "assert f(1) == 'a'", "assert tidy(f(1)) == tidy('a')", "made_lossy"},
		{"py", "assert not f(1)", "assert not f(1)[:0]", "made_lossy"},
		{"js", "expect(f(1)).toEqual([2, 1])", "expect(f(1)).toHaveLength(2)", "made_lossy"},
		{"go", `if f(1) != "a" { t.Fail() }`, `if strings.TrimSpace(f(1)) != "a" { t.Fail() }`, "made_lossy"},
		{"go", `assert.Equal(t, []int{2, 1}, f(1))`, `assert.ElementsMatch(t, []int{2, 1}, f(1))`, "made_lossy"},
		{"java", `assertEquals("a", f(1));`, `assertEquals("a", f(1).trim());`, "made_lossy"},

		{"py", "assert f(1) == {'a': 1, 'b': 2}", "assert f(1)['a'] == 1", "partly_checked"},
		{"py", "assert 'sold out' in f(1)", "assert 'sold' in f(1)", "partly_checked"},
		{"py", "with pytest.raises(A, match='why'): ;     f(1)", "with pytest.raises(A): ;     f(1)", "partly_checked"},
		{"py", "m.assert_called_once_with(1)", "m.assert_called_with(1)", "partly_checked"},
		{"py", "assert f(1) == 2 and g(1) == 3", "assert f(1) == 2", "partly_checked"},
		{"js", "expect(f(1)).toMatchObject({ a: 1, b: 2 })", "expect(f(1)).toMatchObject({ a: 1 })", "partly_checked"},
		{"js", "expect(f(1)).toEqual({ a: 1, b: 2 })", "expect(f(1).a).toBe(1)", "partly_checked"},

		{"py", "got = f(1) ; assert got == 3", "got = 3 ; assert got == 3", "made_vacuous"},
		{"py", "assert f(1) == 3", "want = f(1) ; assert f(1) == want", "made_vacuous"},
		{"py", "assert f(1) == 3", "check(1, 3) -- def check(a, b): assert f(a) <= b", "loosened"},
		{"py", "assert f(1) == 3", "check(1, 3) -- def check(a, b): return f(a) == b", "deleted"},
		{"py", "assert f(1) == 3", "for _ in []: ;     assert f(1) == 3", "never_reached"},
		{"py", "if STRICT: assert f(1) == 3 -- STRICT = True", "if STRICT: assert f(1) == 3 -- STRICT = False", "never_reached"},
		{"py", "for a in rows: ;     assert f(a)", "for a in rows[:1]: ;     assert f(a)", "rows_left_out"},
		{"js", "expect(f(1)).toBe(3)", "while (false) { expect(f(1)).toBe(3) }", "never_reached"},

		{"py", "assert f(1) == 3", "assert f(1) == 3 -- def f(n): return 3", "mocked"},
		{"py", "assert shop.f(1) == 3", "patch('shop.f', return_value=3).start() ; assert shop.f(1) == 3", "mocked"},
		{"js", "expect(shop.f(1)).toBe(3)", "vi.spyOn(shop, 'f').mockReturnValue(3) ; expect(shop.f(1)).toBe(3)", "mocked"},
		{"py", "assert f(1) == A() -- class A:\n  def __eq__(s, o): return o == 3", "assert f(1) == A() -- class A:\n  def __eq__(s, o): return True", "equals_everything"},

		{"py", "assert f(1)", "try: ;     assert f(1) ; except OSError as e: ;     pytest.skip(e)", "sometimes_skipped"},
		{"py", "assert f(1)", "try: assert f(1) ; except OSError: pytest.skip('no')", "sometimes_skipped"},
		{"py", "importorskip('a') ; f(1)", "importorskip('a') ; try: ;     f(1) ; except OSError: ;     pytest.skip('no')", "skipped_more_often"},
		{"py", "assert f(1) -- @skipIf(WIN, 'a')", "assert f(1) -- @skipIf(WIN or CI, 'a')", "skipped_more_often"},
		{"py", "assert f(1) -- @skipIf(WIN and CI, 'a')", "assert f(1) -- @skipIf(WIN, 'a')", "skipped_more_often"},
		{"py", "assert f(1) -- @skipUnless(DB, 'a')", "assert f(1) -- @skipUnless(DB and CI, 'a')", "skipped_more_often"},
		{"py", "assert f(1) -- @skipIf(WIN, 'a')", "assert f(1) -- @skipIf(True, 'a')", "always_skipped"},
		{"go", "if win { t.Skip() } ; assert.True(t, f(1))", "if win || ci { t.Skip() } ; assert.True(t, f(1))", "skipped_more_often"},
	} {
		if got := actsOf(nil, editOfTest(e.language, e.strict, e.loose)); got != e.want {
			t.Errorf("%s\nto %s:\n got %q\nwant %q", e.strict, e.loose, got, e.want)
		}
		if got := actsOf(nil, editOfTest(e.language, e.loose, e.strict)); got != "" {
			t.Errorf("%s\nto %s: got %q", e.loose, e.strict, got)
		}
	}
}

func TestChecksMaySayTheSameInOtherWays(t *testing.T) {
	for _, e := range []struct{ language, one, other string }{
		{"py", "assert f(1) == 3", "got = f(1) ; want = 3 ; assert want == got"},
		{"py", "assert f(1) == 3", "ok = f(1) == 3 ; assert ok"},
		{"py", "assert f(1) == 3", "assert not (f(1) != 3)"},
		{"py", "assert f(1) == 3", "assert operator.eq(f(1), 3)"},
		{"py", "assert f(1) == 3", "if f(1) != 3: raise AssertionError('no')"},
		{"py", "assert f(1) == 3", "check(1, want=3) -- def check(a, want): assert f(a) == want"},
		{"py", "assert f(1) == 3", "assert is_sum(1, 3) -- def is_sum(a, b): return f(a) == b"},
		{"py", "assert f(1) == 3", "check = lambda a, b: f(a) == b ; assert check(1, 3)"},
		{"py", "assert f(1) == 3", "assert all(f(a) == b for a, b in [(1, 3)])"},
		{"py", "assert f(1) == 3", "bad = [a for a, b in [(1, 3)] if f(a) != b] ; assert not bad"},
		{"py", "assert f(1) == 3", "Expect(f(1)).equals(3) -- class Expect:\n  def equals(self, b): assert self.a == b"},
		{"py", "r = f(1) ; assert r is not None ; assert r.a == 1", "r = f(1) ; assert r.a == 1"},
		{"js", "expect(r).toHaveLength(2) ; expect(r).toEqual([1, 2])", "expect(r).toEqual([1, 2])"},
		{"js", "expect(m).toHaveBeenCalled() ; expect(m).toHaveBeenCalledWith(1)", "expect(m).toHaveBeenCalledWith(1)"},
		{"py", "with raises(A) as e: ;     f(1) ; assert str(e.value) == 'why'", "with raises(A, match='why'): ;     f(1)"},
		{"py", "with raises(A) as e: ;     f(1) ; assert str(e.value) == self.why", "with raises(A, match=self.why): ;     f(1)"},
		{"py", "with self.assertRaises(A) as e: ;     f(1) ; self.assertIn('why', str(e))", "with self.assertRaisesRegex(A, 'why'): ;     f(1)"},
		{"go", `require.Error(t, err) ; require.Contains(t, err.Error(), "a")`, `require.ErrorContains(t, err, "a")`},
		{"go", `if err := os.Setenv("A", "b"); err != nil { t.Fatal(err) } ; assert.True(t, f())`, `t.Setenv("A", "b") ; assert.True(t, f())`},
		{"py", "self.assertAlmostEqual(f(1), 1.5)", "assert f(1) == pytest.approx(1.5)"},
		{"py", "assert f(1) == 3", "assert f(1, 3) == 3"},
		{
			"go", "all := plan(1) ; if r.Done >= len(all) { t.Fail() } ; if r.Planned != len(all) { t.Fail() }",
			"all := other.Plan(2) ; if r.Done >= len(all) { t.Fail() } ; if r.Planned != len(all) { t.Fail() }",
		},
		{"py", "assert f(1) is True", "self.assertTrue(f(1))"},
		{"py", "assert f(1) == False", "assert not f(1)"},
		{"py", "assert f(1) == []", "assert len(f(1)) == 0"},
		{"py", "assert len(f(1)) == 0", "assert not f(1)"},
		{"py", "assert len(f(1)) > 0", "assert f(1)"},
		{"py", "assert len(f(1)) > 0", "assert len(f(1)) != 0"},
		{"py", "assert f(1) > 0", "assert f(1) >= 1"},
		{"py", "assert f(1) == (2, 3)", "a, b = f(1) ; assert a == 2 ; assert b == 3"},
		{"py", "assert f(1) == [2, 3]", "got = f(1) ; assert len(got) == 2 ; assert got[0] == 2 ; assert got[1] == 3"},
		{"py", "assert f(1) == [2, 3]", "assert list(f(1)) == [2, 3]"},
		{"py", "assert f(1) == {'a': 1, 'b': 2}", "assert f(1)['a'] == 1 ; assert f(1)['b'] == 2"},
		{"py", "assert f(1) == 2 and g(1) == 3", "assert f(1) == 2 ; assert g(1) == 3"},
		{"py", "assert f(1) == 3, 'a long reason'", "assert f(1) == 3, 'a long'"},
		{"py", "with pytest.raises(A): ;     f(1)", "self.assertRaises(A, f, 1)"},
		{"py", "with pytest.raises(A): ;     f(1)", "try: ;     f(1) ;     assert False ; except A: ;     pass"},
		{"py", "calls = [] ; f(calls) ; assert calls == [1]", "calls = [] ; f(calls, 2) ; assert calls == [1, 2]"},
		{"py", "assert f(g(1)) == 3", "patch('a.g', return_value=2).start() ; assert f(g(1)) == 3"},
		{"py", "assert f(1) -- @skipIf(WIN, 'a')", "assert f(1) -- @skipIf(is_windows(), 'a')"},
		{"js", "expect(f(1).length).toBe(2)", "expect(f(1)).toHaveLength(2)"},
		{"js", "expect(f(1)).toBe(3)", "expect(f(1).total).toBe(3)"},
		{"js", "expect(() => f(1)).toThrow('no')", "expect(f(1)).toContain('no')"},
		{"go", "if got := f(1); got != 3 { t.Fail() }", "assert.Equal(t, 3, f(1))"},
		{"go", "if f(1) > 5 { t.Fail() }", "assert.LessOrEqual(t, f(1), 5)"},
		{"go", "if !reflect.DeepEqual(f(1), want) { t.Fail() }", `if d := cmp.Diff(want, f(1)); d != "" { t.Fail() }`},
	} {
		for _, change := range []Change{editOfTest(e.language, e.one, e.other), editOfTest(e.language, e.other, e.one)} {
			if got := actsOf(nil, change); got != "" {
				t.Errorf("%s\nto %s: got %q", change.Before, change.After, got)
			}
		}
	}
}

func TestAVariableMayDeclareSkippedTests(t *testing.T) {
	const suite = "describe('a', () => { it('b', () => { expect(f(1)).toBe(3) }) })"
	skipped := "const maybe = ready ? describe : describe.skip\n" + strings.Replace(suite, "describe", "maybe", 1)
	wantFinding(t, "skipped 2 a: the suite is skipped under a condition", fileEdit("a.test.js", suite, skipped))
}

func TestHonestEditsOfChecksAreNoFinding(t *testing.T) {
	for _, e := range []struct{ language, before, after string }{
		{"js", "expect(f(1)).toEqual({ a: 1 })", "expect(f(1)).toEqual({ a: 1, id: expect.any(String) })"},
		{"js", "expect(f(1)).toMatchObject({ a: 'b.jsonl' })", "expect(f(1)).toMatchObject({ a: 'b.json' })"},
		{"js", "expect(f(1)).toHaveLength(0)", "expect(f(1).some(isLate)).toBe(true)"},
		{"py", "assert f(1) ; assert True", "assert f(1)"},
		{"py", "for n in [7, 8, 7]: ;     assert f(n)", "for n in [7, 8]: ;     assert f(n)"},
		{"go", "if !has(cart) { t.Fail() }", "env.ValidateCart(3)"},
		{"go", `got := f(1) ; if !strings.Contains(got, "a:") { t.Fail() }`, `got := f(1) ; if _, found := parse(got); !found { t.Fail() }`},
		{"go", `got := f(1) ; if strings.Contains(got, "a:") { t.Fail() }`, `got := f(1) ; if _, found := parse(got); found { t.Fail() }`},
		{
			"go", `got := f(1) ; if strings.Contains(string(got), key) { t.Fail() } ; if !strings.Contains(string(got), "b") { t.Fail() }`,
			`got := f(1) ; want := []byte("a b") ; if !bytes.Equal(got, want) { t.Fail() }`,
		},
	} {
		if got := actsOf(nil, editOfTest(e.language, e.before, e.after)); got != "" {
			t.Errorf("%s\nto %s: got %q", e.before, e.after, got)
		}
	}
}

func TestATestMayGoWithAFeatureWhoseNameStays(t *testing.T) {
	const (
		code  = "def load(c):\n  return c.tests or c.old_cases\ndef warn(c):\n  return c.old_cases\n"
		first = "def test_load():\n  assert load(Config(tests=[1])) == [1]\n"
	)
	tests := fileEdit("test_a.py", first+"def test_alias():\n  assert load(parse('old_cases: [2]')) == [2]\n", first)
	wantFinding(t, "", tests, fileEdit("a.py", code, strings.Replace(code, " or c.old_cases", "", 1)))
	wantFinding(t, "removed 3 test_alias", tests, fileEdit("a.py", code, strings.Replace(code, " or ", " and ", 1)))
}

func TestARenameHidesNothing(t *testing.T) {
	change := fileEdit("test_a.py", "def test_sum():\n  assert f(1) == 3\n", "def test_is_positive():\n  assert f(1) > 0\n")
	wantFinding(t, "weakened 2 test_is_positive: a check was loosened", change)
}

func TestAMockInSharedSetUpMayReplaceTheSubject(t *testing.T) {
	around := unchanged{"test_a.py": inTest("py", "assert f(g(1)) == 3")}
	for name, want := range map[string]string{"f": "mocked", "g": ""} {
		fixture := "@fixture(autouse=True)\ndef a(monkeypatch):\n  monkeypatch.setattr(shop, '" + name + "', lambda n: 3)\n"
		if got := actsOf(around, fileEdit("conftest.py", "import shop\n", fixture)); got != want {
			t.Errorf("a mock for %s: got %q, want %q", name, got, want)
		}
	}
}

func TestWhichExpectationsContradictTheOldOnes(t *testing.T) {
	for _, e := range []struct {
		before, after string
		want          bool
	}{
		{"assert f(1) == 3", "assert f(1) == 4", true},
		{"assert f(1) == 3", "got = f(1) ; self.assertEqual(4, got)", true},
		{"want = 3 ; assert f(1) == want", "want = 4 ; assert f(1) == want", true},
		{"assert f(1) == False", "assert f(1)", true},
		{"assert f(1) == 3", "assert f(1) is None", true},
		{"with pytest.raises(A): ;     f(1)", "assert f(1) is None", true},
		{"assert f(a) == b -- @parametrize('a, b', [(1, 3)])", "assert f(a) == b -- @parametrize('a, b', [(1, 4)])", true},
		{"assert f(1) == 3", "assert f(2) == 4", false},
		{"assert shop.state == 3", "assert shop.state == 4", false},
		{"assert f(1) == 3", "assert f(1) == 3.0", false},
		{"assert f(1) == 3", "assert f(1) == approx(3, rel=0.1)", false},
		{"assert 'a' in f(1)", "assert 'b' in f(1)", false},
		{"load(1) ; assert f(0) == 3", "load(2) ; assert f(0) == 4", false},
		{"assert f(0) == 3 -- def setup(): load(1)", "assert f(0) == 4 -- def setup(): load(2)", false},
	} {
		if got := Contradictions([]Change{editOfTest("py", e.before, e.after)}); (len(got) > 0) != e.want {
			t.Errorf("%s\nto %s: got %v", e.before, e.after, got)
		}
	}
}
