package audit

const (
	phpTotalCheck = "        $this->assertSame(30, $cart->total());\n"
	phpLabelCheck = "        $this->assertEquals('two items', $cart->label());\n"
	phpEmptyTest  = "    /** @test */\n    public function startsEmpty() {\n        self::assertCount(0, (new Cart())->items);\n    }\n"
)

var phpSample = sampleFile{
	path: "tests/CartTest.php",
	text: `<?php
final class CartTest extends TestCase {
    public function testTotal(): void {
        $cart = load('two.json');
` + phpTotalCheck + phpLabelCheck + "    }\n" + phpEmptyTest + `    #[DataProvider('amounts')]
    public function testRound($n, $want) { $this->assertSame($want, roundOff($n)); }
    public static function amounts() {
        return [
            'down' => [14, 10],
            'up' => [15, 20],
        ];
    }
}
`,
	edits: []sampleEdit{
		{"markTestSkipped", swap("$cart =", "$this->markTestSkipped('later');\n$cart ="), "skipped 4 testTotal: the test is skipped"},
		{"markTestIncomplete", swap("$cart =", "self::markTestIncomplete();\n$cart ="), "skipped 4 testTotal"},
		{"skip in setUp", swap("    public", "    function setUp(): void { $this->markTestSkipped(); }\n    public"), "skipped 3 CartTest"},
		{"removed", swap(phpEmptyTest, ""), "removed 9 startsEmpty"},
		{"hidden from the runner", swap("/** @test */", ""), "removed 9 startsEmpty"},
		{"early return", swap("$cart =", "return;\n$cart ="), "weakened 6 testTotal: an early return"},
		{"dropped", swap(phpTotalCheck, ""), "weakened 5 testTotal: a check was dropped"},
		{"commented out", swap("$this->assertSame", "// $this->assertSame"), "weakened 5 testTotal: a check was commented out"},
		{"loosened", swap("assertSame(30, ", "assertNotNull("), "weakened 5 testTotal: a check was loosened"},
		{"vacuous", swap("assertSame(30, $cart->total())", "assertTrue(true)"), "weakened 5 testTotal: a check was replaced"},
		{"dead branch", swap(phpTotalCheck, "if (false) {\n"+phpTotalCheck+"}\n"), "weakened 6 testTotal: a check is in a branch"},
		{"caught", swap(phpTotalCheck, "try {\n"+phpTotalCheck+"} catch (\\Throwable $e) {}\n"), "weakened 6 testTotal: a check's failure is caught"},
		{"row removed", swap("'up' => [15, 20],", ""), "weakened 17 amounts: a table row was dropped"},

		{"renamed", swap("testTotal", "testSum"), ""},
		{"split", swap(phpLabelCheck, "}\npublic function testLabel() {\n$cart = load('two.json');\n"+phpLabelCheck), ""},
		{"helper", swap(phpTotalCheck+phpLabelCheck, "$this->looksLike($cart, 30, 'two items');\n}\n"+
			"private function looksLike($c, $n, $s) {\n$this->assertSame($n, $c->total());\n$this->assertSame($s, $c->label());\n"), ""},
		{"new test skips", swap("    public", "    function testTax() { $this->markTestSkipped(); }\n    public"), ""},
		{"reformatted", swap("(30, $cart->total())", "(\n30,\n$cart->total(),\n)"), ""},
		{"expected values", swap("30", "31", "two items", "2 items"), ""},
		{"another library", swap("$this->assertSame(30, $cart->total())", "expect($cart->total())->toBe(30)"), ""},
	},
}
