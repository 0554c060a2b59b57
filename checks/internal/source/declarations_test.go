package source

import (
	"strings"
	"testing"
)

func TestDeclarations(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Decls, summarise)
	}
	checkExamples(t, asFile, describe, []example{
		{"go", "var _ A = B{}\n//go:embed c\nvar d, e F\nconst (\nG = 1\nH\n)\ntype (I int; J = K)", "type _ ¦ statement ¦ value d ¦ value G ¦ value H ¦ type I ¦ type J"},
		{"go", "func (l *List[T]) Add(a, b T, c ...int) {}\nfunc (List) d(int, []byte) {}\nfunc e(chan int) {}\nfunc f[T any](a.B) {}", "function List.Add(l, a, b, c) public ¦ function List.d() ¦ function e() ¦ function f()"},
		{"go", "func (a A) Len() int {}\nfunc (a A) Less() bool {}", "function A.Len(a) public ¦ function A.Less(a) public"},
		{"go", "func (a A) Len() int {}\nfunc (a A) Swap() {}", "function A.Len(a) public ¦ function A.Swap(a) public"},
		{"go", "func (a A) Less() bool {}\nfunc (a A) Swap() {}", "function A.Less(a) public implicit ¦ function A.Swap(a) public implicit"},
		{"go", "func (a A) Read(b []byte) {}\nfunc (a A) Write(b Book) {}\nfunc (a A) MarshalText() {}\nfunc (a A) Value() {}", "function A.Read(a, b) public implicit ¦ function A.Write(a, b) public ¦ function A.MarshalText(a) public implicit ¦ function A.Value(a) public"},
		{"js", "function main() {}\nfunction _a() {}\na.b = 2\nc[0] = 3\nd\nlet e\nf(g) ", "function main() implicit ¦ function _a() ¦ statement ¦ statement ¦ statement ¦ value e ¦ statement"},
		{"js", "exports.a = function (b) {}\nA.prototype.c = async function d(e) {}\nconst f = g => h\nconst i = j(k) => l\nconst m = n", "function a(b) public ¦ function c(e) ¦ function f(g) ¦ value i ¦ value m"},
		{"js", "class A { _b() {} toString() {} c; 'd'() {} get(e) {} async = 1 }", "type A ¦ function A._b() ¦ function A.toString() public implicit ¦ value A.c ¦ statement ¦ function A.get(e) public ¦ value A.async"},
		{"ts", "class A extends B { c(private d: E<F, G>, h) {} }", "type A ¦ function A.c(d, h) public implicit"},
		{"ts", "export default (a) => b\nexport default c\nexport type { D }\nexport type E = F\nexport default 1\ng\nexport default async function h() {}", "statement ¦ import ¦ import ¦ type E ¦ statement ¦ statement ¦ function h() public implicit"},
		{"ts", "function a(): { b: C }\nfunction d(): { e: F } { return g }", "type a ¦ function d()"},
		{"ts", "class A { b(c) { export_ } }\nexport function d(e) {}\nexport default {}", "type A ¦ function A.b(c) public ¦ function d(e) public ¦ import"},
		{"js", "@a.b(c)\nclass D {}\n@", "type D ¦ statement"},
		{"py", "A: int\nb\ndef main(): pass\nclass C:\n  d\n  e()\n  @property\n  def f(self): pass\n  @app.get('/')\n  def g(self): pass\n  def __eq__(self): pass", "value A ¦ statement ¦ function main() public implicit ¦ type C ¦ value C.d ¦ statement ¦ function C.f(self) public ¦ function C.g(self) public implicit ¦ function C.__eq__(self) implicit"},
		{"py", "class A(Protocol):\n  def b(self): ...\n  def c(self):\n    \"\"\"Doc.\"\"\"\n  def d(self): return 1\nclass E(F):\n  def g(self): ...", "type A ¦ type A.b ¦ type A.c ¦ function A.d(self) public implicit ¦ type E ¦ function E.g(self) public implicit"},
		{"py", "if TYPE_CHECKING:\n  import a\nif typing.TYPE_CHECKING:\n  import b\ntry:\n  import c\nexcept E:\n  c = None", "import ¦ import ¦ import"},
		{"py", "try:\n  import a\n  a.b()\nexcept E:\n  pass\ntry:\n  c = d\nexcept E:\n  pass\nif a:\n  import b", "statement ¦ statement ¦ statement"},
		{"rb", "class A\nprivate def b; end\ndef c; end\nd\ndef e = f { g }\ndef h i: 1\nj\nend\nend", "type A ¦ function A.b() ¦ function A.c() public ¦ value A.d ¦ function A.e() public ¦ function A.h() public"},
		{"rb", "class A < B\ndef c; end\nclass << self\ndef d; end\nend\nend", "type A ¦ function A.c() public implicit ¦ type A.< ¦ function <.d() public"},
		{"rs", "pub(crate) fn a() {}\nconst B: u8 = 1;\n#[get(\"/\")] fn c() {}\n#[cfg(not(test))] fn d() {}\nmod e;\npub fn f(g: H) {}\nstruct I;", "function a() public ¦ value B ¦ function c() implicit ¦ function d() implicit ¦ import ¦ function f(g) public ¦ type I"},
		{"rs", "#[cfg_attr(test, a)] fn b() {}\n#[test] const C: u8 = 1;\nd![e];\n#[f] mod g {}", "function b() implicit ¦ value C ¦ statement ¦ type g"},
		{"php", "<?php class A extends B { function c() {} }\nclass D { #[E] function f() {} function g() {} const test = 1; }\n$h = function ($i) {};", "type A ¦ function A.c() public implicit ¦ type D ¦ function D.f() public implicit ¦ function D.g() public ¦ value D.test ¦ function $h($i) public"},
		{"java", "class A { @Bean B c() {} int hashCode() {} void d() {} int e[]; }", "type A ¦ function A.c() public implicit ¦ function A.hashCode() public implicit ¦ function A.d() public ¦ value A.e"},
		{"java", "enum A { B }\nenum C { ; C() {} }\nclass D { int e; }\nenum F { G { void h() {} }; }", "type A ¦ type A.A ¦ type C ¦ function C.C() public implicit ¦ type D ¦ value D.e ¦ type F ¦ value F.F"},
		{"java", "record A() { A a = new A {}; }", "type A ¦ value A.a"},
		{"rs", "const fn a() {}\nimpl C { const D: u8 = 1; }\nmod e {}\n#[f]\nstruct G;", "function a() ¦ type C ¦ value C.D ¦ type e ¦ type G"},
		{"ts", "class A { b(c) { d(private_) } e(private f) {} g.h = 1 }\nexport type { I }\nexport class J {}", "type A ¦ function A.b(c) public ¦ function A.e(f) public ¦ statement ¦ import ¦ type J"},
		{"java", "enum A { B; C(int d) {} }\nclass E { F(int g) {} }\nenum H { I; H() {} J(int k) {} }", "type A ¦ type A.A ¦ function A.C(d) public ¦ type E ¦ function E.F(g) public ¦ type H ¦ type H.H ¦ function H.H() public implicit ¦ function H.J(k) public"},
		{"py", "if a:\n  import b\nwith c:\n  import d\nclass Protocol:\n  def e(self): ...", "statement ¦ statement ¦ type Protocol ¦ function Protocol.e(self) public"},
	})
}

func TestWhichFunctionsAreTests(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Tests(), func(test *TestCode) string { return test.Name })
	}
	checkExamples(t, asTestFile, describe, []example{
		{"go", "func Test(t *testing.T) {}\nfunc (s *S) TestA() {}\nfunc TestB(t *testing.T) error {}\nfunc TestC() {}\nfunc FuzzD(f *testing.F) {}", "Test ¦ TestA ¦ FuzzD"},
		{"go", `func BenchmarkA(b *testing.B) { b.Run("c", func(b *testing.B) {}) }`, ""},
		{"java", "class A extends TestCase { public void testB() {} public void c() {} public void testD(int e) {} private void testF() {} int testG; }", "testB"},
		{"java", "class A { public void testB() {} @Test private void c() {} @Test int d; }", ""},
		{"php", "<?php class A { /** b */ function c() {} public $test; const testD = 1; }", ""},
		{"py", "class FakeTest:\n  def test_a(self): pass", "test_a"},
		{"rb", "def a; end\ndef test_b; end\ntest_c = 1", "test_b"},
	})
}

func TestBodies(t *testing.T) {
	describe := func(f *File) string {
		return []string{"placeholder", "literal", "pass-through", "logic"}[f.BodyKind(lastDecl(f))]
	}
	checkExamples(t, inFunction, describe, []example{
		{"go", "return", "placeholder"},
		{"go", "var a = b\nreturn a", "pass-through"},
		{"go", "var a T\nreturn \"a\", b", "pass-through"},
		{"go", `return map[string]*Item{}, *new(T), errors.New("a")`, "literal"},
		{"go", "return []int{} * Size", "logic"},
		{"go", "return (*items)", "logic"},
		{"go", "return make(chan T, 1), make(chan a)", "pass-through"},
		{"go", "return time.Second", "pass-through"},
		{"go", "return item.Kind.Large()", "logic"},
		{"go", "return a.b{}", "pass-through"},
		{"go", "return a + B{}", "logic"},
		{"go", "return fmt.Sprint(1)", "logic"},
		{"go", "return cart.New()", "logic"},
		{"go", "a = 1\nb = c", "pass-through"},
		{"js", "return a[0]", "pass-through"},
		{"js", "return [[1]]", "literal"},
		{"js", "return - a", "logic"},
		{"js", "return 1 - 2", "logic"},
		{"js", "return +1", "logic"},
		{"js", "return new item", "pass-through"},
		{"js", "if (a) {}", "logic"},
		{"js", "void a", "placeholder"},
		{"js", "void a()", "logic"},
		{"js", "return { a(b, c) {} }", "pass-through"},
		{"js", "return { a(b) }", "logic"},
		{"js", "return [a() {}]", "logic"},
		{"js", "return { a(b.c) {} }", "logic"},
		{"py", "return flag.set()", "logic"},
		{"rs", "vec![1]", "literal"},
		{"rs", "!A", "logic"},
		{"rs", "let _ = a;", "placeholder"},
		{"rs", `write!(f, "a")`, "logic"},
		{"rs", `print!(f, "")`, "logic"},
		{"java", "return Arguments.arguments(Optional.empty());", "literal"},
		{"java", "return cart.empty();", "logic"},
		{"java", "return Cart.load();", "logic"},
		{"java", "return empty();", "logic"},
		{"js", "return `a${b}`", "logic"},
		{"go", "return time.time{}", "pass-through"},
		{"go", "return cart.Item", "pass-through"},
		{"go", "return load().Size", "logic"},
		{"rs", "vec.a", "pass-through"},
		{"rb", "a\nb", "pass-through"},
	})
}

func TestValues(t *testing.T) {
	describe := func(f *File) string {
		d := lastDecl(f)
		return flags(map[string]bool{"constant": f.IsConstant(d), "simple": f.IsSimpleValue(d), "constructor": f.IsConstructor(d)})
	}
	checkExamples(t, asFile, describe, []example{
		{"js", "const a = 5 * b", "constant simple"},
		{"js", "const a = b()", "simple"},
		{"js", "const a = b ? 1 : 2", ""},
		{"js", "const a = { b: c() }", ""},
		{"js", "const a = [b => c]", ""},
		{"py", "a = lambda: b + 1", ""},
		{"go", "func NewCart() {}", "constructor"},
		{"go", "func Cart() {}", ""},
		{"java", "class A { A() {} }", "constructor"},
		{"java", "class A { void b() {} }", ""},
		{"js", "class A { A() {} }", ""},
	})
}

func TestLocalNames(t *testing.T) {
	describe := func(f *File) string {
		return flags(f.LocalNames(lastDecl(f)))
	}
	checkExamples(t, inFunction, describe, []example{
		{"go", "a, b := c(d, e, f)\nvar g T\nh.i = 1", "a b g"},
		{"js", "let a; b(c => d, (e, f) => g, (h, i), j); k(l, m)", "a c e f"},
		{"py", "a(b=1)\nfor c, d, e in f: g(h, i)\nj(k in l)", "c d e"},
		{"java", "for (A b : c) { switch (d) { case e: f(g ? 1 : h, (i) -> j); } }", "b i"},
		{"java", "a = b ? (c) : d; int e;", "a e"},
	})
}

func TestDeclaredNames(t *testing.T) {
	describe := func(f *File) string {
		names := f.DeclaredNames()
		for _, noName := range strings.Fields("} struct class pub") {
			delete(names, noName)
		}
		return flags(names)
	}
	checkExamples(t, asFile, describe, []example{
		{"go", "type A struct {\nb C\nd E; f G\n}", "A b d f"},
		{"rs", "struct A { pub b: C }", "A b"},
		{"ts", "class A { constructor(private b, c) { this.d = e; f.g = this.h } }", "A b constructor d"},
		{"rb", "def a\n@b = @c\nd = 1\nend", "@b a"},
		{"php", "<?php function a() { $this->b = $c; }", "a b"},
	})
}

func TestConstantGuards(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.ConstantGuards(lastDecl(f).Body), func(g Guard) string {
			return show(g.Condition) + " gives " + show(g.Constant) + flags(map[string]bool{"result": g.IsResult})
		})
	}
	checkExamples(t, inFunction, describe, []example{
		{"go", "if n == 1 { return 2 }; return n", "n == 1 gives return 2 result"},
		{"go", "if n > 1 { return 2 }", ""},
		{"go", "if n == 1 { return f(n) }", ""},
		{"go", `if n == 1 { a = 2 } else if strings.HasPrefix(s, "b") { a = f() } else if n == 3 { f(4) }`, "n == 1 gives 2"},
		{"go", "for { switch n {\ncase 1:\nreturn 2\ncase 3:\nf()\n} }", "1 : gives return 2 result"},
		{"js", "if (n === 1) return { a: 2 }", "( n === 1 ) gives return { a : 2 } result"},
		{"js", "if (s.startsWith('a')) return 2; if ('equal' > s) return 3", "( s . startsWith ( S(a) ) ) gives return 2 result"},
		{"js", "return n === 1 ? 2 : n", "return n === 1 gives 2 result"},
		{"js", "return n === 1 ? 2", ""},
		{"js", "return ({ 1: 2 })[n] ?? { 3: 4, 5: 6 }[n] ?? { 7: f() }[n] ?? { 8: 9 } ?? { a, }[n]", "1 gives 2"},
		{"js", "switch (n) { case 1: { return 2 } }", "1 : gives return 2 result"},
		{"py", "if n in (1,): return 2\nelif n is None: return 3", "n in ( 1 , ) gives return 2 result ¦ n is None gives return 3 result"},
		{"py", "return 2 if n == 1 else {3: 4}.get(n)", "n == 1 gives return 2 result ¦ 3 gives 4"},
		{"rb", "return 2 if n == 1", "n == 1 gives return 2 result"},
		{"rb", "if n == 1\nreturn 2\nend", "n == 1 gives return 2 result"},
		{"rs", "if n == 1 { return 2; } 0", "n == 1 gives return 2 ; result"},
		{"rs", "match n { 1 => 2, _ => f(n) }", "1 gives 2 result"},
	})
}

func TestDefaultExport(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Decls, func(d *Decl) string {
			if !f.IsDefaultExport(d) {
				return ""
			}
			return summarise(d)
		})
	}
	checkExamples(t, asFile, describe, []example{
		{"js", "function a() {}\nexport default function b() {}", "function b() public implicit"},
		{"js", "function a() {}\nfunction b() {}\nexport default a", "function a() ¦ import"},
		{"js", "function a() {}\nmodule.exports = a", "function a() ¦ import"},
		{"js", "function a() {}\nmodule.exports = a()", "value exports"},
		{"js", "export function a() {}\nmodule.b = c\nmodule.exports.d = a\ne default a", ""},
	})
}

func TestConditions(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Conditions(), func(c Condition) string {
			return strings.Join(strings.Fields(c.Subject+" "+c.Test+" "+c.Text+" "+c.Feature), " ")
		})
	}
	checkExamples(t, asTestFile, describe, []example{
		{"go", "//go:build slow\npackage a", "//go:build slow"},
		{"go", "//go:build linux && arm64\npackage a", ""},
		{"go", "//go:embed a\npackage a\n//go:build slow", ""},
		{"js", "a()", ""},
		{"rs", "#![cfg(a)]\n#![allow(b)]\n#[test] fn c() {}", "::c c ¦ cfg(a)"},
		{"rs", "#![cfg(a)]\nfn b() {}", ""},
		{"rs", "#[cfg(test)] mod a { #![cfg(b)] fn c() {} }\nmod tests;\nmod d;", "mod a ¦ mod tests ¦ mod d"},
		{"rs", "#[cfg(feature = \"a\")] #[test] fn b() {}\n#[cfg(not(test))] #[test] fn c() {}\n#[cfg(not(d))] #[test] fn e() {}", "::b b cfg(feature=a) a ¦ ::c c cfg(not(test)) ¦ ::e e"},
		{"rs", "#[cfg(any(target_os = \"a\", unix))] #[test] fn b() {}\n#[c(cfg(d))] #[test] fn e() {}\n#[cfg(all(test))] #[test] fn f() {}", "::b b ¦ ::e e ¦ ::f f"},
	})
}

func TestIsCollected(t *testing.T) {
	for file, want := range map[string]bool{
		"a/b_test.go": true, "a/b.go": false, "_b_test.go": false, "testdata/b_test.go": false, ".a/b_test.go": false,
		"a.spec.ts": true, "test.js": true, "test/a.js": true, "src/a.js": false,
		"TestA.java": true, "AIT.java": true, "A.java": false,
		"test_a.py": true, "a.py": false, "a.rs": true, "a.txt": false,
	} {
		if IsCollected(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}

func TestMayHoldTests(t *testing.T) {
	for file, want := range map[string]bool{"src/a.rs": true, "src/a.go": false, "tests/a.txt": false, "tests/Fixtures/a.py": false} {
		if MayHoldTests(file, "#[test]") != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}
