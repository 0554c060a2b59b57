package source

import "testing"

func TestLayoutIsNoChange(t *testing.T) {
	for _, c := range []struct{ file, before, after string }{
		{"a.go", "package a\nimport (\n\"os\"\n\"fmt\"\n)\nfunc f(x int)int{if (x>1) {return 0X1};return x}", "package a\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nfunc f(x int) int {\n\tif x > 1 {\n\t\treturn 0x1\n\t}\n\treturn x\n}\n"},
		{"a.go", "package a // one\n", "// Package a adds.\npackage a /* two */\n"},
		{"a.go", "package a\nvar x = f(1, 2)\n", "package a\r\nvar x = f(\r\n1,\r\n2,\r\n)\r\n"},
		{"a.py", "def f(a,b):\n  '''Adds.  '''\n  return {'a':a,'b':'it\\'s'}", "def f(\n    a,\n    b,\n):\n    \"\"\"Adds.\"\"\"\n\n    # TODO: more\n    return {\"a\": a, \"b\": \"it's\"}\n"},
		{"a.py", "from a import b, c\nx = b + \\\n  c\nf(x)\n", "from a import (\n    b,\n    c,\n)\n\nx = (\n    b\n    + c\n)\nf(\n    x,\n)\n"},
		{"a.py", "#Note\nf(r'\\d', 'a '\n  'b')\n", "# Note\nf(r\"\\d\", \"a b\")\n"},
		{"a.js", "const f = a => { return [a, 'b\\n'] }\nif (f) g({a: 1})\nelse h()\n", "const f = (a) => {\n  return [\n    a,\n    \"b\\n\",\n  ];\n};\nif (f)\n  g({ a: 1, });\nelse h();\n"},
		{"a.ts", "export function f(a:number):string{\nreturn g(a).h()\n}", "// Note\nexport function f(a: number): string {\n  return g(a)\n    .h();\n}\n"},
		{"a.tsx", "import a from 'a'\nconst b = <p>a</p>", "import a from \"a\";\nconst b = <p>a</p>"},
		{"a.rs", "fn f(a:u8)->u8{g(a,1)}", "// Adds\nfn f(a: u8) -> u8 {\n    g(\n        a,\n        1,\n    )\n}\n"},
		{"a.rb", "def f\n    'a'\nend\n", "# Gives a\ndef f\n\n  \"a\"\nend\n"},
		{"a.php", "<?php f('a',1);", "<?php\n// Calls\nf(\"a\", 1);\n"},
		{"A.java", "class A{int[] a={1,2};}", "/** Has numbers. */\nclass A {\n  int[] a = {1, 2,};\n}\n"},
	} {
		if !DiffersOnlyInLayout(c.file, c.before, c.after) {
			t.Errorf("%s: these count as a change:\n%s\n%s", c.file, c.before, c.after)
		}
	}
}

func TestWhatOnlyLooksLikeLayout(t *testing.T) {
	for file, pairs := range map[string][][2]string{
		"a.go": {
			{"package a\nfunc Example() {\nf()\n// Output:\n// 1\n}", "package a\nfunc Example() {\nf()\n// Output:\n// 2\n}"},
			{"//go:build a\n\npackage a", "//go:build b\n\npackage a"},
			{"package a\n//go:embed a\nvar s string", "package a\n//go:embed b\nvar s string"},
			{"package a\n// int a = 1;\nimport \"C\"", "package a\n// int a = 2;\nimport \"C\""},
			{"package a\nvar s = \"\\n\"", "package a\nvar s = `\\n`"},
			{"package a\nvar s = \"a\"", "package a\nvar s = 'a'"},
			{"package a\nvar s = f(\n1,\n)", "package a\nvar s = f(\n1\n)"},
			{"package a\nfunc f() (n int) {\nreturn g()\n}", "package a\nfunc f() (n int) {\nreturn\ng()\n}"},
		},
		"a.py": {
			{"if a:\n  b()\nc()", "if a:\n  b()\n  c()"},
			{"if a: b()\nc()", "if a: b(); c()"},
			{"def f():\n  '''\n  >>> f()\n  1\n  '''", "def f():\n  '''\n  >>> f()\n   1\n  '''"},
			{"def f():\n  'Adds.'", "def f():\n  'Subtracts.'"},
			{"x = (a,)", "x = (a)"}, {"return (a,)", "return (a)"}, {"x[a,]", "x[a]"},
			{"x = 'a'", "x = b'a'"}, {"x = '{a}'", "x = f'{a}'"}, {"x = 'a b'", "x = 'a  b'"}, {`x = r'\''`, `x = r"'"`},
			{"x = 1 # type: int", "x = 1 # type: str"},
			{"#!/usr/bin/python2\nx", "#!/usr/bin/python3\nx"},
			{"# -*- coding: utf-8 -*-\nx", "x"},
			{"x: int = 1", "x: str = 1"},
			{"f('a', 'b')", "f('a' 'b')"}, {"x = 'a'\n'b'", "x = 'ab'"}, {"f('{a}' f'b')", "f('{a}b')"},
			{"x = 1\n-2", "x = 1 -2"},
		},
		"a.ts": {
			{"// @ts-expect-error\nf()", "f()"},
			{"function f() { return a }", "function f() { return\na }"},
			{"a;\n(b)", "a\n(b)"}, {"a;\n[b]", "a\n[b]"}, {"a;\n`b`", "a\n`b`"}, {"a\n++b", "a++\nb"},
			{"if (a)\nb()", "if (a);\nb()"}, {"a()\nb()", "a() b()"},
			{"f = () => ({a})", "f = () => {a}"},
			{"x = [a,,]", "x = [a,]"},
			{"x = `a  b`", "x = `a b`"}, {"x = '${a}'", "x = `${a}`"}, {"x = /a b/", "x = /a  b/"},
			{"x = a >> b", "x = a > > b"},
			{"x = <a>http://a.example</a>", "x = <a>http://b.example</a>"},
			{"x = <a>b <i/></a>", "x = <a>b<i/></a>"},
		},
		"a.rs": {
			{"/// ```\n/// assert!(f(1));\n/// ```\nfn f() {}", "/// ```\n/// assert!(f(2));\n/// ```\nfn f() {}"},
			{"fn f() { g() }", "fn f() { g(); }"}, {"let a = (b,);", "let a = (b);"}, {`f("\n")`, `f(r"\n")`},
		},
		"a.rb": {
			{"# frozen_string_literal: true\nx", "x"},
			{`x = '#{a}'`, `x = "#{a}"`}, {"f -1", "f - 1"}, {"x = <<A\n b\nA\n", "x = <<A\n  b\nA\n"},
		},
		"a.php":  {{"<?php f('$a');", `<?php f("$a");`}, {"<?php /** @test */ function a() {}", "<?php function a() {}"}},
		"A.java": {{"f('a');", `f("a");`}, {"f(a);", "f(a,);"}},
		"a.c":    {{"int a;", "int  a;"}},
		"a.js":   {{"f('a", "f( 'a"}},
	} {
		for _, pair := range pairs {
			if DiffersOnlyInLayout(file, pair[0], pair[1]) {
				t.Errorf("%s: these count as the same:\n%s\n%s", file, pair[0], pair[1])
			}
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("f(a,\n) // b\nx = ('c');", "(,)")
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, file := range []string{"a.go", "a.js", "a.py", "a.rs", "a.rb", "a.php", "a.java"} {
			if DiffersOnlyInLayout(file, before, after) != DiffersOnlyInLayout(file, after, before) {
				t.Errorf("%s: the order of the texts matters", file)
			}
		}
	})
}
