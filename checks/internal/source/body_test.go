package source

import (
	"fmt"
	"testing"
)

func TestBodyKind(t *testing.T) {
	functions := map[string]string{
		"a.go":   "package a\nfunc f() {\n%s\n}",
		"a.js":   "function f() {\n%s\n}",
		"a.py":   "def f():\n    %s",
		"a.rs":   "fn f() {\n%s\n}",
		"a.rb":   "def f\n%s\nend",
		"A.java": "class A { Object f() {\n%s\n} }",
		"a.php":  "<?php function f() {\n%s\n}",
	}
	for _, test := range []struct {
		file, body string
		want       BodyKind
	}{
		{"a.go", "_ = n\npanic(\"later\")", Placeholder},
		{"a.go", "var zero T\nreturn zero, fmt.Errorf(\"later\")", Literal},
		{"a.go", "return time.Time{}, -1", Literal},
		{"a.go", "return item.Name", PassThrough},
		{"a.go", "return a + b", Logic},
		{"a.js", "throw new Error('later')", Placeholder},
		{"a.js", "return { total: 0, undo() {} }", Literal},
		{"a.js", "var zero\nreturn zero", PassThrough},
		{"a.js", "super(name)", PassThrough},
		{"a.js", "return items.map(f)", Logic},
		{"a.js", "return `${a}`", Logic},
		{"a.py", "pass", Placeholder},
		{"a.py", "return dict(), None, Kind.Large", Literal},
		{"a.py", "super().__init__(name)", PassThrough},
		{"a.py", "return 1 if a else 2", Logic},
		{"a.rs", `write!(f, "")`, Placeholder},
		{"a.rs", `Ok(vec!["a".to_owned()])`, Literal},
		{"a.rs", "self.total", PassThrough},
		{"a.rs", "self.total()", Logic},
		{"a.rb", "raise NotImplementedError", Placeholder},
		{"a.rb", "[:a, nil]", Literal},
		{"a.rb", "@name = name", PassThrough},
		{"a.rb", "items.sum", Logic},
		{"a.rb", "puts name", Logic},
		{"A.java", `throw new UnsupportedOperationException("later");`, Placeholder},
		{"A.java", "return new ArrayList<>(List.of(1));", Literal},
		{"A.java", "this.name = name;", PassThrough},
		{"A.java", "return items.size();", Logic},
		{"a.php", "", Placeholder},
		{"a.php", "return [];", Literal},
		{"a.php", "$this->name = $name;", PassThrough},
		{"a.php", "return count($items);", Logic},
	} {
		f := mustParse(t, test.file, fmt.Sprintf(functions[test.file], test.body))
		got := f.BodyKind(f.Decls[len(f.Decls)-1])
		if got != test.want {
			t.Errorf("%s %q: got kind %d, want %d", test.file, test.body, got, test.want)
		}
	}
}

func TestCountBranches(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       int
	}{
		{"a.js", "a ? b => 'if' : c && d", 2},
		{"a.js", "text.match(a); match(b); loop.until(when); job.catch(c)", 1},
		{"a.py", "match = re.match(a)\nfor a in b: case.run(case)", 1},
		{"a.php", "<?php $router->match($a); Route::match($b); match ($c) {};", 1},
		{"a.rb", "text.match(a) if clock.until(b)", 1},
		{"A.java", "List<? extends A> a = b ? c : d;", 1},
		{"a.py", "if a: b\nelif c: d", 2},
		{"a.rs", "match a { 1 => b, _ => c }", 3},
		{"a.rb", "if a\nelsif b\nend", 2},
		{"a.php", "<?php if ($a) {} elseif ($b) {}", 2},
	} {
		f := mustParse(t, test.file, test.text)
		got := f.CountBranches(f.Tokens)
		if got != test.want {
			t.Errorf("%s %q: got %d, want %d", test.file, test.text, got, test.want)
		}
	}
}
