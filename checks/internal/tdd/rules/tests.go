package rules

import (
	"fmt"
	"maps"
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
		if !d.ForTests {
			continue
		}
		if d.Role == source.Test {
			s.byName[d.Name] = append(s.byName[d.Name], d)
		}
		for _, statement := range f.Statements(d.Body) {
			s.statements[statement.Key()] = true
		}
	}
}

// has reports whether every statement of a test is in the suite.
func (s *suite) has(f *source.File, test *source.Decl) bool {
	return !slices.ContainsFunc(f.Statements(test.Body), func(statement source.Tokens) bool { return !s.statements[statement.Key()] })
}

// onlySetUpMoves reports whether a test makes the checks that it did, and the data of its set-up is still in the file.
func (t *trial) onlySetUpMoves(c change, helpers map[string]bool) bool {
	old, now := checksOf(t.before, c.old), checksOf(t.after, c.new)
	isForeign := func(token source.Token) bool {
		isSign := token.Kind == source.Punct || token.Kind == source.Block
		return !isSign && !token.Is("let const var mut") && !helpers[token.Text]
	}
	before, after := c.old.Body.Code(), c.new.Body.Code()
	lost, gained := addedTokens(after, before), addedTokens(before, after)
	return len(old) > 0 && slices.Equal(old, now) && !gained.Has("return") && !slices.ContainsFunc(slices.Concat(lost, gained), isForeign)
}

func checksOf(f *source.File, test *source.Decl) (keys []string) {
	for _, statement := range f.Statements(test.Body) {
		if statement.Check() {
			// What was a variable may now be a field of the test's class.
			keys = append(keys, withoutReceivers(statement).Key())
		}
	}
	return keys
}

func withoutReceivers(statement source.Tokens) (rest source.Tokens) {
	code := statement.Code()
	for i, t := range code {
		if !t.Is("self this") && !code.At(i-1).Is("self this") {
			rest = append(rest, source.Token{Kind: t.Kind, Text: t.Text})
		}
	}
	return rest
}

// textsOf collects the names of some declarations, and the names and data in them.
func textsOf(decls []*source.Decl) map[string]bool {
	all := map[string]bool{}
	for _, d := range decls {
		all[d.Name] = true
		maps.Copy(all, texts(d.Extras, d.Body))
	}
	return all
}

func testCode(f *source.File, tests bool) []*source.Decl {
	return slices.DeleteFunc(slices.Clone(f.Decls), func(d *source.Decl) bool { return !d.ForTests || (d.Role == source.Test) != tests })
}

func (t *trial) ruleOnTests() []Ruling {
	_, gone, added := match(testCode(t.before, true), testCode(t.after, true), behaviour)
	changed, gone, added := match(gone, added, func(d *source.Decl) string { return d.Name })
	var before, after suite
	before.add(t.before)
	after.add(t.after)
	rows, rulings := t.ruleOnTables()
	helpers := textsOf(testCode(t.after, false))
	for _, c := range changed {
		// A test that is split keeps its name and gives its checks to others.
		gone = append(gone, c.old)
		sameExtras := c.old.Extras.Key() == c.new.Extras.Key()
		switch more := t.after.Rows(c.new) - t.before.Rows(c.old); {
		case more > 0:
			rows += more
		case sameExtras && (before.has(t.after, c.new) && after.has(t.before, c.old) || t.isRename(c)):
			rulings = append(rulings, pass("T4", "the tests check what they did"))
		case sameExtras && t.onlySetUpMoves(c, helpers):
			rulings = append(rulings, pass("T5", "only the set-up of the tests moves"))
		default:
			rulings = append(rulings, t.passOn("T8", "the test "+named(c.new)+" changes", green))
		}
	}
	added = slices.DeleteFunc(added, func(d *source.Decl) bool {
		return before.has(t.after, d) && t.after.Rows(d) == 0 || slices.Contains(t.Former, fingerprint(d))
	})
	// One test is allowed whether it is new or not, so the other files need not be read.
	doubtful, replaced := 0, textsOf(gone)
	if len(added) > 1 || len(added) == 1 && len(production(t.after)) > 0 {
		added, doubtful = t.trulyNew(added, replaced)
	}
	t.newTests = added
	for _, d := range added {
		if more := t.after.Rows(d); more > 1 && !reuses(d, replaced) {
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

// ruleOnTables looks at the tables outside the tests. It counts the new rows, and rules on those that change.
func (t *trial) ruleOnTables() (rows int, rulings []Ruling) {
	for _, c := range pair(testCode(t.before, false), testCode(t.after, false)) {
		if c.old == nil || c.new == nil || c.new.Role == source.Function && t.after.Weight(c.new) > source.Literal {
			continue
		}
		had := t.before.Rows(c.old)
		if rows += max(0, t.after.Rows(c.new)-had); had > 0 && c.new.Role == source.Value && c.changesValue() {
			rulings = append(rulings, t.passOn("T8", "the table "+named(c.new)+" changes", green))
		}
	}
	return rows, rulings
}

// trulyNew sorts out the tests that another file has, and counts those that may only be rewritten.
func (t *trial) trulyNew(added []*source.Decl, replaced map[string]bool) (fresh []*source.Decl, doubtful int) {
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
		switch namesakes := others.byName[d.Name]; {
		case others.has(t.after, d):
		case reuses(d, replaced), reuses(d, textsOf(namesakes[:min(len(namesakes), mostSearches)])):
			doubtful++
		default:
			fresh = append(fresh, d)
		}
	}
	return fresh, doubtful
}

// reuses reports whether a test has no data but what some others had.
func reuses(test *source.Decl, had map[string]bool) bool {
	code := slices.Concat(test.Extras, test.Body)
	hasLiterals := slices.ContainsFunc(code, source.Token.IsLiteral)
	for i, t := range code {
		// A failure message is no data, and a call to something else is another check.
		isData := t.IsLiteral() && !strings.Contains(t.Text, "%") && !code.At(i-2).Is("Error Errorf Fatal Fatalf Run")
		isCall := t.Kind == source.Word && code.At(i+1).Is("(") && !hasLiterals
		if (isData || isCall) && !had[t.Text] {
			return false
		}
	}
	return len(had) > 0
}
