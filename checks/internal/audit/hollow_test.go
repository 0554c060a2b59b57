package audit

import "testing"

func TestHollow(t *testing.T) {
	const code = "package a\n\nfunc A() int { return b() }\n"
	for _, test := range []struct {
		name, path, before, after string
		// line is 0 if the change is real.
		line int
	}{
		{"comment", "a.go", code, code + "// TODO\n", 4},
		{"mode", "a.go", code, code, 1},
		{"line endings", "a.py", "a = 1\n", "\ufeffa = 1\r\n", 1},
		{"docstring", "a.py", "def a():\n  b()\n", "def a():\n  '''Soon.'''\n  b()\n", 2},
		{"indentation", "a.py", "if a:\n  b()\nc()\n", "if a:\n  b()\n  c()\n", 0},
		{"a type", "a.ts", "let a: string", "let a: number", 0},
		{"a comment for a tool", "a.go", code, code + "//go:generate x\n", 0},
		{"document", "a.md", "a", "a\n", 0},
		{"doc.go", "doc.go", "", "// Soon.\npackage a\n", 0},
		{"removed", "a.go", code, "", 0},
		{"new code", "a.go", "", code, 0},
		{"new comment", "a.go", "", "package a\n// TODO\n", 1},
		{"new export", "a.ts", "", "// TODO\nexport {};\n", 1},
		{"new stub", "a.py", "", "class A:\n  def a(self):\n    raise NotImplementedError\n", 1},
		{"new literal", "a.go", "", "package a\nfunc A() error {\n// TODO\nreturn nil\n}\n", 1},
		{"new todo", "a.rs", "", "pub fn a() { todo!() }", 1},
		{"a function that throws", "a.js", "", "export function fail(m) { throw new Error(m) }", 0},
		{"marker method", "a.go", "", "package a\ntype A int\nfunc (A) isNode() {}\n", 0},
		{"types and constants", "a.ts", "", "export type A = string\nexport const b = 1\n", 0},
		{"re-exports", "index.ts", "", "export * from './a'\n", 0},
		{"package marker", "a/__init__.py", "", "\n", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			finding, found := Hollow(fileEdit(test.path, test.before, test.after))
			if found != (test.line > 0) || (found && finding.Line != test.line) {
				t.Errorf("got %+v, %v, want line %d", finding, found, test.line)
			}
		})
	}
}
