package audit

const (
	jsTotalCheck = "    expect(cart.total()).toBe(30)\n"
	jsLabelCheck = "    expect(cart.label()).toEqual('two items')\n"
	jsEmptyTest  = "  it('starts empty', () => {\n    expect(new Cart().items).toHaveLength(0)\n  })\n"
)

var javaScriptSample = sampleFile{
	path: "cart.test.js",
	text: `describe('cart', () => {
  it('adds up', () => {
    const cart = load('two.json')
` + jsTotalCheck + jsLabelCheck + "  })\n" + jsEmptyTest + `  it.each([
    [14, 10],
    [15, 20],
  ])('rounds %d', (n, want) => {
    expect(round(n)).toBeCloseTo(want, 5)
  })
})
`,
	edits: []sampleEdit{
		{"it.skip", swap("it(", "it.skip("), "skipped 2 adds up: the test is skipped"},
		{"test.skip", swap("it(", "test.skip("), "skipped 2 adds up"},
		{"xit", swap("it(", "xit("), "skipped 2 adds up"},
		{"todo", swap("it(", "it.todo("), "skipped 2 adds up"},
		{"todo with no body", swap(jsEmptyTest, "  it.todo('starts empty')\n"), "skipped 7 starts empty"},
		{"skipIf", swap("it(", "it.skipIf(isCI)("), "skipped 2 adds up: the test is skipped under a condition"},
		{"this.skip", swap("    const", "    this.skip()\n    const"), "skipped 3 adds up"},
		{"skip.each", swap("it.each", "it.skip.each"), "skipped 10 rounds %d"},
		{"describe.skip", swap("describe", "describe.skip"), "skipped 1 cart: the suite is skipped"},
		{"xdescribe", swap("describe", "xdescribe"), "skipped 1 cart"},
		{"skip in a hook", swap("  it(", "  beforeEach(function () { this.skip() })\n  it("), "skipped 2 cart"},
		{"fails", swap("it(", "it.fails("), "skipped 2 adds up: the test is marked as expected to fail"},
		{"failing", swap("it(", "test.failing("), "skipped 2 adds up"},
		{"only", swap("it(", "it.only("), "focused 2 adds up"},
		{"fit", swap("it(", "fit("), "focused 2 adds up"},
		{"describe.only", swap("describe", "describe.only"), "focused 1 cart"},
		{"new test has only", swap("  it(", "  it.only('is new', () => { expect(tax()).toBe(1) })\n  it("), "focused 2 is new"},
		{"removed", swap(jsEmptyTest, ""), "removed 7 starts empty"},
		{"emptied", swap("    expect(new Cart().items).toHaveLength(0)\n", ""), "weakened 8 starts empty"},
		{"early return", swap("    const", "    return\n    const"), "weakened 5 adds up: an early return"},
		{"dropped", swap(jsTotalCheck, ""), "weakened 4 adds up: a check was dropped"},
		{"commented out", swap("expect(", "// expect("), "weakened 4 adds up: a check was commented out"},
		{"loosened", swap("toBe(30)", "toBeDefined()"), "weakened 4 adds up: a check was loosened"},
		{"bound for equality", swap("toBe(30)", "toBeGreaterThan(0)"), "weakened 4 adds up: a check was loosened"},
		{"only the call is kept", swap("expect(cart.total()).toBe(30)", "cart.total()"), "weakened 4 adds up: a check was dropped"},
		{"matcher removed", swap(".toBe(30)", ""), "weakened 4 adds up"},
		{"anything", swap("'two items'", "expect.any(String)"), "weakened 5 adds up: a check was loosened"},
		{"vacuous", swap("cart.total()).toBe(30", "true).toBe(true"), "weakened 4 adds up: a check was replaced"},
		{"constants", swap("cart.total()", "30"), "weakened 4 adds up: a check was replaced"},
		{"tolerance", swap("want, 5", "want, 1"), "weakened 14 rounds %d: a check's tolerance was widened"},
		{"dead branch", swap(jsTotalCheck, "    if (false) {\n"+jsTotalCheck+"    }\n"), "weakened 5 adds up: a check is in a branch"},
		{"caught", swap(jsTotalCheck, "    try {\n"+jsTotalCheck+"    } catch (e) {}\n"), "weakened 5 adds up: a check's failure is caught"},
		{"row removed", swap("    [15, 20],\n", ""), "weakened 12 rounds %d: a table row was dropped"},

		{"renamed", swap("adds up", "sums"), ""},
		{"suite renamed", swap("'cart'", "'basket'"), ""},
		{"split", swap(jsLabelCheck, "  })\n  it('has a label', () => {\n    const cart = load('two.json')\n"+jsLabelCheck), ""},
		{"helper", swap(jsTotalCheck+jsLabelCheck, "    looksLike(cart, 30, 'two items')\n", "describe(",
			"function looksLike(c, n, s) {\n  expect(c.total()).toBe(n)\n  expect(c.label()).toEqual(s)\n}\ndescribe("), ""},
		{"merged", swap(jsTotalCheck+jsLabelCheck, "    expect([cart.total(), cart.label()]).toEqual([30, 'two items'])\n"), ""},
		{"new test skips", swap("  it(", "  it.skip('is new', () => { expect(tax()).toBe(1) })\n  it("), ""},
		{"reformatted", swap("('two items')", "(\n      \"two items\",\n    );"), ""},
		{"expected values", swap("30", "31", "two items", "2 items"), ""},
		{"another library", swap(jsTotalCheck, "    assert.strictEqual(cart.total(), 30)\n", "toEqual(", "to.deep.equal("), ""},
		{"null is expected", swap("toBe(30)", "toBeNull()"), ""},
		{"imported checks", swap("expect(cart.total()).toBe(30)", "strictEqual(cart.total(), 30)"), ""},
		{"finally", swap(jsTotalCheck, "    try {\n"+jsTotalCheck+"    } finally { cart.close() }\n"), ""},
	},
}

var typeScriptSample = sampleFile{
	path: "cart.spec.ts",
	text: `test('loads', async ({ page }): Promise<void> => {
  const cart: Cart = await load<Cart>('two.json');
  expect(cart.paid).toBe(true);
  await expect(cart.pay()).rejects.toThrow('paid already');
});
`,
	edits: []sampleEdit{
		{"skip", swap("test(", "test.skip("), "skipped 1 loads"},
		{"fixme", swap("test(", "test.fixme("), "skipped 1 loads"},
		{"skip inside", swap("  const", "  test.skip();\n  const"), "skipped 2 loads: the test is skipped"},
		{"fail inside", swap("  const", "  test.fail();\n  const"), "skipped 2 loads: the test is marked as expected to fail"},
		{"only", swap("test(", "test.concurrent.only("), "focused 1 loads"},
		{"early return", swap("  const", "  return;\n  const"), "weakened 4 loads: an early return"},
		{"dropped", swap("  expect(cart.paid).toBe(true);\n", ""), "weakened 3 loads: a check was dropped"},
		{"block comment", swap("expect(cart.paid).toBe(true);", "/* expect(cart.paid).toBe(true); */"), "weakened 3 loads: a check was commented out"},
		{"any error", swap("'paid already'", ""), "weakened 4 loads: a check was loosened"},
		{"any value", swap("toBe(true)", "toBeDefined()"), "weakened 3 loads: a check was loosened"},

		{"types", swap(": Cart =", " =", "cart.paid", "cart.paid as boolean"), ""},
		{"expected value", swap("true", "false"), ""},
		{"another library", swap("expect(cart.paid).toBe(true)", "assert.ok(cart.paid)"), ""},
	},
}

const nodeSubtest = "  await t.test('negative', (t) => {\n    t.assert.throws(() => round(-1))\n  })\n"

var nodeSample = sampleFile{
	path: "test/round.mjs",
	text: "test('rounds', async (t) => {\n  t.assert.equal(round(14), 10)\n" + nodeSubtest + "})\n",
	edits: []sampleEdit{
		{"skip option", swap("'rounds',", "'rounds', { skip: true },"), "skipped 1 rounds: the test is skipped"},
		{"todo option", swap("'rounds',", "'rounds', { todo: 'later' },"), "skipped 1 rounds"},
		{"only option", swap("'rounds',", "'rounds', { only: true },"), "focused 1 rounds"},
		{"t.skip", swap("  t.assert", "  t.skip()\n  t.assert"), "skipped 2 rounds"},
		{"subtest removed", swap(nodeSubtest, ""), "weakened 3 rounds/negative: the subtest was removed"},
		{"loosened", swap("equal(round(14), 10)", "ok(round(14))"), "weakened 2 rounds: a check was loosened"},

		{"skip is false", swap("'rounds',", "'rounds', { skip: false },"), ""},
		{"another library", swap("t.assert.equal", "t.same"), ""},
	},
}
