package source

import (
	"fmt"
	"strings"
	"testing"
)

func TestStrictness(t *testing.T) {
	describe := func(f *File) string {
		claim := f.ClaimOf(lastStep(f))
		text := []string{"unknown", "vacuous", "truthy", "partial", "approximate", "exact"}[claim.Strictness]
		if claim.Tolerance > 0 {
			text += fmt.Sprintf(" %.2g", claim.Tolerance)
		}
		return text + flags(map[string]bool{"nil": claim.ExpectsNil, "boolean": claim.ExpectsBoolean, "present": claim.OnlyPresence})
	}
	checkExamples(t, inTest, describe, []example{
		{"py", "assert total == 3", "exact"},
		{"py", "assert total > 0", "partial"},
		{"py", "assert item in cart", "partial"},
		{"py", "assert total != 0", "truthy"},
		{"py", "assert total == None", "truthy nil"},
		{"py", "assert total is not None", "truthy present"},
		{"py", "assert not (total is None)", "truthy present"},
		{"py", "assert total == False", "truthy boolean"},
		{"py", "assert total == f(g(None)) + h(a=True)", "exact"},
		{"py", "assert total", "truthy"},
		{"py", "assertTrue(total)", "truthy"},
		{"py", "assertEven(total)", "unknown"},
		{"py", "assertEqual(total, None)", "truthy nil"},
		{"py", "assertEqual(total, ANY)", "partial"},
		{"py", "assert total != True", "truthy"},
		{"py", "assert not total == True", "truthy"},
		{"py", "with pytest.raises(Exception): a()", "truthy"},
		{"py", "total == 3", "unknown"},
		{"js", "expect(total).not.toBe(0)", "truthy"},
		{"js", "expect(total).not.toBe(true)", "truthy"},
		{"js", "expect(total).toBeEven()", "unknown"},
		{"js", "assert.even(total)", "unknown"},
		{"js", "assert(cart.total)", "truthy"},
		{"js", "expect(total).toEqual(expect.any(Number))", "partial"},
		{"js", "expect(total).toEqual(any)", "exact"},
		{"js", "expect(typeof total).toBe('number')", "truthy"},
		{"js", "expect(f).toThrow()", "truthy"},
		{"js", "expect(f).toThrow('why')", "exact"},
		{"js", "expect(total).toBeDefined()", "truthy present"},
		{"js", "expect(total).toBeNull()", "truthy nil"},
		{"go", "if !ok { t.Fail() }", "truthy"},
		{"go", "if total == 0 { t.Fail() }", "truthy"},
		{"go", "if cart == nil { t.Fail() }", "truthy present"},
		{"go", "assert.True(t, ok)", "truthy boolean"},
		{"go", "assert.Equal(t, reflect.TypeOf(a), b)", "truthy"},
		{"rb", "expect(total).not_to eq(0)", "truthy"},
		{"rb", "expect(total).to be > 0", "partial"},
		{"rb", "expect(action).to raise_error", "truthy"},
		{"rs", "assert!(total == None);", "truthy nil"},
		{"rs", "assert!(! ready(None));", "truthy present"},
		{"java", "assertThat(total, is(notNullValue()));", "truthy"},
		{"java", "assertThat(total, is(not(0)));", "unknown"},
		{"java", "assertThat(total, is(sum(1)));", "exact"},
		{"java", "assertThat(total, is(equal));", "exact"},
		{"java", "assertTrue(cart.count());", "truthy"},
		{"java", "assertTrue(cart.equals(other));", "exact"},
		{"java", "assertTrue(Carts.count(a));", "exact"},
		{"java", "assertTrue(load().count());", "exact"},
		{"java", "assertTrue(a, count());", "exact"},

		{"py", "assert True", "vacuous"},
		{"py", "assertEven(True)", "unknown"},
		{"py", "assert total == 3 or True", "vacuous"},
		{"py", "assert total == 3 or ready", "exact"},
		{"js", "expect(total)", "vacuous"},
		{"js", "expect(total, 3)", "unknown"},
		{"js", "expect(30).toBe(30)", "vacuous"},
		{"py", "assert a.total() == a.total()", "vacuous"},
		{"py", "assert a > a", "partial"},
		{"py", "assert a == -a", "exact"},
		{"py", "assert len(a) == a", "exact"},
		{"py", "assertIs(load(), load())", "exact"},
		{"py", "assertIs(a, a)", "vacuous"},
		{"js", "expect(load(1)).toBe(load(1))", "exact"},
		{"js", "expect(a).toEqual(String(a))", "exact"},
		{"go", "assert.Empty(t, t)", "exact"},

		{"py", "assert abs(a - b) < 1e-3", "approximate 0.001"},
		{"py", "assert a == approx(1)", "approximate 1e-06"},
		{"py", "assert a == approx(1, rel=0.1)", "approximate 0.1"},
		{"py", "assert a == approx(rel, 2)", "approximate 1e-06"},
		{"py", "assertAlmostEqual(a, 1)", "approximate 1e-07"},
		{"py", "assertAlmostEqual(a, 1, 2)", "approximate 0.01"},
		{"py", "assertAlmostEqual(a, 1, places=3)", "approximate 0.001"},
		{"py", "assertAlmostEqual(places, 1, msg)", "approximate 1e-07"},
		{"js", "expect(a).toBeCloseTo(1)", "approximate 0.01"},
		{"js", "expect(a).toBeCloseTo(1, 4)", "approximate 0.0001"},
		{"go", "assert.InDelta(t, 1, a, 0.5)", "approximate 0.5"},
		{"go", "assert.InDelta()", "approximate"},
		{"java", "assertEquals(1.5, total, 0.01);", "approximate 0.01"},
		{"java", `assertEquals("why", total, 2);`, "exact"},
		{"java", "assertEquals(total, 2);", "exact"},
		{"java", "assertSame(a, b, 2);", "exact"},
		{"py", "assertEven(total != 0)", "truthy"},
		{"py", "assertEven(total == None)", "truthy nil"},
		{"js", "cart.assertEven(total)", "unknown"},
		{"js", "expect(a).toEqual(expect.closeTo(1, 0.5))", "approximate 0.5"},
		{"py", "assert f(True) == None", "truthy nil"},
	})
}

func TestNamesAndLiterals(t *testing.T) {
	describe := func(f *File) string {
		claim := f.ClaimOf(lastStep(f))
		return fmt.Sprint(claim.Names, claim.Literals)
	}
	checkExamples(t, inTest, describe, []example{
		{"js", "expect(count as Size).toEqual(anything(), 'a', null)", "[count] [a]"},
		{"js", "cart.count(any)", "[cart count any] []"},
		{"py", "self.assertEqual(cart.total(), 3)", "[cart total] [3]"},
	})
}

func TestValuesOf(t *testing.T) {
	describe := func(f *File) string {
		return strings.Join(f.ValuesOf(lastStep(f)), " ")
	}
	checkExamples(t, inTest, describe, []example{
		{"js", "a = [-1, - b, `${c}`, null, true, 'd']", "-1 ${c} nil true d"},
		{"js", "const a: 'b' = 2", "2"},
		{"js", "expect(a).toBe(true)", ""},
		{"js", "expect(a).toBe(null)", "nil"},
		{"js", "expect(a).toBeNull()", "nil"},
		{"js", "expect(a).toBeDefined()", "nil not"},
		{"js", "expect(a).toBeFalsy()", "not"},
		{"js", "assert.equal(a, 'b', 'why')", "b"},
		{"js", "assert.equal(a, 'b', 3)", "3 b"},
		{"js", "assert.ok(a, 'why')", ""},
		{"js", "t.true(a, 'why')", ""},
		{"js", "assert.notOk(a, 'why')", "not"},
		{"js", "expect(a, 'b', 'c').toBe(1)", "1 b c"},
		{"js", "assert (a, 'b')", "b"},
		{"js", "t.type(a, 'b')", "b"},
		{"go", `assert.Equal(t, a, "b", "why")`, "b"},
		{"go", `assert.Equal(t.a, "b", "why")`, "b"},
		{"py", "assertIsNone(a, 'why')", "nil"},
		{"py", "assertIsNotNone(a, 'why')", "nil not"},
		{"py", "assert not a, 'why'", "not"},
		{"rb", "assert_equal 'a', b(c), 'why'", "a"},
		{"rb", "assert_equal 'a', b(c, d, 'e')", "a e"},
		{"rs", "assert!(!a);", "not"},
		{"js", "assert(a && ! b)", "not"},
		{"js", "assert(a(!b))", "not"},
		{"js", "assert(a != b)", "not"},
	})
}

func TestKindsOfStep(t *testing.T) {
	describe := func(f *File) string {
		step := lastStep(f)
		return flags(map[string]bool{
			"guard": f.OnlyGuardsAgainstError(step), "logs": f.OnlyLogs(step), "exits": f.OnlyExits(step),
			"expects": step.Kind == Action && step.HoldsExpectation(),
		})
	}
	checkExamples(t, inTest, describe, []example{
		{"go", "if err != nil { t.Fail() }", "guard"},
		{"go", "if err == nil { t.Fail() }", ""},
		{"go", "if err != want { t.Fail() }", ""},
		{"go", "if item != nil { t.Fail() }", ""},
		{"go", "if err != nil && a { t.Fail() }", ""},
		{"go", "require.NoError(t, load())", "guard"},
		{"go", "assert.Nil(t, err)", "guard"},
		{"go", "assert.Nil(t, cart)", ""},
		{"go", "assert.NotNil(t, err)", ""},
		{"go", "_ = cart.total", "logs"},
		{"go", `t.Log("cart", a.cart, b)`, "logs"},
		{"go", "return", "exits"},
		{"go", "return a", ""},
		{"go", "a", ""},
		{"go", "wantTotal := 1", "expects"},
		{"js", "a['want'] = 1", ""},
	})
}

func TestTestData(t *testing.T) {
	describe := func(f *File) string {
		code := f.Tests()[0].Decl.Body
		var data Tokens
		for i, token := range code {
			if f.IsTestData(code, i) {
				data = append(data, token)
			}
		}
		return show(data)
	}
	checkExamples(t, inTest, describe, []example{
		{"go", `t.Error("why", 1); fmt.Sprintf("%d", "a")`, "1 S(a)"},
	})
}
