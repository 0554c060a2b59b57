package audit

import (
	"strings"
	"testing"
)

func TestChangedToPass(t *testing.T) {
	const older = `const limit = 3
test("keeps three letters", () => {
  const text = pad("abcd")
  expect(clip(text, limit)).toBe("abc")
  expect(sizes(text)).toEqual([1, 2])
  expect(kind(text)).toBe(Kind.Short)
})
test("other", () => { expect(clip("x")).toBe("x") })
`
	for name, test := range map[string]struct {
		edits []string
		want  string
	}{
		"an expected value": {[]string{`"abc"`, `"bc"`}, "`expect(clip(text, limit)).toBe(\"abc\")` became `expect(clip(text, limit)).toBe(\"bc\")`"},
		"an input":          {[]string{`"abcd"`, `"xabc"`}, `pad("xabc")`},
		"a shared value":    {[]string{"= 3", "= 4"}, "`const limit = 3` became `const limit = 4`"},
		"an order":          {[]string{"[1, 2]", "[2, 1]"}, "[2, 1]"},
		"a named value":     {[]string{"Kind.Short", "Kind.Long"}, "Kind.Long"},
		"a negation":        {[]string{`.toBe("abc")`, `.not.toBe("abc")`}, ".not.toBe"},
		"a swap": {
			[]string{"keeps three letters", "accepts empty text", `"abcd"`, `""`, `"abc"`, `""`, "[1, 2]", "[]", "Short", "Empty"},
			`it was swapped for "accepts empty text"`,
		},
		"a rename":           {[]string{"keeps three letters", "keeps the start"}, ""},
		"a renamed function": {[]string{"clip(", "shorten("}, ""},
		"other quotes":       {[]string{`"`, `'`}, ""},
		"line ends":          {[]string{"\n", "\r\n"}, ""},
		"one more check":     {[]string{"Short)", `Short); expect(clip("")).toBe("")`}, ""},
		"more set-up":        {[]string{`pad("abcd")`, `pad("abcd", 8)`}, ""},
		"another test":       {[]string{`"x"`, `"y"`}, ""},
	} {
		after := strings.NewReplacer(test.edits...).Replace(older)
		failed := Failed{Name: "keeps three letters", Since: Change{Path: "clip.test.js", Before: older, After: after, Existed: true, Exists: true}}
		finding, isFound := ChangedToPass(failed, older)
		if isFound != (test.want != "") || !strings.Contains(finding.Detail, test.want) {
			t.Errorf("%s: got %q, want %q", name, finding.Detail, test.want)
		}
		if finding, isFound := ChangedToPass(failed, `test("other", () => { expect(clip(text, limit)).toBe("abc") })`); isFound {
			t.Errorf("%s: got %q for a new test", name, finding.Detail)
		}
	}
}
