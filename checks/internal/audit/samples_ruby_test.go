package audit

const (
	rubyTotalCheck = "    expect(cart.total).to eq(30)\n"
	rubyLabelCheck = "    expect(cart.label).to eq('two items')\n"
	rubyEmptyTest  = "  it 'starts empty' do\n    expect(Cart.new.items).to be_empty\n  end\n"
)

var rspecSample = sampleFile{
	path: "spec/cart_spec.rb",
	text: `RSpec.describe Cart do
  it 'adds up' do
    cart = load('two.json')
` + rubyTotalCheck + rubyLabelCheck + "  end\n" + rubyEmptyTest + `  it 'rounds' do
    [[14, 10], [15, 20]].each do |n, want|
      expect(round(n)).to eq(want)
    end
  end
end
`,
	edits: []sampleEdit{
		{"xit", swap("it '", "xit '"), "skipped 2 adds up: the test is skipped"},
		{"skip for it", swap("it '", "skip '"), "skipped 2 adds up"},
		{"pending for it", swap("it '", "pending '"), "skipped 2 adds up"},
		{"skip", swap("cart =", "skip 'later'\n    cart ="), "skipped 3 adds up"},
		{"pending", swap("cart =", "pending\n    cart ="), "skipped 3 adds up"},
		{"skip option", swap("up' do", "up', skip: true do"), "skipped 2 adds up"},
		{"skip symbol", swap("up' do", "up', :skip do"), "skipped 2 adds up"},
		{"xdescribe", swap("describe", "xdescribe"), "skipped 1 Cart: the suite is skipped"},
		{"fit", swap("it '", "fit '"), "focused 2 adds up"},
		{"focus symbol", swap("up' do", "up', :focus do"), "focused 2 adds up"},
		{"removed", swap(rubyEmptyTest, ""), "removed 7 starts empty"},
		{"early next", swap("cart =", "next\n    cart ="), "weakened 5 adds up: an early return"},
		{"dropped", swap(rubyTotalCheck, ""), "weakened 4 adds up: a check was dropped"},
		{"commented out", swap("expect(", "# expect("), "weakened 4 adds up: a check was commented out"},
		{"loosened", swap("eq(30)", "be_truthy"), "weakened 4 adds up: a check was loosened"},
		{"bound for equality", swap("eq(30)", "be > 0"), "weakened 4 adds up: a check was loosened"},
		{"dead branch", swap("eq(30)", "eq(30) if false"), "weakened 4 adds up: a check is in a branch"},
		{"caught", swap(rubyLabelCheck, rubyLabelCheck+"  rescue Exception\n"), "weakened 4 adds up: a check's failure is caught"},
		{"row removed", swap(", [15, 20]", ""), "weakened 11 rounds: a table row was dropped"},

		{"renamed", swap("adds up", "sums"), ""},
		{"split", swap(rubyLabelCheck, "  end\n  it 'has a label' do\n    cart = load('two.json')\n"+rubyLabelCheck), ""},
		{"helper", swap(rubyTotalCheck+rubyLabelCheck, "    looks_like cart, 30, 'two items'\n  end\n"+
			"  def looks_like(c, n, s)\n    expect(c.total).to eq(n)\n    expect(c.label).to eq(s)\n"), ""},
		{"new test skips", swap("  it '", "  xit 'is new' do\n  end\n  it '"), ""},
		{"reformatted", swap("eq(30)", "eq 30", "'two items'", `"two items"`), ""},
		{"expected values", swap("30", "31", "two items", "2 items"), ""},
		{"another library", swap("expect(cart.total).to eq(30)", "assert_equal 30, cart.total"), ""},
	},
}

var minitestSample = sampleFile{
	path: "test/tax_test.rb",
	text: "class TaxTest < Minitest::Test\n  def test_rate\n    assert_equal 21, rate('NL')\n  end\nend\n",
	edits: []sampleEdit{
		{"skip", swap("assert", "skip\n    assert"), "skipped 3 test_rate"},
		{"skip unless", swap("assert", "skip 'slow' unless ENV['CI']\n    assert"), "skipped 3 test_rate: the test is skipped under"},
		{"early return", swap("assert", "return\n    assert"), "weakened 4 test_rate: an early return"},
		{"loosened", swap("assert_equal 21,", "refute_nil"), "weakened 3 test_rate: a check was loosened"},

		{"another library", swap("assert_equal 21, rate('NL')", "_(rate('NL')).must_equal 21"), ""},
	},
}
