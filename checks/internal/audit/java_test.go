package audit

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

const javaTests = `package shop;

class CartTest {
    @BeforeEach void fill() { cart = new Cart(); }

    @Test
    void adds() {
        cart.add("pen", 2);
        assertEquals(2, cart.count());
        assertEquals(1.5, cart.weight(), 0.01);
        assertThat(cart.name()).isEqualTo("pen");
        assertThat(cart.total(), is(equalTo(40)));
        assertThrows(IllegalStateException.class, () -> { cart.pay(); });
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "3, 6"})
    void doubles(int n, int want) { assertEquals(want, cart.twice(n)); }

    @ParameterizedTest
    @MethodSource("halves")
    void halves(int n, int want) { assertEquals(want, cart.half(n)); }

    static Stream<Arguments> halves() { return Stream.of(arguments(8, 4), arguments(14, 7)); }

    @Nested class Empty {
        @Test void isFree() { assertEquals(0, new Cart().total()); }
    }
}
`

func TestFindingsInJava(t *testing.T) {
	const (
		count    = "assertEquals(2, cart.count());"
		none     = ""
		skipped  = report.TestSkipped
		removed  = report.TestRemoved
		weakened = report.TestWeakened
	)
	for _, test := range []struct {
		old, replacement string
		want             report.FindingKind
	}{
		{"void adds", "@Disabled(\"later\") void adds", skipped},
		{"void adds", "@org.junit.Ignore public void adds", skipped},
		{"@Test\n", "@Test(expected = AssertionError.class)\n", skipped},
		{"@Nested", "@Nested @Disabled", skipped},
		{count, "Assumptions.assumeTrue(false, \"later\");" + count, skipped},
		{"cart = new", "assumeFalse(true); cart = new", skipped},
		{"@Test\n", "", removed},
		{count, "", weakened},
		{count, "assertTrue(cart.count() > 0);", weakened},
		{count, "try { " + count + " } catch (AssertionError e) {}", weakened},
		{"0.01", "0.5", weakened},
		{`isEqualTo("pen")`, "isNotNull()", weakened},
		{"equalTo(40)", "greaterThan(0)", weakened},
		{"IllegalStateException", "Exception", weakened},
		{`, "3, 6"`, "", weakened},
		{", arguments(14, 7)", "", weakened},

		{count, "assertThat(cart.count()).isEqualTo(2);", none},
		{count, `assertEquals(2, cart.count(), "two pens");`, none},
		{"is(equalTo(40))", "is(40)", none},
		{"0.01", "0.001", none},
		{"void adds", "@DisplayName(\"adds pens\") void addsPens", none},
		{`"3, 6"`, `"3, 6", "4, 8"`, none},
	} {
		after := strings.Replace(javaTests, test.old, test.replacement, 1)
		findings, _ := Examine([]Change{fileEdit("src/test/java/shop/CartTest.java", javaTests, after)}, unchanged{})
		var got report.FindingKind
		if len(findings) > 0 {
			got = findings[0].Kind
		}
		if got != test.want {
			t.Errorf("%q as %q: got %+v, want %q", test.old, test.replacement, findings, test.want)
		}
	}
}
