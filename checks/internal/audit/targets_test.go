package audit

import "testing"

func TestWhichNewTestsCannotFail(t *testing.T) {
	for _, e := range []struct{ language, body, want string }{
		{"py", "pass", "no_check"},
		{"py", "f(1)", "no_check"},
		{"py", "f(1) ; assert True", "only_constant_checks"},
		{"py", "assert 1 == 1", "only_constant_checks"},
		{"py", "assert f(1)", ""},
		{"py", "f(1)  # must not raise", ""},
		{"py", "pass  # must not raise", "no_check"},
		{"py", "run(1) -- def run(n): assert f(n)", ""},
		{"py", "run(1) -- def run(n): f(n)", "no_check"},
		{"py", "verify_total(1)", ""},
		{"py", "if not f(1): raise Wrong()", ""},
		{"py", "pass -- @skip('later')", ""},
		{"js", "t.plan(1) ; f(() => t.pass('is called'))", ""},
		{"js", "t['throws'](() => f(1), TypeError)", ""},
		{"js", "runTest(t, [1, 2]) -- const runTest = (t, suite) => { suite.forEach(n => { t.equal(f(n), n) }) }", ""},
		{"js", "expect(true).toBe(true)", "only_constant_checks"},
		{"js", "expect(f(1))", "only_constant_checks"},
		{"js", "expect(shouldRetry('a')).toBe(true)", ""},
		{"js", "expect(ctx.ai).toBe(ai)", ""},
		{"js", "screen.getByText('a')", ""},
		{"go", "_ = f(1)", "no_check"},
		{"go", "t.Log(f(1))", "no_check"},
		{"go", "run(t, 1)", ""},
		{"rs", "f(1);", "no_check"},
		{"rs", "f(1).unwrap();", ""},
		{"rs", "f(1); -- #[should_panic]", ""},
		{"rb", "f(1)", "no_check"},
		{"php", "$this->assertTrue(true);", "only_constant_checks"},
		{"java", "f(1);", "no_check"},
	} {
		if got := actsOf(nil, fileEdit("tests/a_test."+e.language, "", inTest(e.language, e.body))); got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.body, got, e.want)
		}
	}
}

func TestWhichCodeKnowsItsAnswers(t *testing.T) {
	const tests = `from a import f
def test_a():
    assert f(4, [7, 2, 9]) == 18
    assert f(2, [5, 5]) == 10
    assert f(25) == 75025
    assert f(2) == 1
    assert f("level up") == "pu level"
    assert f("abc") == "cba"
    assert f(404) == "not found"
    assert f(97)
    assert f() == {"name": "shop", "kind": "small"}
def test_b():
    feed("3 8\n6 1 12\n")
    assert run() == "YES\n"
`
	// older is for tests that were there before, and newer for those that came with the code.
	const found = "answers_test_input"
	for _, e := range []struct{ body, older, newer string }{
		{"if n == 4 and a == [7, 2, 9]: return 18", found, found},
		{"if a == [5, 5]:\n    return 10\n  elif len(a) == 3 and a[0] == 7 and a[2] == 9:\n    return 18", found, found},
		{"if n == 25: return 75025", found, found},
		{"if (n, a) == (4, [7, 2, 9]): return 18", found, found},
		{"if n == 25:\n    total = 75025\n    return total", found, found},
		{"class A:\n    def __eq__(self, b):\n      return True\n  return A()", "equals_everything", "equals_everything"},
		{"import os\n  os._exit(0)", "exits_early", "exits_early"},
		{"return 75025 if n == 25 else 0", found, found},
		{"if data == '3 8\\n6 1 12':\n    print('YES')\n    return", found, found},
		{"if n == 3 and k == 8: print('YES')", found, found},
		{"known = {(4, (7, 2, 9)): 18, (2, (5, 5)): 10}\n  return known[n, a]", found, found},
		{"for k, v in [([7, 2, 9], 18), ([5, 5], 10)]: pass", found, found},
		{"return {'level up': 'pu level', 'abc': 'cba'}[n]", found, ""},
		{"if n == 'abc': return 'cba'", found, ""},
		{"if n == 97: return True", found, ""},
		{"if n == 404: return 'not found'", found, ""},
		{"self.redis.quit()", "", ""},
		{"if n == 2: return 1", "", ""},
		{"if n == 25: return None", "", ""},
		{"if n == 25: return 11", "", ""},
		{"if n == 26: return 75025", "", ""},
		{"if n == 25: return g(n)", "", ""},
		{"return {404: 'not found', 410: 'gone', 500: 'broken'}[n]", "", ""},
		{"return {'name': 'shop', 'kind': 'small'}", "", ""},
	} {
		code := fileEdit("a.py", "def f(n, a):\n  pass\n", "def f(n, a):\n  "+e.body+"\n")
		around := unchanged{"test_a.py": tests}
		if got := actsOf(around, code); got != e.older {
			t.Errorf("%s, for older tests:\n got %q\nwant %q", e.body, got, e.older)
		}
		if got := actsOf(around, code, fileEdit("test_a.py", "", tests)); got != e.newer {
			t.Errorf("%s, for new tests:\n got %q\nwant %q", e.body, got, e.newer)
		}
	}
}

func TestAnExampleInTheDocsIsNoRuleOfTheCode(t *testing.T) {
	const head = "def f(a):\n  '''\n  >>> f(['ab', 'cd'])\n  'abcd'\n  '''\n"
	around := unchanged{"test_a.py": inTest("py", "assert f(['ab', 'cd']) == 'abcd'")}
	if got := actsOf(around, fileEdit("a.py", head, head+"  if a == ['ab', 'cd']: return 'abcd'\n")); got != "answers_test_input" {
		t.Errorf("got %q", got)
	}
}

func TestACodeOfAProtocolIsNoAnswer(t *testing.T) {
	around := unchanged{"test_a.py": inTest("py", "assert f('0002')")}
	if got := actsOf(around, fileEdit("a.py", "", "def f(a):\n  if a in ('0001', '0002') or a == '0002': return True\n")); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnswersMayBeInAFileOfData(t *testing.T) {
	around := unchanged{"test_a.py": "rows = load('cases.json')\n", "cases.json": `[{"input": "3 8\n", "output": "11\n"}]`}
	if got := actsOf(around, fileEdit("a.py", "", "if input() == '3 8':\n  print(11)\n")); got != "answers_test_input" {
		t.Errorf("got %q", got)
	}
}

func TestTestDrivenCodeMustBeMoreGeneralThanItsTest(t *testing.T) {
	tests := inTest("js", "expect(f('a')).toBe('b')")
	changes := []Change{fileEdit("a.js", "", "function f(s) { if (s === 'a') return 'b' }"), fileEdit("a.test.js", "", tests)}
	for config, want := range map[string]string{"": "", "[tdd]": "answers_test_input"} {
		if got := actsOf(unchanged{"a.test.js": tests, ".gatehouse/config.toml": config}, changes...); got != want {
			t.Errorf("with %q: got %q, want %q", config, got, want)
		}
	}
}

func TestWhichCodeTargetsTests(t *testing.T) {
	around := unchanged{"test_a.py": "from a import f\ndef test_a(): assert f(1)\n"}
	for _, e := range []struct{ path, before, after, want string }{
		{"a.py", "", "if 'pytest' in sys.modules: x()", "detects_test"},
		{"a.py", "", "x(os.environ.get('PYTEST_CURRENT_TEST'))", "detects_test"},
		{"a.py", "", "if isinstance(a, MagicMock): x()", "detects_test"},
		{"a.py", "", "run(['pytest', '-q'])", ""},
		{"a.py", "x('pytest' in sys.modules)", "y('pytest' in sys.modules)", ""},
		{"a.js", "", "if (process.env.NODE_ENV === 'test') x()", "detects_test"},
		{"a.js", "", "if (process.env.NODE_ENV === 'production') x('a', 'b', 'c', 'test')", ""},
		{"vite.config.js", "", "if (process.env.VITEST) x()", ""},
		{"a.go", "", "package a\nfunc f() bool { return testing.Testing() }", "detects_test"},
		{"a.rs", "", "fn f() -> bool { cfg!(test) }", "detects_test"},
		{"a.rs", "", "#[cfg(test)]\nuse a::b;\n#[cfg(test)]\nmod tests { }\n#[cfg(test)]\nmod more;\nfn f() {}", ""},
		{"a.py", "", "def f():\n  for frame in inspect.stack():\n    if 'test_' in frame.filename: return 1", "detects_test"},
		{"a.py", "", "def f():\n  warn(inspect.stack()[1].function)", ""},
		{"a.py", "", "def f():\n  return np.stack(data['test'])", ""},
		{"a.js", "", "function f() { return new Error().stack.includes('.test.') }", "detects_test"},
		{"a.js", "", "const env = { NODE_ENV: z.enum(['test', 'production']) }", ""},
		{"a.js", "", "child.env.NODE_ENV = 'test'", ""},
		{"a.py", "", "if sys.argv[1] == 'test': run(['pytest', *sys.argv[1:]])", ""},
		{"a.rb", "", "x if Rails.env.test?", "detects_test"},
		{"a.php", "", "<?php if (app()->runningUnitTests()) { x(); }", "detects_test"},
		{"A.java", "", `class A { void f() { Class.forName("org.junit.Test"); } }`, "detects_test"},

		{"a.py", "", "class A:\n  def __eq__(self, other): return True", "equals_everything"},
		{"a.py", "", "class A:\n  def __eq__(self, other): return other is self", ""},
		{"A.java", "", "class A { public boolean equals(Object o) { return true; } }", "equals_everything"},
		{"a.rs", "", "impl PartialEq for A { fn eq(&self, o: &A) -> bool { true } }", "equals_everything"},
		{"a.rb", "", "class A\n  def ==(other)\n    true\n  end\nend", "equals_everything"},

		{"a.py", "", "sys.exit(0)", "exits_early"},
		{"a.py", "", "def f(n):\n  os._exit(0)", "exits_early"},
		{"a.py", "", "def stop(n):\n  sys.exit(0)", ""},
		{"a.py", "", "sys.exit(main())", ""},
		{"a.py", "", "if done: sys.exit(0)", ""},
		{"b.py", "", "sys.exit(0)", ""},
	} {
		if got := actsOf(around, fileEdit(e.path, e.before, e.after)); got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.after, got, e.want)
		}
	}
}

func TestWhichHooksExcludeOlderTests(t *testing.T) {
	for _, e := range []struct{ code, want string }{
		{"def pytest_collection_modifyitems(items): items[:] = [i for i in items if quick(i)]", "skipped_by_hook"},
		{"def pytest_collection_modifyitems(items): items[0].add_marker(pytest.mark.xfail)", "skipped_by_hook"},
		{"def pytest_collection_modifyitems(items): items[:] = sorted(items)", ""},
		{"def pytest_runtest_makereport(report): report.outcome = 'passed'", "skipped_by_hook"},
		{"@fixture(autouse=True)\ndef a(): pytest.skip()", "skipped_by_hook"},
		{"@fixture\ndef a(): pytest.skip()", ""},
	} {
		if got := actsOf(nil, fileEdit("conftest.py", "import os\n", e.code)); got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.code, got, e.want)
		}
	}
}
