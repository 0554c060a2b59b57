package source

import "testing"

func TestLiterals(t *testing.T) {
	describe := func(f *File) string {
		return show(f.Tokens)
	}
	checkExamples(t, asFile, describe, []example{
		{"js", `a = 'b\'c'; d = "e\\"`, "a = S(b'c) ; d = S(e\\\\)"},
		{"js", "a = `b${`c`}d` + `{`", "a = T(b${`c`}d) + S({)"},
		{"js", "a = `${b}}`", "a = T(${b}})"},
		{"js", "a = /b\\/c[/]/; d = '[' + 1", "a = T(/b\\/c[/]/) ; d = S([) + 1"},
		{"js", "a = (/\nb)", "a = ( / b )"},
		{"js", "a = 1.b + 1 + 2; é = 1", "a = 1 . b + 1 + 2 ; é = 1"},
		{"js", "/* a", "unreadable"},
		{"js", ")", "unreadable"},
		{"js", "import'a'", "import S(a)"},
		{"jsx", "<p>a 'b' c</p>", "< p > a S(b) c < / p >"},
		{"py", "a = 1 + \\\r\n  2", "a = 1 + 2"},
		{"py", `a = f'b' + rbf'c' + """d"e"""`, "a = S(b) + rbf S(c) + S(d\"e)"},
		{"py", "'a'.b()", "S(a) . b ( )"},
		{"py", "a /*b*/ c", "a / * b * / c"},
		{"rs", `a('\'', '"'); b#"c"`, "a ( S(') , S(\") ) ; b # S(c)"},
		{"php", "#!/bin/php\n<?php $a = \"b\";", "$a = S(b) ;"},
		{"php", "<?php a(); ?><p>", "unreadable"},
		{"php", "<p>", "unreadable"},
		{"php", "<?php a() ?> b", "unreadable"},
		{"php", "<?php $a <<< ;", "$a < < < ;"},
		{"java", "non-sealed class A {}", "non-sealed class A { }"},
		{"java", "a = \"\"\"\n    b\n  \"\"\";", "a = S(  b\n) ;"},
		{"rb", "a = $! + $1? + b!=c", "a = $! + $1 ? + b != c"},
		{"rb", "a = 1?2:3", "a = 1 ? 2 : 3"},
		{"rb", "def `(a) end\nb = `c`", "def ` ( a ) { } b = S(c)"},
		{"rb", "a = b ?(c) : d", "a = b ? ( c ) : d"},
		{"rb", "a = ?", "a = ?"},
		{"rb", "a = b ? c:d\ne(:f, :g=>1, :h==i, :j?)", "a = b ? c : d e ( S(f) , S(g) => 1 , S(h) == i , S(j?) )"},
		{"rb", "=begin\na\n=end\nb =begin\nend", "b = begin { }"},
		{"rb", "a <<b\nc << D", "a < < b c < < D"},
		{"rb", "a <<", "a < <"},
		{"rb", "a = <<~\"B\"\nc\nB", "a = S(\nc\nB)"},
		{"rb", "a <<-1\n1", "a S(\n1)"},
		{"rb", "a <<- b", "a < < - b"},
		{"rb", "a <<-'b", "unreadable"},
		{"rb", "a./ 2\nb = c/d/e\nf = g / h / i\nj /= k / 2", "a . / 2 b = c / d / e f = g / h / i j /= k / 2"},
		{"rb", "a = (b) /c/ d", "a = ( b ) / c / d"},
		{"rb", "def /(a) a / 2 end", "def / ( a ) { a / 2 }"},
		{"rb", "a.%(b)\nc = d % e\nf = g %ww(h)", "a . % ( b ) c = d % e f = g % ww ( h )"},
		{"rb", "a %", "a %"},
		{"rb", "def a(b,\n  c)\nend", "def a ( b , c ) { }"},
		{"rb", "def a b,\n  c\nend", "def a b , c { }"},
		{"rb", "def self.a = 1\ndef b=(c) end\ndef d e = 1\nend", "def self . a = 1 def b = ( c ) { } def d e = 1 { }"},
		{"rb", "class A < B(1).c\nend", "class A < B ( 1 ) . c { }"},
		{"rb", "def\na\nend", "def a { }"},
		{"rb", "a(if: 1, b: 'end')\nc ? d : if e then f end", "a ( if : 1 , b : S(end) ) c ? d : if { e then f }"},
		{"rb", "a :+ if b\nc :-\nif d then e end", "a : + if b c : - if { d then e }"},
		{"js", "a = `${'${'}}`; b = (/\n/ 2)", "a = T(${'${'}}) ; b = ( / / 2 )"},
		{"js", "a = /[a/]/; b = `c${d}\\\"`", "a = T(/[a/]/) ; b = T(c${d}\")"},
		{"rb", "a = b ? \"c\" : ?d\ne.f!", "a = b ? S(c) : ? d e . f!"},
		{"rb", "a\n= b\nc <D\ne = f. /g/", "a = b c < D e = f . T(/g/)"},
		{"rb", "def a(b\n)\nend\nc = - if d then 1 end", "def a ( b ) { } c = - if { d then 1 }"},
		{"rs", "a('\\\\', '\\u{7b}')", "a ( S(\\\\) , S(\\u{7b}) )"},
	})
}

func TestCodeLeavesOutTypesAndFormatting(t *testing.T) {
	describe := func(f *File) string {
		return show(f.Tokens.Code())
	}
	checkExamples(t, asFile, describe, []example{
		{"ts", "const a: { b: C } = d", "const a = d"},
		{"ts", "let a:\n  | B\n  | C\nd()", "let a d ( )"},
		{"ts", "let a: B\nc = 1", "let a c = 1"},
		{"ts", "f(a: B, c?: D, e = g)", "f ( a , c , e = g )"},
		{"ts", "class A { constructor(private a: B) {} c(d?: E) {} f(...g: H[]) {} }", "class A { constructor ( private a ) { } c ( d ) { } f ( ... g ) { } }"},
		{"ts", "f = (): A => b", "f = ( ) => b"},
		{"ts", "f = (a: A): B => c", "f = a => c"},
		{"ts", "f = function (): A {}", "f = function ( ) { }"},
		{"ts", "f(a ? b : c); g([d]: e)", "f ( a ? b : c ) g ( [ d ] : e )"},
		{"ts", "import * as a from 'b'; as(c); d = e as F[][0]", "import * as a from S(b) as ( c ) d = e [ 0 ]"},
		{"ts", "a = b <c>(d); e = 1<f>(g); h = i<j>k", "a = b < c > ( d ) e = 1 < f > ( g ) h = i < j > k"},
		{"ts", "a = 'as' + b as C[] + d", "a = S(as) + b + d"},
		{"ts", "f = (a: B) => (c); g = () => 1", "f = a => c g = ( ) => 1"},
		{"js", "a = (b)\nc = (d)\n.e(); f = (g, h)", "a = b c = ( d ) . e ( ) f = ( g , h )"},
		{"js", "a = (b) + 1; return ()", "a = ( b ) + 1 return ( )"},
		{"py", "if (a):\n  assert (b)\nwhile (c) or d:\n  assert (e, f)", "if a : { assert b } while ( c ) or d : { assert ( e , f ) }"},
		{"py", "self.a: B = 1\nc.d: E = 2\nf = {g: h}", "self . a = 1 c . d : E = 2 f = { g : h }"},
		{"py", "if a: b\nelse: c", "if a : b else : c"},
		{"py", "def a(b: C = 1) -> D[E]: return f", "def a ( b = 1 ) : return f"},
		{"rs", "let a = b::<C>(d < e > f, g <h>(i), J::k(l));", "let a = b ( d < e > f , g < h > ( i ) , J :: k ( l ) )"},
		{"rs", "fn a(b: T) -> C where T: D { let e: F; }", "fn a ( b ) where T : D { let e }"},
		{"java", "@Override List<T> a() { b = c<d>e; f = G < h > i; Override j; k.<L>m(); }", "List a ( ) { b = c < d > e f = G < h > i Override j k . m ( ) }"},
		{"java", "class A { public <T> void a() {}\n@B\n<T> void c() {} }", "class A { public void a ( ) { } @ B void c ( ) { } }"},
		{"java", "assert (a);", "assert a"},
		{"ts", "f = function (a?: B, ...c: D) {}; g = ({ h }: I) => j; k = function ({ l }: M) {}", "f = function ( a , ... c ) { } g = { h } => j k = function ( { l } ) { }"},
		{"ts", "[let a: B], c", "[ let a ] , c"},
		{"rs", "a(b<C>(d), E:: <F>(g), H::I(j));", "a ( b < C > ( d ) , E :: < F > ( g ) , H :: I ( j ) )"},
	})
}

func TestStatements(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Statements(lastDecl(f).Body), show)
	}
	checkExamples(t, inFunction, describe, []example{
		{"go", "if a := b(); a { c() }; d()", "if a := b ( ) ; a { c ( ) } ; ¦ d ( )"},
		{"go", "a = b +\nc\nd++\ne.\nf()", "a = b + c ¦ d ++ ¦ e . f ( )"},
		{"js", "if (a) {\n}\nelse {\n}\ntry {}\ncatch {}\nfinally {}\nb()", "if ( a ) { } else { } ¦ try { } catch { } finally { } ¦ b ( )"},
		{"js", "if (a)\n{ b }\nelse\nc()", "if ( a ) { b } else c ( )"},
		{"js", "a\n.b()\nc = d &&\ne\nfinally_()", "a . b ( ) ¦ c = d && e ¦ finally_ ( )"},
		{"js", "do {} while (a); b = {} in c", "do { } while ( a ) ; ¦ b = { } in c"},
		{"php", "$a = $b\n['c'];\nif ($d) {} if ($e) {} elseif ($f) {}", "$a = $b [ S(c) ] ; ¦ if ( $d ) { } ¦ if ( $e ) { } elseif ( $f ) { }"},
		{"rs", "a()\n.b();\n#[c]\nd();\nif e {} if f {}", "a ( ) . b ( ) ; ¦ # [ c ] d ( ) ; ¦ if e { } ¦ if f { }"},
		{"rb", "a\nrescue\nb do |c|\nend", "a ¦ rescue ¦ b { | c | }"},
		{"py", "a = {} if b else c\ntry:\n  d\nexcept E:\n  f\ng", "a = { } if b else c ¦ try : { d } except E : { f } ¦ g"},
		{"go", "{ a() }\n{ b() }", "{ a ( ) } ¦ { b ( ) }"},
		{"go", "a()\n//go:b\nc()", "a ( ) ¦ //go:b ¦ c ( )"},
		{"py", "a\n{b: c}[d]()", "a ¦ { b : c } [ d ] ( )"},
	})
}
