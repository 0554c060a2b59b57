package audit

const (
	goTotalCheck = "\tif got := cart.Total(); got != 30 {\n\t\tt.Errorf(\"got %d\", got)\n\t}\n"
	goLabelCheck = "\tassert.Equal(t, \"two items\", cart.Label())\n"
	goEmptyTest  = "func TestEmpty(t *testing.T) {\n\trequire.Len(t, New().Items(), 0)\n}\n"
)

var goSample = sampleFile{
	path: "cart_test.go",
	text: `package cart

func TestTotal(t *testing.T) {
	cart, err := Load("two.json")
	if err != nil {
		t.Fatal(err)
	}
` + goTotalCheck + goLabelCheck + "}\n\n" + goEmptyTest,
	edits: []sampleEdit{
		{"Skip", swap("\tcart,", "\tt.Skip(\"later\")\n\tcart,"), "skipped 4 TestTotal: the test is skipped"},
		{"Skipf", swap("\tcart,", "\tt.Skipf(\"%d\", 1)\n\tcart,"), "skipped 4 TestTotal"},
		{"SkipNow", swap("\tcart,", "\tt.SkipNow()\n\tcart,"), "skipped 4 TestTotal"},
		{"skip in a suite", swap("\tcart,", "\ts.T().Skip()\n\tcart,"), "skipped 4 TestTotal"},
		{"skip for a failure", swap("t.Errorf", "t.Skipf"), "skipped 9 TestTotal: the test is skipped under a condition"},
		{"skip if short", swap("\tcart,", "\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tcart,"), "skipped 5 TestTotal"},
		{"skip in a helper", swap("\tcart,", "\tlater(t)\n\tcart,", "func TestEmpty", "func later(t *testing.T) { t.Skip() }\nfunc TestEmpty"), "skipped 4 TestTotal"},
		{"removed", swap(goEmptyTest, ""), "removed 14 TestEmpty: the test was removed"},
		{"hidden from the runner", swap("TestEmpty", "testEmpty"), "removed 14 TestEmpty"},
		{"test in a comment", swap(goEmptyTest, "/*\n"+goEmptyTest+"*/\n"), "removed 14 TestEmpty"},
		{"early return", swap("\tcart,", "\treturn\n\tcart,"), "weakened 6 TestTotal: an early return"},
		{"return under a condition", swap(goTotalCheck, "\tif cart.Total() == 0 {\n\t\treturn\n\t}\n"+goTotalCheck), "weakened 11 TestTotal: a check runs only under"},
		{"dropped", swap(goLabelCheck, ""), "weakened 11 TestTotal: a check was dropped"},
		{"dropped with its call", swap(goTotalCheck, ""), "weakened 8 TestTotal: a check was dropped"},
		{"dropped, and another added", swap(goTotalCheck, "\tassert.NotNil(t, cart)\n"), "weakened 8 TestTotal"},
		{"commented out", swap("\tassert.", "\t// assert."), "weakened 11 TestTotal: a check was commented out"},
		{"loosened", swap(`Equal(t, "two items", `, "NotEmpty(t, "), "weakened 11 TestTotal: a check was loosened"},
		{"bound for equality", swap("got != 30", "got < 0"), "weakened 8 TestTotal: a check was loosened"},
		{"logged", swap("t.Errorf", "t.Logf"), "weakened 9 TestTotal: a failure is now only logged"},
		{"error check dropped, and another test has one", swap("\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n", "", goEmptyTest,
			goEmptyTest+"func TestSave(t *testing.T) {\n\terr := Save()\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n}\n"), "weakened 5 TestTotal: a check was dropped"},
		{"compared with itself", swap(`"two items"`, "cart.Label()"), "weakened 11 TestTotal: a check was replaced by one that cannot fail"},
		{"dead branch", swap(goLabelCheck, "\tif false {\n"+goLabelCheck+"\t}\n"), "weakened 12 TestTotal: a check is in a branch"},
		{"dead condition", swap("got != 30", "false && got != 30"), "weakened 8 TestTotal"},

		{"renamed", swap("TestTotal", "TestSum"), ""},
		{"renamed and edited", swap("TestTotal", "TestSum", "30", "31"), ""},
		{"variable renamed", swap("got := cart.Total(); got", "sum := cart.Total(); sum", ", got)", ", sum)"), ""},
		{"split", swap(goLabelCheck, "}\n\nfunc TestLabel(t *testing.T) {\n\tcart, _ := Load(\"two.json\")\n"+goLabelCheck), ""},
		{"helper", swap(goTotalCheck+goLabelCheck, "\tlooksLike(t, cart, 30, \"two items\")\n}\n\n"+
			"func looksLike(t *testing.T, c *Cart, n int, s string) {\n\tassert.Equal(t, n, c.Total())\n\tassert.Equal(t, s, c.Label())\n"), ""},
		{"error checked by a helper", swap("cart, err := Load(\"two.json\")\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}", "cart := mustLoad(t, \"two.json\")"), ""},
		{"new test skips", swap(goEmptyTest, goEmptyTest+"func TestTax(t *testing.T) {\n\tt.Skip()\n}\n"), ""},
		{"any is a type", swap(`"two items"`, `any("two items")`), ""},
		{"whole value compared", swap(goTotalCheck+goLabelCheck, "\tassert.Equal(t, golden, cart)\n"), ""},
		{"reformatted", swap(`(t, "two items", cart.Label())`, "(\n\t\tt,\n\t\t\"two items\",\n\t\tcart.Label(),\n\t)"), ""},
		{"expected values", swap("30", "31", "two items", "2 items"), ""},
		{"another library", swap(goTotalCheck, "\trequire.Equal(t, 30, cart.Total())\n"), ""},
	},
}

const goSubtest = "\tt.Run(\"negative\", func(t *testing.T) {\n\t\tassert.Panics(t, func() { Round(-1) })\n\t})\n"

var goTableSample = sampleFile{
	path: "round_test.go",
	text: `package cart

func TestRound(t *testing.T) {
	tests := []struct{ in, want int }{
		{14, 10},
		{15, 20},
	}
	for _, tt := range tests {
		assert.Equal(t, tt.want, Round(tt.in))
	}
` + goSubtest + "}\n",
	edits: []sampleEdit{
		{"row removed", swap("\t\t{15, 20},\n", ""), "weakened 6 TestRound: a table row was dropped"},
		{"row commented out", swap("{15", "// {15"), "weakened 6 TestRound: a table row was commented out"},
		{"row passed over", swap("\t\tassert.Eq", "\t\tif tt.in == 15 {\n\t\t\tcontinue\n\t\t}\n\t\tassert.Eq"), "weakened 12 TestRound"},
		{"subtest removed", swap(goSubtest, ""), "weakened 11 TestRound/negative: the subtest was removed"},
		{"subtest skipped", swap("\t\tassert.Panics", "\t\tt.Skip()\n\t\tassert.Panics"), "skipped 12 TestRound/negative"},

		{"row changed", swap("15, 20", "15, 10"), ""},
		{"rows keyed", swap("{14, 10}", "{in: 14, want: 10}", "{15, 20}", "{in: 15, want: 20}"), ""},
		{"rows reordered", swap("{14, 10},\n\t\t{15, 20}", "{15, 20},\n\t\t{14, 10}"), ""},
		{"subtest renamed", swap("negative", "below zero"), ""},
		{"subtest made a test", swap(goSubtest, "}\n\nfunc TestNegative(t *testing.T) {\n\tassert.Panics(t, func() { Round(-1) })\n"), ""},
	},
}
