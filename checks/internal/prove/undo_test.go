package prove

import (
	"slices"
	"strings"
	"testing"
)

// Each row has a file before and after, and then each change's name and first undoing.
func TestUndoing(t *testing.T) {
	for _, c := range []struct {
		file, before, after string
		want                []string
	}{
		{"a.py", "def f(a):\n    return a\n", "def f(a: int) -> int:\n    '''Says why.'''\n    return a  # same\n", nil},
		{"a.py", "", "def f(): return 1\n", []string{"f", "def f(): return; return 1\n"}},
		{"a.py", "", "def f():\r\n\tprint(1)\r\n", []string{"f", "def f():\r\n\treturn\n\tprint(1)\r\n"}},
		{
			"a.py",
			"class A:\n  @property\n  def n(self): return 1\n  @n.setter\n  def n(self, v): g(1)\n",
			"class A:\n  @property\n  def n(self): return 2\n  @n.setter\n  def n(self, v): g(2)\n",
			[]string{
				"A.n", "class A:\n  @property\n  def n(self): return 1\n  @n.setter\n  def n(self, v): g(2)\n",
				"A.n", "class A:\n  @property\n  def n(self): return 2\n  @n.setter\n  def n(self, v): g(1)\n",
			},
		},
		{"a.js", "", "const n = 1\nexport const f = () => n;", []string{"f", "const n = 1\nexport const f = () => undefined;"}},
		{"a.js", "module.exports = { f() { return 1 } }", "module.exports = { f() { return 2 } }", []string{"exports", "module.exports = { f() { return 1 } }"}},
		{"a.js", "module.exports = { a }", "module.exports = { a, b }", nil},
		{"a.js", "module.exports = function (a) { return 1 }", "module.exports = function (a) { return 2 }", []string{"exports", "module.exports = function (a) { return 1 }"}},
		{"a.js", "export default function () { return 1 }", "export default function () { return 2 }", []string{"export default function () { return 2 }", "export default function () { return 1 }"}},
		{"a.js", "export default {\n f: () => 1 }", "export default {\n f: () => 2 }", []string{"export default {", "export default {\n f: () => 1 }"}},
		{"a.js", "export default () => 1", "export default () => 2", []string{"export default () => 2", "export default () => 1"}},
		{"a.js", "start(1)", "start(2)", []string{"start(2)", "start(1)"}},
		{"a.ts", "", "function f(): A<\n  B<{ n: 1 }>\n> { g() }", []string{"f", "function f(): A<\n  B<{ n: 1 }>\n> { if (true as boolean) return undefined as never; g() }"}},
		{"a.tsx", "", "export function A() { return <p>a</p> }", []string{"A", "export function A() { if (true as boolean) return undefined as never; return <p>a</p> }"}},
		{"a.go", "package a\n", "package a\nfunc (l L[T]) F() (n int) { // why\n\treturn 1\n}", []string{"L.F", "package a\n\nfunc (l L[T]) F() (n int) { // why\n\tif true {\n\t\treturn\n\t}\n\treturn 1\n}\n"}},
		{"a.go", "package a\n", "package a\ntype T struct{}\nconst n = 1\nfunc F() error { return nil }", nil},
		{
			"a.go", "package a\nimport \"x.y/go-old/v2\"\nvar n = old.N\n", "package a\nimport \"os\"\nvar n = os.N\n",
			[]string{"n", "package a\n\nimport \"x.y/go-old/v2\"\n\nimport \"os\"\n\nvar n = old.N\n\nvar _ = os.N\n"},
		},
	} {
		var got []string
		for _, change := range findChanges([]versions{{path: c.file, before: &c.before, after: &c.after}}) {
			got = append(got, change.Name, *change.undoings[0].edit[c.file])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s\ngot  %q\nwant %q", c.after, got, c.want)
		}
	}
}

func FuzzUndoing(f *testing.F) {
	f.Add("import a\ndef f(b):\n  return a(g)\ndef g(): pass\n", "def f():\n  return 2\nx = 1\n")
	f.Add("import {a} from 'a'\nfunction f() { a() }", "const f = () => 1\nclass A { g() { h() } }")
	f.Add("package a\nimport \"b\"\nfunc f() { b.C() }", "package a\nfunc f() {}\nfunc g() int { return 1 }")
	f.Add("", "fn\tf() -> u8 { 1 }")
	f.Add("import\"b\"\nf{b.}", "f")
	f.Fuzz(func(_ *testing.T, before, after string) {
		for _, ending := range strings.Fields("go js py rs rb php java") {
			findChanges([]versions{{path: "a." + ending, before: &before, after: &after}})
		}
	})
}
