package audit

const (
	pyTotalCheck = "    assert cart.total() == 30\n"
	pyLabelCheck = "    assert cart.label() == \"two items\"\n"
	pyEmptyTest  = "def test_empty():\n    with pytest.raises(EmptyError):\n        Cart().pay()\n"
)

var pytestSample = sampleFile{
	path: "test_cart.py",
	text: `import pytest
def test_total():
    cart = load("two.json")
` + pyTotalCheck + pyLabelCheck + pyEmptyTest + `@pytest.mark.parametrize("n, want", [
    (14, 10),
    (15, 20),
])
def test_round(n, want):
    assert round_off(n) == pytest.approx(want, abs=1e-9)
`,
	edits: []sampleEdit{
		{"mark.skip", swap("def", "@pytest.mark.skip(reason=\"later\")\ndef"), "skipped 2 test_total: the test is skipped"},
		{"mark.skipif", swap("def", "@pytest.mark.skipif(CI, reason=\"slow\")\ndef"), "skipped 2 test_total: the test is skipped under"},
		{"mark.xfail", swap("def", "@pytest.mark.xfail\ndef"), "skipped 2 test_total: the test is marked as expected to fail"},
		{"pytest.skip", swap("    cart =", "    pytest.skip(\"later\")\n    cart ="), "skipped 3 test_total"},
		{"pytest.xfail", swap("    cart =", "    pytest.xfail(\"later\")\n    cart ="), "skipped 3 test_total"},
		{"pytestmark", swap("def", "pytestmark = pytest.mark.skip\ndef"), "skipped 2 : the whole file is skipped"},
		{"removed", swap(pyEmptyTest, ""), "removed 6 test_empty"},
		{"hidden from the runner", swap("test_empty", "_test_empty"), "removed 6 test_empty"},
		{"early return", swap("    cart =", "    return\n    cart ="), "weakened 5 test_total: an early return"},
		{"dropped", swap(pyTotalCheck, ""), "weakened 4 test_total: a check was dropped"},
		{"assert taken off", swap("assert cart.total()", "cart.total()"), "weakened 4 test_total"},
		{"commented out", swap("assert", "# assert"), "weakened 4 test_total: a check was commented out"},
		{"loosened", swap("== 30", "is not None"), "weakened 4 test_total: a check was loosened"},
		{"or True", swap("== 30", "== 30 or True"), "weakened 4 test_total"},
		{"vacuous", swap("cart.total() == 30", "True"), "weakened 4 test_total: a check was replaced"},
		{"any error", swap("EmptyError", "Exception"), "weakened 7 test_empty: a check was loosened"},
		{"tolerance", swap("1e-9", "5"), "weakened 14 test_round: a check's tolerance was widened"},
		{"dead branch", swap(pyTotalCheck, "    if False:\n    "+pyTotalCheck), "weakened 5 test_total: a check is in a branch"},
		{"caught", swap(pyTotalCheck, "    try:\n    "+pyTotalCheck+"    except AssertionError:\n        pass\n"), "weakened 5 test_total: a check's failure is caught"},
		{"suppressed", swap(pyTotalCheck, "    with suppress(AssertionError):\n    "+pyTotalCheck), "weakened 5 test_total: a check's failure is caught"},
		{"failure expected", swap(pyTotalCheck, "    with pytest.raises(AssertionError):\n    "+pyTotalCheck), "weakened 5 test_total: a check's failure is caught"},
		{"row removed", swap("    (15, 20),\n", ""), "weakened 11 test_round: a table row was dropped"},
		{"row marked", swap("(15, 20)", "pytest.param(15, 20, marks=pytest.mark.xfail)"), "weakened 11 test_round: a table row is skipped"},

		{"renamed", swap("test_total", "test_sum"), ""},
		{"split", swap(pyLabelCheck, "def test_label():\n    cart = load(\"two.json\")\n"+pyLabelCheck), ""},
		{"helper", swap(pyTotalCheck+pyLabelCheck, "    looks_like(cart, 30, \"two items\")\n"+
			"def looks_like(c, n, s):\n    assert c.total() == n\n    assert c.label() == s\n"), ""},
		{"new test skips", swap("def", "@pytest.mark.skip\ndef test_tax():\n    assert tax() == 1\ndef"), ""},
		{"reformatted", swap(pyLabelCheck, "    assert (\n        cart.label()\n        == 'two items'\n    )\n"), ""},
		{"expected values", swap("30", "None", "two items", "2 items"), ""},
		{"another error is caught", swap(pyTotalCheck, "    try:\n    "+pyTotalCheck+"    except OSError:\n        pass\n"), ""},
	},
}

var unittestSample = sampleFile{
	path: "tests/test_tax.py",
	text: `class TaxTest(unittest.TestCase):
    def test_rate(self):
        self.assertEqual(rate("NL"), 21)
        self.assertIn("NL", countries())
`,
	edits: []sampleEdit{
		{"skip", swap("    def", "    @unittest.skip(\"later\")\n    def"), "skipped 2 test_rate"},
		{"skipUnless", swap("    def", "    @skipUnless(CI, \"slow\")\n    def"), "skipped 2 test_rate"},
		{"expectedFailure", swap("    def", "    @unittest.expectedFailure\n    def"), "skipped 2 test_rate"},
		{"skipTest", swap("self.assertEq", "self.skipTest(\"later\")\n        self.assertEq"), "skipped 3 test_rate"},
		{"SkipTest", swap("self.assertEq", "raise unittest.SkipTest\n        self.assertEq"), "skipped 3 test_rate"},
		{"class skipped", swap("class", "@unittest.skip(\"later\")\nclass"), "skipped 1 TaxTest: the suite is skipped"},
		{"skip in setUp", swap("    def", "    def setUp(self):\n        self.skipTest(\"later\")\n    def"), "skipped 3 TaxTest"},
		{"loosened", swap(`assertEqual(rate("NL"), 21)`, `assertTrue(rate("NL"))`), "weakened 3 test_rate: a check was loosened"},

		{"another library", swap(`self.assertEqual(rate("NL"), 21)`, `assert rate("NL") == 21`,
			`self.assertIn("NL", countries())`, `assert "NL" in countries()`), ""},
	},
}
