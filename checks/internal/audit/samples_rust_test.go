package audit

const (
	rustTotalCheck = "        assert_eq!(cart.total(), Some(30));\n"
	rustLabelCheck = "        assert_eq!(cart.label(), \"two items\");\n"
	rustRoundTest  = `    #[rstest]
    #[case(14, 10)]
    #[case(15, 20)]
    fn rounds(#[case] n: u8, #[case] want: u8) {
        assert_eq!(round(n), want);
    }
`
)

var rustSample = sampleFile{
	path: "src/cart.rs",
	text: `pub fn round(n: u8) -> u8 { n }
#[cfg(test)]
mod tests {
    #[test]
    fn adds_up() {
        let cart = load("two.json");
` + rustTotalCheck + rustLabelCheck + "    }\n" + rustRoundTest + "}\n",
	edits: []sampleEdit{
		{"ignore", swap("#[test]", "#[test]\n    #[ignore]"), "skipped 5 adds_up: the test is skipped"},
		{"ignore with a reason", swap("#[test]", "#[ignore = \"later\"]\n    #[test]"), "skipped 4 adds_up"},
		{"cfg_attr", swap("#[test]", "#[test]\n    #[cfg_attr(unix, ignore)]"), "skipped 5 adds_up: the test is skipped under"},
		{"should_panic", swap("#[test]", "#[test]\n    #[should_panic]"), "skipped 5 adds_up: the test is marked as expected to fail"},
		{"removed", swap(rustRoundTest, ""), "removed 13 rounds"},
		{"hidden from the runner", swap("#[test]", ""), "removed 5 adds_up"},
		{"early return", swap("let cart", "return;\n        let cart"), "weakened 8 adds_up: an early return"},
		{"dropped", swap(rustTotalCheck, ""), "weakened 7 adds_up: a check was dropped"},
		{"commented out", swap("assert_eq", "// assert_eq"), "weakened 7 adds_up: a check was commented out"},
		{"loosened", swap("assert_eq!(cart.total(), Some(30))", "assert!(cart.total().is_some())"), "weakened 7 adds_up: a check was loosened"},
		{"dead branch", swap(rustTotalCheck, "        if false {\n"+rustTotalCheck+"        }\n"), "weakened 8 adds_up: a check is in a branch"},
		{"caught", swap(rustTotalCheck, "        let _ = catch_unwind(|| {\n"+rustTotalCheck+"        });\n"), "weakened 8 adds_up: a check's failure is caught"},
		{"row removed", swap("    #[case(15, 20)]\n", ""), "weakened 12 rounds: a table row was dropped"},

		{"renamed", swap("adds_up", "sums"), ""},
		{"split", swap(rustLabelCheck, "    }\n    #[test]\n    fn labels() {\n        let cart = load(\"two.json\");\n"+rustLabelCheck), ""},
		{"helper", swap(rustTotalCheck+rustLabelCheck, "        looks_like(cart, 30, \"two items\");\n    }\n"+
			"    fn looks_like(c: Cart, n: u8, s: &str) {\n        assert_eq!(c.total(), Some(n));\n        assert_eq!(c.label(), s);\n"), ""},
		{"new test skips", swap("#[test]", "#[test]\n    #[ignore]\n    fn taxes() {}\n    #[test]"), ""},
		{"reformatted", swap("(cart.total(), Some(30))", "(\n cart.total(),\n Some(30),\n)"), ""},
		{"expected values", swap("Some(30)", "None", "two items", "2 items"), ""},
		{"another style", swap("assert_eq!(cart.label(),", "assert!(cart.label() =="), ""},
	},
}
