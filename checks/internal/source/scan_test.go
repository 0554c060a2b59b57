package source

import (
	"fmt"
	"strings"
	"testing"
)

func mustParse(t *testing.T, file, text string) *File {
	t.Helper()
	f, err := Parse(file, text)
	if err != nil {
		t.Fatalf("%s: %v\n%s", file, err, text)
	}
	return f
}

// show prints tokens with spaces between them, strings as S(text) and templates as T(text).
func show(tokens Tokens) string {
	var texts []string
	for _, t := range tokens {
		switch t.Kind {
		case String:
			texts = append(texts, fmt.Sprintf("S(%s)", t.Text))
		case Template:
			texts = append(texts, fmt.Sprintf("T(%s)", t.Text))
		default:
			texts = append(texts, t.Text)
		}
	}
	return strings.Join(texts, " ")
}

func TestScan(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.go", "package a // b\nvar c = `\\` /* d */ + 1_000.5", `package a var c = S(\) + 1000.5`},
		{"a.go", "//go:build x\n//go:generate y\npackage a", "//go:build x package a"},
		{"a.js", "$a === `b${c({})}`", "$a === T(b${c({})})"},
		{"a.js", "a = /[/(]/; b = c / d / e", "a = T(/[/(]/) ; b = c / d / e"},
		{"a.jsx", "<p>It's</p>", "< p > It ' s < / p >"},
		{"a.py", "if a:\n    '''doc'''\n    b = f'{c}'\nd = r'e'", "if a : { b = T({c}) } d = S(e)"},
		{"a.py", "a = (1,\n        2) + \\\n  3", "a = ( 1 , 2 ) + 3"},
		{"a.rs", `/* a /* b */ c */ fn d<'e>() { '{'; r#"f"g"# }`, `fn d < ' e > ( ) { S({) ; S(f"g) }`},
		{"a.rb", "def a?(b)\n  return :c if b.end\nend", "def a? ( b ) { return S(c) if b . end }"},
		{"a.rb", "while a do\n  b %w[c [d]], \"#{e}\"\nend", "while { a b S(c [d]) , T(#{e}) }"},
		{"a.rb", "a(<<~B)\n  end\nB\nsplit /(/", "a ( S(\n  end\nB) ) split T(/(/)"},
		{"a.rb", "A = /\n  ( # end\n#{b(/c/)}/x\nd = e.inject(:/) / 2", "A = T(/\n  ( # end\n#{b(/c/)}/) x d = e . inject ( : / ) / 2"},
		{"a.rb", "a(<<B, <<-'end;') do\nB b\nB\n end;\nend", "a ( S(\nB b\nB) , S(\n end;) ) { }"},
		{"a.rb", "until a or\n  b do\nend", "until { a or b }"},
		{"a.rb", "undo :a= if b\nc = d ? if e then ?) end : 1", "undo S(a=) if b c = d ? if { e then S()) } : 1"},
		{"a.php", "<?php a(<<<'B'\n  c\n  B);", "a ( S(\n  c\n  B) ) ;"},
		{"A.java", "a = \"\"\"\n    b \"{\"\n      c\"\"\"; d('}', e -> 1L);", "a = S(b \"{\"\n  c) ; d ( S(}) , e => 1L ) ;"},
		{"a.php", "<?php # a\n#[B] $c = \"$d\" . '$e'; ?>\n", "# [ B ] $c = T($d) . S($e) ;"},
	} {
		got := show(mustParse(t, test.file, test.text).Tokens)
		if got != test.want {
			t.Errorf("%s %q:\n got %s\nwant %s", test.file, test.text, got, test.want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.txt", "a", "no rule knows its language"},
		{"a.go", "package a\nfunc {}", "expected"},
		{"a.js", "\na = 'b", "line 2: a string is not closed"},
		{"a.js", "a(]", "closed that is not open"},
		{"a.js", strings.Repeat("(", maxNesting+1), "nests deeper"},
		{"a.js", strings.Repeat("a ", maxTokens+1), "passes the limit"},
		{"a.py", "a\n  b", "does not fit the line before"},
		{"a.py", "if a:\n    b\n  c", "fits no block"},
		{"a.rs", "/* /* */", "comment is not closed"},
		{"a.rb", "def a\n  b\n", "block is not closed"},
		{"a.rb", "a = <<~B\nc\n", "here-document is not closed"},
		{"a.php", "<p><?php a() ?></p>", "it is a template"},
	} {
		_, err := Parse(test.file, test.text)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %.40q: got %v, want %s", test.file, test.text, err, test.want)
		}
	}
}

func TestKeyIgnoresFormattingAndAnnotations(t *testing.T) {
	for _, test := range []struct {
		file, first, second string
		wantSame            bool
	}{
		{"a.js", `f('a', [1,]);`, `f("a", [1])`, true},
		{"a.js", "f = (a) => { return (a) }", "f = a => { return a }", true},
		{"a.js", "a = `b\r\nc`", "a = `b\nc`", true},
		{"a.js", "a = (b + c) * d", "a = b + c * d", false},
		{"a.js", "a = '1'", "a = 1", false},
		{"a.ts", "function f(a?: Map<B, C>): D { return g<E>(a as F[]) }", "function f(a) { return g(a) }", true},
		{"a.ts", "const a = { b: c }", "const a = { b: d }", false},
		{"a.py", "def f(a: int = 1) -> str:\n  b: int = a", "def f(a=1):\n    b = a", true},
		{"a.py", "if a:\n  b\n  c", "if a:\n  b\nc", false},
		{"a.rs", "fn f() { let a: u8 = b.c::<u8>(); }", "fn f() { let a = b.c(); }", true},
	} {
		first := mustParse(t, test.file, test.first).Tokens.Key()
		second := mustParse(t, test.file, test.second).Tokens.Key()
		if (first == second) != test.wantSame {
			t.Errorf("%q and %q: want same = %v", test.first, test.second, test.wantSame)
		}
	}
}

func TestSplitInterpolations(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.js", "`a ${b}`", "S(a $) { b S(})"},
		{"a.js", `"a {b}"`, "S(a {b})"},
		{"a.rs", `"a {b}"`, "S(a ) { b S(})"},
	} {
		f := mustParse(t, test.file, test.text)
		got := show(f.SplitInterpolations(f.Tokens))
		if got != test.want {
			t.Errorf("%s %s: got %s, want %s", test.file, test.text, got, test.want)
		}
	}
}
