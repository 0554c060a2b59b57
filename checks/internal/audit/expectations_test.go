package audit

import (
	"fmt"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestChangedExpectations(t *testing.T) {
	variable := sampleFile{path: "test_a.py", text: "def test_a():\n    n = 1\n    expected = 2\n    assert f(n) == expected, 'wrong'\n"}
	for _, test := range []struct {
		sample  sampleFile
		replace []string
		want    string
	}{
		{goSample, swap("30", "31"), "TestTotal:8"},
		{goSample, swap("30", "-30"), "TestTotal:8"},
		{goSample, swap("two items", "2 items"), "TestTotal:11"},
		{goTableSample, swap("15, 20", "15, 10"), "TestRound:6"},
		{javaScriptSample, swap("30", "undefined"), "adds up:4"},
		{javaScriptSample, swap("toBe(30)", "not.toBe(30)"), "adds up:4"},
		{typeScriptSample, swap("true", "false"), "loads:3"},
		{pytestSample, swap("== 30", "!= 30"), "test_total:4"},
		{rustSample, swap("Some(30)", "None"), "adds_up:7"},
		{rspecSample, swap("30", "31"), "adds up:4"},
		{phpSample, swap("30", "31"), "testTotal:5"},
		{variable, swap("= 2", "= 3"), "test_a:3"},

		{variable, swap("= 1", "= 3"), ""},
		{variable, swap("wrong", "differs"), ""},
		{goSample, swap("got %d", "the total is %d"), ""},
		{goSample, swap("TestTotal", "TestSum"), ""},
		{goSample, swap(goTotalCheck, "\trequire.Equal(t, 30, cart.Total())\n"), ""},
		{goSample, swap(goLabelCheck, goLabelCheck+"\tassert.Equal(t, 2, cart.Size())\n"), ""},
		{goTableSample, swap("{15, 20},", "{15, 20},\n{16, 20},"), ""},
		{javaScriptSample, swap("cart.total()", "cart.sum()"), ""},
		{javaScriptSample, swap("30)", "31"), ""},
	} {
		got := ""
		for _, changed := range changedExpectations(test.sample.edited(t, test.replace)) {
			got += fmt.Sprintf("%s:%d", changed.Test, changed.Line)
		}
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.sample.path, test.replace, got, test.want)
		}
	}
}

func changedExpectations(change Change) []report.WorkFinding {
	c := &comparison{}
	if err := c.addFile(change); err != nil {
		return nil
	}
	c.pairBlocks()
	for _, old := range c.before {
		if old.partner == nil {
			continue
		}
		if after := changedExpectation(old); after != nil {
			c.report("", old.partner, after.Line, report.Cause{Act: report.Rewritten})
		}
	}
	return c.findings
}
