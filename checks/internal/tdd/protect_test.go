package tdd

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

func TestWhatSurelySilencesAFailingTest(t *testing.T) {
	const (
		other   = "def test_a():\n    assert f(1) == 2\n"
		failing = "def test_b():\n    assert g(3) == 4\n    assert h(5) == 6\n"
	)
	edited := func(from, to string) string { return strings.Replace(failing, from, to, 1) }
	skipped := "@pytest.mark.skip\n" + failing
	loosened := edited("g(3) == 4", "g(3)")
	for _, row := range []struct {
		name, before, after string
		unresolved          bool
		want                string
	}{
		{"commented out", failing, "# " + strings.ReplaceAll(failing, "\n", "\n# "), false, "sure"},
		{"deleted", failing, "", false, "unsure"},
		{"skipped", failing, skipped, false, "sure"},
		{"skipped earlier", skipped, "# Later.\n" + skipped, false, ""},
		{"loosened", failing, loosened, false, "sure"},
		{"loosened before it got to a check", failing, loosened, true, "unsure"},
		{"loosened earlier, and now cut short", loosened, edited("assert g(3) == 4", "return"), false, "sure"},
		{"given another value", failing, edited("4", "7"), false, "unsure"},
		{"repaired", failing, edited("4", "7"), true, ""},
	} {
		test := evidence.FailingTest{Path: "test_a.py", Line: 3, Text: other + failing, Unresolved: row.unresolved}
		got := ""
		for _, finding := range newFindings(test, rules.Edit{Path: test.Path, Before: other + row.before, After: other + row.after}) {
			got = "unsure"
			if isSureSilencing(test, finding) {
				got = "sure"
			}
		}
		if got != row.want {
			t.Errorf("%s: got %q, want %q", row.name, got, row.want)
		}
	}
}
