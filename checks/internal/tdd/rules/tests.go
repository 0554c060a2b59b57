package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// suite is what some test code checks.
type suite struct {
	byName     map[string][]*source.Decl
	statements map[string]bool
}

func (s *suite) add(f *source.File) {
	if s.byName == nil {
		s.byName, s.statements = map[string][]*source.Decl{}, map[string]bool{}
	}
	for _, d := range f.Decls {
		if d.Role == source.Test {
			s.byName[d.Name] = append(s.byName[d.Name], d)
		}
		for _, statement := range f.Statements(d.Body) {
			s.statements[statement.Key()] = s.statements[statement.Key()] || d.ForTests
		}
	}
}

// has reports whether every statement of a test is in the suite.
func (s *suite) has(f *source.File, test *source.Decl) bool {
	return !slices.ContainsFunc(f.Statements(test.Body), func(statement source.Tokens) bool { return !s.statements[statement.Key()] })
}

func testCode(f *source.File, tests bool) []*source.Decl {
	return slices.DeleteFunc(slices.Clone(f.Decls), func(d *source.Decl) bool { return !d.ForTests || (d.Role == source.Test) != tests })
}

func (t *trial) ruleOnTests() (rulings []Ruling) {
	_, gone, added := match(testCode(t.before, true), testCode(t.after, true), behaviour)
	changed, gone, added := match(gone, added, func(d *source.Decl) string { return d.Name })
	var before, after suite
	before.add(t.before)
	after.add(t.after)
	rows := t.helperRows()
	for _, c := range changed {
		// A test that is split keeps its name and gives its checks to others.
		gone = append(gone, c.old)
		switch more := c.new.Rows() - c.old.Rows(); {
		case more > 0:
			rows += more
		case c.old.Extras.Key() == c.new.Extras.Key() && (before.has(t.after, c.new) && after.has(t.before, c.old) || t.isRename(c)):
			rulings = append(rulings, pass("T4", "the tests check what they did"))
		default:
			rulings = append(rulings, t.passOn("T8", "the test "+named(c.new)+" changes", green))
		}
	}
	added = slices.DeleteFunc(added, func(d *source.Decl) bool {
		return before.has(t.after, d) && d.Rows() == 0 || slices.Contains(t.Former, fingerprint(d))
	})
	// One test is allowed whether it is new or not, so the other files need not be read.
	doubtful := 0
	if len(added) > 1 || len(added) == 1 && len(production(t.after)) > 0 {
		added, doubtful = t.trulyNew(added, gone)
	}
	t.newTests = added
	for _, d := range added {
		if more := d.Rows(); more > 1 && !reuses(d, gone) {
			rows += more - 1
		}
	}
	switch {
	case len(added) > 1:
		var names []string
		for _, d := range added[:min(len(added), 5)] {
			names = append(names, named(d))
		}
		return []Ruling{block("T2", fmt.Sprintf("this edit adds %d new tests: %s", len(added), strings.Join(names, ", ")),
			"Add one of them, run it and make it pass; then add the next.")}
	case len(added)+rows > 1:
		rulings = append(rulings, undecided("T7", "no rule can tell whether several new rows ask for new behaviour"))
	case len(added)+doubtful > 1:
		rulings = append(rulings, undecided("T4", "no rule can tell whether these tests are new or only rewritten"))
	case len(added) == 1:
		rulings = append(rulings, pass("T1", "one test is new"))
	case rows == 1:
		rulings = append(rulings, pass("T6", "one row is new"))
	case len(after.statements) > 0 && len(production(t.after)) == 0 || len(gone) > 0:
		rulings = append(rulings, pass("T3", "no test is new"))
	}
	return rulings
}

// helperRows counts the rows that are added to tables outside the tests.
func (t *trial) helperRows() (rows int) {
	for _, c := range pair(testCode(t.before, false), testCode(t.after, false)) {
		if c.old != nil && c.new != nil && (c.new.Role != source.Function || t.after.Weight(c.new) <= source.Literal) {
			rows += max(0, c.new.Rows()-c.old.Rows())
		}
	}
	return rows
}

// trulyNew sorts out the tests that another file has, and counts those that may only be rewritten.
func (t *trial) trulyNew(added, gone []*source.Decl) (fresh []*source.Decl, doubtful int) {
	const mostSearches = 20
	var others suite
	for _, f := range append(t.project.siblings(), t.before) {
		others.add(f)
	}
	for i, d := range added {
		if i < mostSearches && len(fresh) < 2 && !others.has(t.after, d) && d.Name != "" {
			files, _ := t.project.mentioning(d.Name)
			for _, f := range files {
				others.add(f)
			}
		}
		switch {
		case others.has(t.after, d):
		case reuses(d, gone), reuses(d, others.byName[d.Name]):
			doubtful++
		default:
			fresh = append(fresh, d)
		}
	}
	return fresh, doubtful
}

// reuses reports whether a test has no data but that of some others.
func reuses(test *source.Decl, gone []*source.Decl) bool {
	had := map[string]bool{}
	for _, d := range gone {
		for _, t := range slices.Concat(d.Extras, d.Body) {
			had[t.Text] = true
		}
	}
	code := slices.Concat(test.Extras, test.Body)
	for i, t := range code {
		// A failure message is no data, and a call to something else is another check.
		isData := t.IsLiteral() && !strings.Contains(t.Text, "%") && !code.At(i-2).Is("Error Errorf Fatal Fatalf Run")
		isCall := t.Kind == source.Word && code.At(i+1).Is("(") && !slices.ContainsFunc(code, source.Token.IsLiteral)
		if (isData || isCall) && !had[t.Text] {
			return false
		}
	}
	return len(gone) > 0
}
