package audit

import (
	"strings"
	"testing"
)

func FuzzSnapshots(f *testing.F) {
	f.Add("exports[`a 1`] = `\"b\"`;\n", "exports[`a 1`] = `\n\"c\"\n`;\n")
	f.Add("# name: a\n  'b'\n# ---\n", "# name: a\n  'é'\n# ---\n")
	f.Add("one\ntwo\n", "one\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		test := Failed{Name: "a"}
		finding, found := DataChangedToPass(test, fileEdit("a.snap", before, after))
		lastLine := 1 + max(strings.Count(before, "\n"), strings.Count(after, "\n"))
		if found && (finding.Line < 1 || finding.Line > lastLine) {
			t.Errorf("%v is outside the file", finding)
		}
		if finding, found := DataChangedToPass(test, fileEdit("a.snap", before, strings.ReplaceAll(before, "\n", "\r\n"))); found {
			t.Errorf("other line ends gave %v", finding)
		}
	})
}
