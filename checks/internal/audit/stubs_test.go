package audit

import (
	"fmt"
	"testing"
)

func TestStubs(t *testing.T) {
	for _, test := range []struct {
		path, text string
		line       int
	}{
		{"a.ts", "export const one = 1\nexport function total() {\n  throw new Error('not implemented yet')\n}", 2},
		{"a.ts", "export const total = async () => {\n  // TODO\n}", 1},
		{"a.ts", "function total(n) {\n  if (n > 9) throw new Error('not implemented')\n  return n\n}", 0},
		{"a.ts", "function fail() { throw new Error('bad input') }\nfunction todo() {}", 0},
		{"a.ts", "abstract class Shape {\n  area() { throw new Error('not implemented') }\n}", 0},
		{"a.test.ts", "function total() { throw new Error('not implemented') }", 0},
		{"a.py", "def total():\n    pass  # TODO\n", 1},
		{"a.py", "def total():\n    pass\n\n# TODO: more\ndef other():\n    return work()\n", 0},
		{"a.py", "class Cart:\n    def total(self):\n        \"\"\"The sum.\"\"\"\n        raise NotImplementedError\n", 2},
		{"a.py", "class Shape:\n    @abstractmethod\n    def area(self):\n        raise NotImplementedError\n", 0},
		{"a.py", "class Shape(Protocol):\n    def area(self):\n        raise NotImplementedError\n", 0},
		{"a.py", "class Shape:\n    def area(self):\n        raise NotImplementedError\nclass Dot(Shape):\n    def area(self):\n        return 0\n", 0},
		{"a.py", "def seek():\n    raise NotImplementedError('a pipe does not support seeking')\n", 0},
		{"a.go", "package a\n\nfunc Total() error { return errors.New(\"not implemented\") }\n", 3},
		{"a.go", "package a\n\nfunc Total() int {\n\t// TODO: implement\n\treturn 0\n}\n", 3},
		{"a.go", "package a\n\nfunc Limit() int {\n\treturn 10 // TODO: read it from the settings\n}\n", 0},
		{"a.rs", "pub fn total() -> u32 { todo!() }", 1},
		{"a.rs", "trait Shape { fn area(&self) -> u32 { unimplemented!() } }", 0},
		{"a.rb", "def total\n  raise NotImplementedError\nend\n", 1},
		{"a.php", "<?php\nfunction total() { throw new Exception('Not implemented'); }", 2},
		{"A.java", "class A {\n  int total() { throw new UnsupportedOperationException(\"Not implemented\"); }\n}", 2},
		{"A.java", "class A {\n  void remove() { throw new UnsupportedOperationException(); }\n}\ninterface B { int area(); } // TODO", 0},
		{"a.rb", "def total\n  # TODO\nend\n", 1},
	} {
		created := Change{Path: test.path, After: test.text, Exists: true}
		line := 0
		for _, finding := range Stubs([]Change{created}) {
			line = finding.Line
		}
		if line != test.line {
			t.Errorf("%q: a stub at line %d, want %d", test.text, line, test.line)
		}
		movedFrom := Change{Path: "old/" + test.path, Before: test.text, Existed: true}
		if found := Stubs([]Change{created, movedFrom}); len(found) > 0 {
			t.Errorf("%q: a stub that only moved: %v", test.text, found)
		}
	}
}

func TestNewSuppressions(t *testing.T) {
	changes := []Change{
		{Path: "a.ts", Before: "// @ts-ignore\nold()", After: "// @ts-ignore\nold()\n// @ts-ignore\nadd('@ts-nocheck')"},
		{Path: "b.py", Before: "a = old()  # type: ignore", After: "a = edited()  # type: ignore"},
		{Path: "c.go", After: "moved() //nolint\nadded() //nolint:errcheck"},
		{Path: "d.go", Before: "moved() //nolint"},
	}
	if got, want := fmt.Sprint(NewSuppressions(changes)), "[{a.ts 3 @ts-ignore} {c.go 2 nolint}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
