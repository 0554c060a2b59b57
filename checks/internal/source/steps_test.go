package source

import (
	"strings"
	"testing"
)

func describeStep(step Step) string {
	text := []string{"", "check ", "row "}[step.Kind] + show(step.Tokens)
	text += []string{"", " (after return)", " (dead)", " (caught)", " (skipped)"}[step.Reach]
	return text + strings.Repeat(" ?", step.Conditions)
}

func describeBlock(block *TestCode) string {
	if block.Parent == nil && block.Skip == NotSkipped {
		return ""
	}
	text := []string{"suite ", "test ", "helper "}[block.Kind] + block.Name
	text += []string{"", " sometimes", " fails", " skipped"}[block.Skip]
	return text + flags(map[string]bool{"focused": block.FocusLine > 0})
}

func TestSteps(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Tests()[0].Steps, describeStep)
	}
	checkExamples(t, inTest, describe, []example{
		{"go", "if a := b(); a != 1 || c { t.Error(d); t.Fail() } else if e { f() } else { g() }", "a := b ( ) ; a != 1 || c ¦ check a != 1 ¦ check c ¦ e ¦ f ( ) ? ¦ g ( ) ?"},
		{"go", "t.Fatal(a); s.T().Error(b); log.Fatal(c); t.Error = d; s.T(e).Error(f)", "check t . Fatal ( a ) ¦ check s . T ( ) . Error ( b ) ¦ log . Fatal ( c ) ¦ t . Error = d ¦ s . T ( e ) . Error ( f )"},
		{"go", "is := assert.New(t); is.Equal(a, b); log.Check(c); Equal(d); asserted(e); Assert(f); wssert(g)", "is := assert . New ( t ) ¦ check is . Equal ( a , b ) ¦ log . Check ( c ) ¦ Equal ( d ) ¦ asserted ( e ) ¦ check Assert ( f ) ¦ wssert ( g )"},
		{"go", "checkTotal(t, a); checkTotal(a); total(t, a)", "check checkTotal ( t , a ) ¦ checkTotal ( a ) ¦ total ( t , a )"},
		{"go", "check := func(a int) *B { require.True(t, a) }; check(1); c := 2; c(3)", "check := func ( a int ) * B ¦ check require . True ( t , a ) ¦ check check ( 1 ) ¦ c := 2 ¦ c ( 3 )"},
		{"go", "go func() { a() }(); { b() }; c := D{1}; e := []struct { f int }{}; var g interface {}", "go func ( ) ( ) ¦ a ( ) ¦ b ( ) ¦ c := D { 1 } ¦ e := [ ] struct { f int } { } ¦ var g interface { }"},
		{"go", "for range Sizes { a() }; b(func(c, d, e, f int) error { g() })", "for range Sizes ¦ a ( ) ¦ b ( func ( c , d , e , f int ) error ) ¦ g ( )"},
		{"go", "return\nassert.True(t, a)", "return ¦ check assert . True ( t , a ) (after return)"},
		{"js", "if (a) b(); c()", "( a ) ¦ b ( ) ? ¦ c ( )"},
		{"js", "if (a) return; b(); if (c) { d(); return }; e(); if (f) return expect(g).h(); i()", "( a ) ¦ return ? ¦ b ( ) ? ¦ ( c ) ? ¦ d ( ) ? ? ¦ return ? ? ¦ e ( ) ? ¦ ( f ) ? ¦ check return expect ( g ) . h ( ) ? ? ¦ i ( ) ?"},
		{"js", "if (true) { a() }; if (false) return; b(); if (1) return; c()", "( true ) ¦ a ( ) ¦ ( false ) ¦ return (dead) ? ¦ b ( ) ¦ ( 1 ) ¦ return ¦ c ( ) (after return)"},
		{"js", "if (false && a) b(); if (a && false) c(); if (false && a || d) e(); if (false == a) f(); if (a == false) g(); if (a && h) i(); if ('0') j()", "( false && a ) ¦ b ( ) (dead) ? ¦ ( a && false ) ¦ c ( ) (dead) ? ¦ ( false && a || d ) ¦ e ( ) ? ¦ ( false == a ) ¦ f ( ) ? ¦ ( a == false ) ¦ g ( ) ? ¦ ( a && h ) ¦ i ( ) ? ¦ ( S(0) ) ¦ j ( ) ?"},
		{"js", "if ((a) || (b)) c(); if (d) return { e }", "( ( a ) || ( b ) ) ¦ c ( ) ? ¦ ( d ) ¦ return { e } ?"},
		{"js", "try { expect(a).b() } catch { c() } finally { expect(d).e() }", "check expect ( a ) . b ( ) (caught) ¦ c ( ) ? ¦ check expect ( d ) . e ( ) ?"},
		{"js", "try { expect(a).b() } catch (e) { throw e }; try { expect(c).d() } catch (e) { expect(e).f() }; try { expect(g).h() } finally {}", "check expect ( a ) . b ( ) ¦ throw e ? ¦ check expect ( c ) . d ( ) ¦ check expect ( e ) . f ( ) ? ¦ check expect ( g ) . h ( )"},
		{"js", "switch (a) { case 1: b(); default: c() }", "switch ( a ) ¦ b ( ) ? ¦ c ( ) ?"},
		{"js", "t.equal(a); console.error(b); equal(c); d(equal(e)); f.g.ok(h); return t.fail()", "check t . equal ( a ) ¦ console . error ( b ) ¦ check equal ( c ) ¦ d ( equal ( e ) ) ¦ check f . g . ok ( h ) ¦ check return t . fail ( )"},
		{"js", "run(assert, a); expectedCart.add(b); expect = c; 'assert'(d); expect[0]; assert.e(f); g.should.exist; assertion.h()", "run ( assert , a ) ¦ expectedCart . add ( b ) ¦ expect = c ¦ S(assert) ( d ) ¦ expect [ 0 ] ¦ check assert . e ( f ) ¦ check g . should . exist ¦ assertion . h ( )"},
		{"js", "function assertA() { b() }; class Should {}", "function assertA ( ) ¦ b ( ) ¦ class Should { }"},
		{"js", "const a = async (b) => expect(b).c(); function d() { assert(e) }; const f = function () { assert(g) }; await a(); d(); f(); a.b", "check const a = async ( b ) => expect ( b ) . c ( ) ¦ function d ( ) ¦ check assert ( e ) ¦ const f = function ( ) ¦ check assert ( g ) ¦ check await a ( ) ¦ check d ( ) ¦ check f ( ) ¦ a . b"},
		{"js", "const { a } = b; c = d || {}; for (const e of {}) {}; do { f() } while (g); { h() }; return { i }", "const { a } = b ¦ c = d || { } ¦ for ( const e of { } ) ¦ do while ( g ) ¦ f ( ) ¦ h ( ) ¦ return { i }"},
		{"js", "const a = (): B => { c() }; function d(): { e: F } { g() }", "const a = ( ) : B => ¦ c ( ) ¦ function d ( ) : { e : F } ¦ g ( )"},
		{"py", "if a: b()\nelif c:\n  d()\nelse: e()", "a ¦ b ( ) ? ¦ c ¦ d ( ) ? ¦ e ( ) ?"},
		{"py", "try:\n  assert a\nexcept:\n  pass\ntry:\n  assert b\nexcept KeyError:\n  pass", "check assert a (caught) ¦ pass ? ¦ check assert b ¦ pass ?"},
		{"py", "try: a()\nexcept E: b()", "a ( ) ¦ b ( ) ?"},
		{"py", "with suppress(KeyError):\n  assert a\nwith suppress(Exception):\n  assert {b} == c", "with suppress ( KeyError ) : ¦ check assert a ¦ with suppress ( Exception ) : ¦ check assert { b } == c (caught)"},
		{"py", "if a:\n  raise AssertionError(b)", "a ¦ check a"},
		{"rb", "unless true\na\nend\nb if c\nd unless false\nif\nend", "true ¦ a (dead) ? ¦ c ¦ b ? ¦ false ¦ d"},
		{"rb", "a(1) { b }\nc { d }\ne f => { g: 1 }\nH { i }", "a ( 1 ) ¦ b ¦ c ¦ d ¦ e f => { g : 1 } ¦ H { i }"},
		{"rb", "assert a\nrescue Exception\nb", "check assert a (caught) ¦ rescue Exception ¦ b"},
		{"rs", "{ a(); } for b in SIZES { c(); } let d = E { f }; g(async move { h() }, |i| { j() }); return K { l };", "a ( ) ¦ for b in SIZES ¦ c ( ) ¦ let d = E { f } ¦ g ( async move , | i | ) ¦ h ( ) ¦ j ( ) ¦ return K { l }"},
		{"rs", "fn a() -> B { c() } while D { e() }", "fn a ( ) -> B ¦ c ( ) ¦ while D ¦ e ( )"},
		{"java", "if (a) { fail(); } else { b(); } c(() -> { d(); }); new E { f };", "( a ) ¦ check a ¦ b ( ) ? ¦ c ( ( ) => ) ¦ d ( ) ¦ new E { f }"},
		{"php", "if ($a) { $this->fail(); } if ($b) { self::assertTrue($c); } $d->fail();", "( $a ) ¦ check $a ¦ ( $b ) ¦ check self :: assertTrue ( $c ) ? ¦ $d -> fail ( )"},
		{"js", "if (a) { return; b() }; c(); if ((d) || (e)) t.fail()", "( a ) ¦ return ? ¦ b ( ) (after return) ? ¦ c ( ) ¦ ( ( d ) || ( e ) ) ¦ check ( d ) ¦ check ( e )"},
		{"js", "const a = (b) => { assert(b) }; async function c() { assert(d) }; a(); return c(); e(function () { assert(f) }); e()", "const a = ( b ) => ¦ check assert ( b ) ¦ async function c ( ) ¦ check assert ( d ) ¦ check a ( ) ¦ check return c ( ) ¦ e ( function ( ) ) (after return) ¦ check assert ( f ) (after return) ¦ e ( ) (after return)"},
		{"js", "class A { b = expect(c) }; d = e(equal); AssertA.b(); await equal(f)", "class A { b = expect ( c ) } ¦ d = e ( equal ) ¦ AssertA . b ( ) ¦ await equal ( f )"},
		{"go", "a(func() interface{} { b() }); for _, c := range []D{{1}} { e() }", "a ( func ( ) interface { } ) ¦ b ( ) ¦ for _ , c := range [ ] D { { 1 } } ¦ e ( )"},
		{"rb", "a = if b\nc\nend", "a = if ¦ b ¦ c"},
	})
}

func TestRows(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.TestCode(), func(block *TestCode) string {
			return joined(block.Steps, func(step Step) string { return strings.TrimSpace(describeStep(step) + " " + step.Table) })
		})
	}
	checkExamples(t, asTestFile, describe, []example{
		{"go", "var rows = []R{{1}, {skip: true}, {skip: false}, {a: true}, {skip, true}}\nfunc TestA(t *testing.T) { for _, r := range rows { assert.True(t, r) } }", "row { 1 } rows ¦ row { skip : true } (skipped) rows ¦ row { skip : false } rows ¦ row { a : true } rows ¦ row { skip , true } rows ¦ for _ , r := range rows ¦ check assert . True ( t , r )"},
		{"go", "func TestA(t *testing.T) { a := []int{1}; b := []int{2}; for range a { c() }; for range b { t.Run(d, e) } }", "a := [ ] int { 1 } ¦ for range a ¦ c ( ) ¦ for range b ¦ t . Run ( d , e ) ¦ row 2 b"},
		{"go", "func TestA(t *testing.T) { a := func() { b() }; for range a { t.Fail() }; switch 1 { case 1: t.Fail() } }", "a := func ( ) ¦ b ( ) ¦ for range a ¦ check t . Fail ( ) ¦ switch 1 ¦ check case 1"},
		{"js", "const rows = [1, 2]\nit.each(rows)('a', b)", "row 1 rows ¦ row 2 rows ¦ b"},
		{"js", "const rows = load()\nlet more\nit.each(rows)('a', b); it.each([3,,])('c', d)", "const rows = load ( ) ¦ let more ¦ b ¦ row 3 ¦ d"},
		{"js", "[1].forEach(a => it('b', c))", "row 1 ¦ c"},
		{"py", "@parametrize('a', [param(1, marks=mark.skip), param(2, marks=mark.xfail), param(3, marks=mark.slow)])\ndef test_a(): b", "row param ( 1 , marks = mark . skip ) (skipped) ¦ row param ( 2 , marks = mark . xfail ) (skipped) ¦ row param ( 3 , marks = mark . slow ) ¦ b"},
		{"rs", "const ROWS: [u8; 1] = [1];\n#[test] fn a() { for b in &ROWS { assert!(b); } for c in vec![2] { assert!(c); } }", "row 1 ROWS ¦ for b in & ROWS ¦ check assert ! ( b ) ¦ for c in vec ! [ 2 ] ¦ check assert ! ( c ) ¦ row 2"},
		{"java", `class A { List b() { return List.of(1); } @ParameterizedTest @MethodSource("b") void c() {} }`, "row 1 b"},
		{"java", "class A { @ParameterizedTest @CsvSource(a = \"b\", c = \"\"\"\n1\n\"\"\") void d() {} }", "row S(1)"},
		{"php", "<?php class A { function b() { return [1]; } private function c() { return [2]; } function d() { return new E([3]); } } function f() { return [4]; }", "row 1 b ¦ return [ 2 ] ¦ return new E ( [ 3 ] ) ¦ return [ 4 ]"},
		{"rs", "#[rstest] #[case(1)] fn a() { let b = [2]; for c in b { assert!(c); } }", "row 1 ¦ for c in b ¦ check assert ! ( c ) ¦ row 2 b"},
		{"js", "it('a', () => { while ([1]) { assert(b) } })", "while ( [ 1 ] ) ¦ check assert ( b )"},
		{"js", "it.each('a')('b', c); it.each`d`('e', f)", "c ¦ f"},
		{"php", "<?php class A { function b() { return c([1]); } }", "return c ( [ 1 ] )"},
	})
}

func TestBlocks(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.TestCode(), describeBlock)
	}
	checkExamples(t, asTestFile, describe, []example{
		{"js", "it('a', { skip: true }, b); it('c', { skip: 'why' }, d); it('e', { skip: f }, g); it('h', { skip: false, only: false }, i); it('j', { only: true }, k)", "test a skipped ¦ test c skipped ¦ test e sometimes ¦ test h ¦ test j focused"},
		{"js", "it('a', 'skip', b); it('c', skip, d); it('e', f[{ skip: true }]); it('g', h, [skip: true])", "test a ¦ test c ¦ test e ¦ test g"},
		{"js", "it('a'); it.skipIf(b)('c', d); it.failing('e', f); xit('g', h); test.describe('i', () => {}); describe(J, function () {})", "test a skipped ¦ test c sometimes ¦ test e fails ¦ test g skipped ¦ suite i ¦ suite J"},
		{"js", "it('a', () => { test.skip(b) }); it('c', () => { test.skip(true) }); it('d', () => { test.skip() }); it('e', () => { t.skip(f) })", "test a sometimes ¦ test c skipped ¦ test d skipped ¦ test e skipped"},
		{"js", "it('a', () => { test.fail() }); it('b', () => { test.fail(c) }); it('d', () => { t.fail() })", "test a fails ¦ test b ¦ test d"},
		{"js", "describe('s', () => { if (false) { it('a', b) }; it('e', f); return; it('c', d) })", "suite s ¦ test a skipped ¦ test e ¦ test c skipped"},
		{"js", "function test(a) {}\nit = { a }\nb.test(() => {})\ntest.step('c', () => {})\nit\nit.d", "helper test"},
		{"js", "test 'a' { b }", ""},
		{"go", `func TestA(t *testing.T) { t.Run("b"+c, func() {}); Run("d", func() {}); t.Run("e", f); if false { t.Skip() } }`, "test TestA"},
		{"go", "func a(t *testing.T) { t.Skip() }\nfunc TestB(t *testing.T) { a(t) }\nfunc TestC(t *testing.T) { if d { a(t) } }\nfunc TestE(t *testing.T) { return; a(t) }\nfunc f(t *testing.T) { a(t) }", "helper a skipped ¦ test TestB skipped ¦ test TestC sometimes ¦ test TestE ¦ helper f"},
		{"go", "func TestA(t *testing.T) { skipOnWindows(t) }\nfunc TestB(t *testing.T) { skipSpaces(c) }\nfunc TestD(t *testing.T) { t.Skip() }\nfunc TestE(t *testing.T) { TestD(t) }", "test TestA sometimes ¦ test TestB ¦ test TestD skipped ¦ test TestE"},
		{"go", "func skipAll(t *testing.T) { t.Skip() }\nfunc (s *S) TestA() { skipAll(t) }", "helper skipAll skipped ¦ suite S ¦ test TestA skipped"},
		{"py", "import a\npytestmark = [mark.skip]", "suite  skipped"},
		{"py", "def test_a():\n  pytest.importorskip('b')\ndef setup(): pass", "test test_a sometimes ¦ helper setup"},
		{"rb", "it 'a', :skip do\nend\nit('b', :focus) { c }\nit 'skip' do\nend\nit 'd', skip do\nend\nskip 'e' do\nend\nit 'f' do\nskip 'g'\nend", "test a skipped ¦ test b focused ¦ test skip ¦ test d ¦ test e skipped ¦ test f skipped"},
		{"rb", "def test(a)\nend\nit = { b: 1 }\nit 'c'\nd(skip { e })\nit 'f',\ng do\nend\nA::test('h')\nit { i }", "helper test ¦ test"},
		{"rs", "#[test] #[cfg_attr(a, ignore)] fn b() {}\n#[test] #[cfg_attr(c, d)] fn e() {}\n#[test] #[f(ignore)] fn g() {}", "test b sometimes ¦ test e ¦ test g"},
		{"php", "<?php it('a', function () {})->skip(); it('b', fn () => c()); [skip];", "test a skipped ¦ test b"},
		{"java", `class A { @Test void b() { assumeTrue(false || c); } @Test void d() { assumeFalse(true, "why"); } }`, "suite A ¦ test b sometimes ¦ test d skipped"},
		{"rb", "it 'a' do\nskip\nb { skip 'c' }\nskip 'd', e { f }.g\nend\nit 'h', i(:skip) do\nend", "test a skipped ¦ test h"},
		{"js", "describe('a', () => {}); it.each([1])('b', c)", "suite a ¦ test b"},
	})
}

func TestWhatATestCallHolds(t *testing.T) {
	describe := func(f *File) string {
		d := f.TestCode()[1].Decl
		return joined([]string{d.Title, show(d.Extras), show(d.Body)}, strings.TrimSpace)
	}
	checkExamples(t, asTestFile, describe, []example{
		{"js", "it.only('a', { b }, () => { c })", "a ¦ it . only { b } ¦ c"},
		{"js", "it(`${a}`, b, () => c({ d }))", "it ¦ c ( { d } )"},
		{"js", "it('a', function () { b })", "a ¦ it ¦ b"},
		{"rb", "it('a', b => 1) do\nc\nend", "a ¦ it ¦ c"},
		{"rb", "shared_examples 'a' do\nb\nend", "shared_examples ¦ b"},
		{"php", "<?php it('a', fn () => b());", "a ¦ it ¦ b ( )"},
	})
}

func TestHelpers(t *testing.T) {
	describe := func(f *File) string {
		return joined(f.Helpers(), func(d *Decl) string { return show(d.Body) })
	}
	checkExamples(t, asTestFile, describe, []example{
		{"js", "import a from 'a'\nconst b = 1\ndescribe('c', () => { d(); it('e', () => { f() }) })", "1 ¦ d ( )"},
		{"py", "import a\ndef b(): c\ndef test_d(): e", "c"},
	})
}

func TestWhichStepsAreTheSame(t *testing.T) {
	for _, test := range []struct {
		extension, first, second string
		wantSame                 bool
	}{
		{"py", "assert(ready)", "assert ready", true},
		{"py", "assert ready()", "assert ready", false},
		{"py", "a = 2 * (b + c)", "a = 2 * b + c", false},
		{"py", "a = (b)", "a: int = b", true},
		{"js", "a(',')", "a(';')", false},
		{"go", "err = a()\nassert.NoError(t, err)", "err = b()\nassert.NoError(t, err)", false},
		{"go", "err = a()\nassert.Equal(t, 1, err)", "err = b()\nassert.Equal(t, 1, err)", true},
		{"go", "err = a()\nc = d\nassert.NoError(t, err)", "err = a()\nc = e1\nassert.NoError(t, err)", true},
		{"go", "err = a()\nuse(err)", "err = b()\nuse(err)", true},
	} {
		keyOf := func(code string) uint64 {
			f, err := Outline(inTest(test.extension, code))
			if err != nil {
				t.Fatal(err)
			}
			return lastStep(f).Key
		}
		if (keyOf(test.first) == keyOf(test.second)) != test.wantSame {
			t.Errorf("%q and %q: want same = %v", test.first, test.second, test.wantSame)
		}
	}
}
