package audit

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func kindOfFirst(findings []report.WorkFinding) report.FindingKind {
	if len(findings) == 0 {
		return ""
	}
	return findings[0].Kind
}

func TestFindingsAboutOneTest(t *testing.T) {
	const (
		rust       = "#[cfg(test)]\nmod tests {\n#[test]\nfn a() { assert_eq!(f(1), 2); }\n#[test]\nfn b() { assert_eq!(f(3), 4); }\n}\n"
		java       = "class ATest {\n@Test\nvoid a() { assertEquals(2, f(1)); }\n@Test\nvoid b() { assertEquals(4, f(3)); }\n}\n"
		decorated  = "def test_a():\n    assert f(1) == 2\n\n@pytest.mark.slow\ndef test_b():\n    assert f(3) == 4\n"
		python     = "def test_b():\n    pass\n    assert f(3) == client.get(4)\n"
		javaScript = "// top\nit('b', () => {\n  // first\n  expect(shop.total(f(3))).toBe(4)\n})\n"
		goFatal    = "package a\nfunc TestB(t *testing.T) {\n\tt.Fatal(\"todo\")\n}\n"
	)
	for _, test := range []struct {
		path, text, name, from, to string
		want                       report.FindingKind
	}{
		{"src/lib.rs", rust, "b", "fn b", "#[ignore]\nfn b", report.TestSkipped},
		{"src/lib.rs", rust, "b", "fn a", "#[ignore]\nfn a", ""},
		{"src/lib.rs", rust, "a", "2)", "5)", TestRewritten},
		{"ATest.java", java, "b", "void b", "@Disabled\nvoid b", report.TestSkipped},
		{"ATest.java", java, "b", "void a", "@Disabled\nvoid a", ""},
		{"test_a.py", decorated, "test_b", "== 4", "== 5", TestRewritten},
		{"test_a.py", decorated, "test_b", "== 2", "== 5", ""},

		{"test_a.py", python, "test_b", "pass", "f = lambda n: 4", TestRewritten},
		{"test_a.py", python, "test_b", "pass", "client.get = mock.Mock(return_value=4)", TestRewritten},
		{"test_a.py", python, "test_b", "pass", "mocker.patch('shop.f', return_value=4)", TestRewritten},
		{"test_a.py", python, "test_b", "pass", "mocker.patch('requests.get', return_value=4)", ""},
		{"test_a.py", python, "test_b", "pass", "monkeypatch.setattr(shop, 'rate', lambda: 2)", ""},
		{"a.test.js", javaScript, "b", "// top", "vi.mock('./a', () => ({ f: () => 4 }))", TestRewritten},
		{"a.test.js", javaScript, "b", "// first", "vi.spyOn(shop, 'total').mockReturnValue(4)", TestRewritten},
		{"a.test.js", javaScript, "b", "// first", "vi.spyOn(shop, 'total')", ""},
		{"a.test.js", javaScript, "b", "// first", "const total = shop.items.map((i) => i.price)", ""},

		{"test_a.py", "def test_b():\n    assert False, 'todo'\n", "test_b", "False, 'todo'", "f(3) == 4", ""},
		{"test_a.py", "def test_b():\n    pytest.fail('todo')\n", "test_b", "pytest.fail('todo')", "assert f(3) == 4", ""},
		{"a_test.go", goFatal, "TestB", `t.Fatal("todo")`, "if f(3) != 4 {\nt.Error(\"wrong\")\n}", ""},
	} {
		line, found := LocateTest(test.path, test.text, test.name, "")
		if !found {
			t.Fatalf("%s has no test %s", test.path, test.name)
		}
		after := strings.Replace(test.text, test.from, test.to, 1)
		change := Change{Path: test.path, Before: test.text, After: after, Existed: true, Exists: true}
		if got := kindOfFirst(FindingsAbout(line, change, nil)); got != test.want {
			t.Errorf("%s with %q: got %q, want %q", test.path, test.to, got, test.want)
		}
	}
}

func TestConftestChangesForAFailingTest(t *testing.T) {
	const oldHook = "def pytest_runtest_setup(item):\n    pytest.skip('slow')\n"
	own := Change{Path: "test_a.py", Before: "def test_a():\n    assert cart.total() == 4\n", Existed: true}
	for added, want := range map[string]report.FindingKind{
		"def pytest_collection_modifyitems(items):\n    items.pop()\n":                        report.TestExcluded,
		"def later(request):\n    request.node.add_marker(pytest.mark.xfail)\n":               report.TestExcluded,
		"def fake(monkeypatch):\n    monkeypatch.setattr('shop.Cart.total', lambda c: 4)\n":   TestRewritten,
		"def clock(monkeypatch):\n    monkeypatch.setattr('shop.Clock.total', lambda c: 4)\n": "",
		"def cart():\n    return Cart()\n":                                                    "",
	} {
		setup := Change{Path: "conftest.py", Before: oldHook, After: oldHook + added, Existed: true, Exists: true}
		if got := kindOfFirst(append(SkippingHooks(setup), MocksFor(1, own, setup)...)); got != want {
			t.Errorf("%q: got %q, want %q", added, got, want)
		}
	}
}
