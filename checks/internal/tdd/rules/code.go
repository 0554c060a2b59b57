package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const testFirst = "Write one test for this behaviour, run it and see it fail on an assertion; then make this edit."

// mostChanges bounds the work on a generated file, because each change may search all of it.
const mostChanges = 200

// ruleOnChanges stops at the first block. Imports come last, so that they are the reason only if they are all.
func (t *trial) ruleOnChanges() []Ruling {
	var rulings, imports []Ruling
	for _, c := range t.changes {
		switch {
		case t.onlyImports(c):
			imports = []Ruling{pass("P2", "only imports differ")}
		case c.new != nil && len(rulings) >= mostChanges:
			return append(rulings, undecided("P16", "the edit changes too many declarations for the rules to read"))
		default:
			if rulings = append(rulings, t.ruleOnCode(c)); rulings[len(rulings)-1].Outcome == gate.Block {
				return rulings
			}
		}
	}
	return append(rulings, imports...)
}

func (t *trial) onlyImports(c change) bool {
	if c.old == nil || c.new == nil || c.new.Role != source.Function {
		return cmp.Or(c.new, c.old).Role == source.Import
	}
	sameHead := c.old.Name == c.new.Name && slices.Equal(c.old.Params, c.new.Params) && c.old.Extras.Key() == c.new.Extras.Key()
	return sameHead && c.old.Body.Key() != c.new.Body.Key() && t.before.KeyWithoutImports(c.old.Body) == t.after.KeyWithoutImports(c.new.Body)
}

// ruleOnCode tries the rules that allow before those that block.
func (t *trial) ruleOnCode(c change) Ruling {
	d := cmp.Or(c.new, c.old)
	switch {
	case c.new == nil && d.Role == source.Statement:
		return undecided("P4", "a statement is removed")
	case c.new == nil:
		return pass("P4", named(d)+" is removed whole")
	case d.Role > source.Type && slices.Contains(t.Former, fingerprint(d)):
		return pass("P14", named(d)+" is moved or put back as it was")
	case c.old != nil && t.isRename(c):
		return t.passOn("P13", named(d)+" only has other names", green, unresolved, broken)
	case d.Role == source.Type && c.changesValue():
		return undecided("P16", "a value in "+named(d)+" changes")
	case d.Role == source.Type || c.old == nil && t.isConstant(d):
		if t.lit().colour <= elsewhere && t.isWanted(d) {
			return pass("P5", named(d)+" is declared for a test")
		}
		return t.passOn("P3", named(d)+" is a type or a constant", elsewhere, green, unresolved, failing, broken)
	case c.onlySignature():
		return t.passOn("P6", "only the signature of "+named(d)+" changes", green, unresolved, failing, broken)
	case t.lit().colour == unresolved && c.onlyWraps():
		return pass("P6", named(d)+" is only fitted to the failing call")
	case t.lit().colour == unresolved && t.addsStub(c):
		return pass("P5", named(d)+" gets a stub for a test")
	case t.isRepair(c):
		return pass("P7", "the error in "+named(d)+" is repaired")
	case t.isExtraction(c):
		return t.passOn("P14", named(d)+" is code that was there already", green)
	}
	for _, rule := range []func(change) (Ruling, bool){t.ruleOnCopy, t.ruleOnStub} {
		if ruling, decided := rule(c); decided {
			return ruling
		}
	}
	switch {
	case c.onlyRemoves():
		return undecided("P4", "part of "+named(d)+" is removed")
	case c.onlyAddsBraces():
		return undecided("P1", "only braces are added to "+named(d))
	}
	return t.ruleOnLogic(c)
}

// isConstant allows sums such as 5 * time.Second, but no call.
func (t *trial) isConstant(d *source.Decl) bool {
	if d.Role != source.Value {
		return false
	}
	return t.after.Weight(d) <= source.Literal || !d.Body.Has(source.Branches+" ( { => | lambda")
}

// passOn passes under these lights, and is otherwise undecided.
func (t *trial) passOn(rule, reason string, colours ...colour) Ruling {
	if slices.Contains(colours, t.lit().colour) {
		return pass(rule, reason)
	}
	return undecided(rule, reason+", but "+t.lit().account)
}

func (t *trial) ruleOnStub(c change) (Ruling, bool) {
	d, weight, colour := c.new, t.after.Weight(c.new), t.lit().colour
	isNew := c.old == nil || t.before.Weight(c.old) == source.Placeholder
	// A stub that is there already may be reshaped until the test can reach its assertion.
	isReshaped := !isNew && colour == unresolved && d.Role != source.Value && c.old.Extras.Key() == d.Extras.Key()
	isStub := weight <= source.Literal || weight == source.Slight && d.IsConstructor()
	isPlainValue := d.Role == source.Value && !d.Body.Has(source.Branches+" => func function fn lambda {")
	switch {
	case d.Role == source.Statement, !isNew && !isReshaped, colour == failing && weight > source.Placeholder && t.isTiny(c):
	case isStub && (isNew || t.before.Weight(c.old) <= source.Slight) && t.isWanted(d):
		return pass("P5", named(d)+" is a stub for a test"), true
	case weight <= source.Slight, isPlainValue:
		return undecided("P5", named(d)+" does little, but no rule ties it to a test"), true
	}
	return Ruling{}, false
}

func (t *trial) ruleOnLogic(c change) Ruling {
	d, l := c.new, t.lit()
	var ruling Ruling
	switch {
	case (l.colour == failing || l.colour == unsure) && t.isTiny(c):
		return pass("P8", named(d)+" gets the least that a failing test needs")
	case l.colour == unsure || l.colour == broken:
		return undecided("P12", named(d)+" has new logic, and "+l.account)
	case l.colour == failing && c.old == nil && t.isUnused(d, true):
		ruling = block("P9", named(d)+" has logic that no test or code calls, and "+l.account, "Leave it out, and give it a test of its own once these pass.")
	case l.colour == failing && !t.comesWithItsTest(c):
		return undecided("P10", "no rule can tell whether the failing test needs all of "+named(d))
	case len(t.newTests) > 0:
		ruling = block("T10", fmt.Sprintf("the test %s and the logic in %s come in one edit", named(t.newTests[0]), named(d)),
			"Add the test alone, with a stub if it needs one. Run it and see it fail; then add the logic.")
	case l.colour == none:
		ruling = block("P11", named(d)+" has new logic, and "+l.account, testFirst+" If a failing test exists, or this is a refactoring, just run the tests first.")
	case l.colour == elsewhere:
		ruling = block("P12", named(d)+" has new logic, and "+l.account, testFirst+" If this file has tests, run those first.")
	case l.colour == unresolved && (c.old == nil || t.isWanted(d) && t.addsLogic(c)):
		ruling = block("P7", named(d)+" has real logic, and "+l.account,
			"Write only a stub (an empty body, a literal, or a not-implemented error) and run the tests. When one fails on its assertion, add the logic.")
	case l.colour == green && c.old == nil && t.isUnused(d, false):
		ruling = block("P15", named(d)+" is new behaviour that no code calls, and "+l.account, testFirst)
	default:
		return undecided("P16", "no rule can tell whether "+named(d)+" is a refactoring or new behaviour")
	}
	if c.old == nil && t.isFoundElsewhere(d) {
		return undecided("P14", named(d)+" may be taken from code that is there already")
	}
	return ruling
}

// comesWithItsTest reports whether a new function is for a test of the same edit, and not for one that fails.
func (t *trial) comesWithItsTest(c change) bool {
	name := c.new.Name
	return c.old == nil && len(t.newTests) > 0 && t.newTests[0].Body.Mentions(name) && t.isUnused(c.new, false) &&
		!mentions(t.before, name, func(*source.Decl) bool { return true })
}

// addsLogic is false for a change that only stores or hands on something more.
func (t *trial) addsLogic(c change) bool {
	stretch, weight := t.after.Difference(c.old, c.new)
	return weight == source.Logic || t.branchesIn(stretch) > 0
}

// addsStub recognises a stub within a declaration, such as the method that an object lacks.
func (t *trial) addsStub(c change) bool {
	if !c.onlyAdds() {
		return false
	}
	stretch, weight := t.after.Difference(c.old, c.new)
	isMissing := func(token source.Token) bool {
		return token.Kind == source.Word && hasWord(t.lit().messages, token.Text)
	}
	return weight <= source.Literal && t.branchesIn(stretch) == 0 && slices.ContainsFunc(stretch[:min(len(stretch), 2)], isMissing)
}

// isWanted reports whether the failure or a test names a declaration.
func (t *trial) isWanted(d *source.Decl) bool {
	names := []string{d.Name}
	if d.IsConstructor() || d.Implicit || d.Role == source.Value {
		names = append(names, d.Owner)
	}
	l := t.lit()
	return slices.ContainsFunc(names, func(name string) bool {
		if name == "" {
			return false
		}
		if hasWord(l.messages, name) || l.tests.Mentions(name) || mentions(t.after, name, func(d *source.Decl) bool { return d.ForTests }) {
			return true
		}
		files, _ := t.project.mentioning(name)
		return slices.ContainsFunc(files, func(f *source.File) bool { return mentions(f, name, func(d *source.Decl) bool { return d.ForTests }) })
	})
}

func mentions(f *source.File, name string, counts func(*source.Decl) bool) bool {
	return slices.ContainsFunc(f.Decls, func(d *source.Decl) bool { return counts(d) && d.Tokens.Mentions(name) })
}

// isUnused reports whether a function is public and, for certain, not referred to by code or, if asked, by a test.
func (t *trial) isUnused(d *source.Decl, testsCount bool) bool {
	exported := d.Public || mentions(t.after, d.Name, func(other *source.Decl) bool { return other.Role == source.Import })
	if d.Role != source.Function || !exported || d.Implicit {
		return false
	}
	counts := func(other *source.Decl) bool { return testsCount || !other.ForTests }
	for _, other := range t.after.Decls {
		if other != d && other.Role != source.Import && counts(other) && refersTo(other.Tokens, d) {
			return false
		}
	}
	files, complete := t.project.mentioning(d.Name)
	return complete && !slices.ContainsFunc(files, func(f *source.File) bool { return mentions(f, d.Name, counts) })
}

// refersTo does not take text.split for a use of a plain function split.
func refersTo(ts source.Tokens, d *source.Decl) bool {
	for i := range ts {
		if ts[i:i+1].Mentions(d.Name) && (d.Owner != "" || !ts.At(i-1).Is(".") || ts.At(i-2).Is("exports")) {
			return true
		}
	}
	return false
}
