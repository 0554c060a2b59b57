package source

import (
	"slices"
	"strings"
)

// This file reads the statements that decide whether other code runs.

// branch is a condition, and the code that runs if it holds. An else has no condition.
type branch struct {
	condition, body Tokens
	// isNegated is set if the code runs when the condition does not hold.
	isNegated bool
	// isCase is set where the condition is only a value to compare with.
	isCase bool
}

// splitIf returns the branches of an if with all its else parts.
func (l *Language) splitIf(statement Tokens) []branch {
	var branches []branch
	for len(statement) > 0 {
		if statement[0].Is("else") && statement.At(1).Is("if") {
			statement = statement[1:]
		}
		end := statement.find(1, "else "+l.statements.elseIf)
		if end < 0 {
			end = len(statement)
		}
		condition, body := l.splitBranch(statement[1:end], statement[0].Is("else"))
		branches = append(branches, branch{condition: condition, body: body, isNegated: statement[0].Is(l.statements.unless)})
		statement = statement[end:]
	}
	return branches
}

// splitBranch splits what follows the keyword of a branch.
func (l *Language) splitBranch(code Tokens, isElse bool) (condition, body Tokens) {
	block := code.lastBlock()
	endsInBlock := block >= 0 && code.after(block) == len(code) && !code.At(block-1).Is("return")
	colon := code.find(0, ":")
	switch {
	case endsInBlock && block == 0 && !isElse:
		// The condition is the first statement of the block, as in Ruby.
		inner := code.inside(0)
		if len(inner) == 0 {
			return nil, nil
		}
		end := l.statements.endOf(inner, 0)
		return inner[:end], inner[end:]
	case endsInBlock && code.At(block-1).Is(":"):
		return code[:block-1], code.inside(block)
	case endsInBlock:
		return code[:block], code.inside(block)
	case code.At(0).Is("(") && !isElse && !l.goesOnComparing(code.At(code.after(0))):
		return code[:code.after(0)], code[code.after(0):]
	case colon >= 0:
		return code[:colon], code[colon+1:]
	case block > 0:
		// The value of the function follows, as in Rust.
		return code[:block], code.inside(block)
	}
	return nil, code
}

// goesOnComparing recognises what follows the bracket in: if (a, b) == (1, 2): return 3.
func (l *Language) goesOnComparing(t Token) bool {
	return t.Is(comparisonSigns) || t.Is(l.statements.and) || t.Is(l.statements.or) || t.Is(l.bodies.membership)
}

func (r *testReader) readBranch(b branch, at *place) {
	// Go lets a statement come before the condition.
	test := b.condition[b.condition.find(0, ";")+1:].withoutParentheses()
	if len(b.condition) > 0 {
		header := *at
		header.inHeader = true
		r.readSimpleStatement(b.condition, &header)
	}
	never, always := r.constantCondition(test)
	if b.isNegated {
		never, always = always, never
	}
	inside := at.under(test)
	if never {
		inside.cutOff(InDeadBranch)
	}
	if always {
		inside.conditions = at.conditions
	}
	r.readBody(b.body, inside)

	onlyExits := b.body.At(0).Is(r.statements.exits) && len(r.Statements(b.body)) == 1 && !r.isCheck(b.body)
	switch {
	case onlyExits && always:
		at.cutOff(AfterReturn)
	case onlyExits && !never:
		at.conditions++
	}
}

// constantCondition recognises the conditions that never hold, and those that always do.
func (r *testReader) constantCondition(condition Tokens) (never, always bool) {
	if condition.At(0).Is("!") || condition.At(0).Is(r.statements.not) {
		if condition.find(0, r.statements.and+" "+r.statements.or) < 0 {
			never, always = r.constantCondition(condition[1:])
			return always, never
		}
	}
	if value, isSwitch := r.switches[condition.last().Text]; isSwitch && (len(condition) == 1 || condition.isMemberChain()) {
		condition = Tokens{value}
	}
	l := r.Language
	isFalse := func(t Token) bool { return t.Is(l.constants.falses) }
	switch {
	case len(condition) == 1 && condition[0].Kind == Number:
		return condition[0].Text == "0", condition[0].Text == "1"
	case len(condition) == 1:
		return isFalse(condition[0]), condition[0].Is(l.constants.trues)
	case condition.find(0, l.statements.or) >= 0:
		return false, false // false && a || b
	case isFalse(condition.At(0)) && condition.At(1).Is(l.statements.and):
		return true, false // false && a
	}
	return isFalse(condition.last()) && condition.At(len(condition)-2).Is(l.statements.and), false
}

func (ts Tokens) withoutParentheses() Tokens {
	if ts.At(0).Is("(") && ts.after(0) == len(ts) {
		return ts.inside(0)
	}
	return ts
}

func (r *testReader) readTry(statement Tokens, at *place) {
	clauses := "else " + r.statements.handler + " " + r.statements.cleanUp
	for start := 0; start < len(statement); {
		end := statement.find(start+1, clauses)
		if end < 0 {
			end = len(statement)
		}
		inside := at.under(nil)
		if start == 0 {
			inside = *at
			inside.inTry = true
		}
		if start == 0 && r.swallowsFailures(statement[end:]) {
			inside.cutOff(Caught)
		}
		_, body := r.splitBranch(statement[start+1:end], true)
		r.readBody(body, inside)
		start = end
	}
}

// swallowsFailures reports whether the handlers of a try catch a failed check, and do not fail in turn.
func (r *testReader) swallowsFailures(handlers Tokens) bool {
	if !handlers.At(0).Is(r.statements.handler) {
		return false
	}
	catchesAll := r.checks.failureTypes == "" || handlers.At(1).Is(":")
	if !catchesAll && !handlers.Has(r.checks.failureTypes) {
		return false
	}
	if cleanUp := handlers.find(0, r.statements.cleanUp); cleanUp >= 0 {
		handlers = handlers[:cleanUp]
	}
	return !handlers.Has(r.checks.passFailureOn) && !r.hasCheckWord(handlers)
}

// isMemberChain recognises self.STRICT and type(self).STRICT.
func (ts Tokens) isMemberChain() bool {
	return ts.IsQualified(len(ts)-1) && !slices.ContainsFunc(ts[1:], func(t Token) bool { return t.afterSpace })
}

// switchesIn returns the constants, such as STRICT, that a file sets once, to true or false.
func (l *Language) switchesIn(code Tokens) map[string]Token {
	switches := map[string]Token{}
	isSet := map[string]bool{}
	for i, t := range code {
		if t.Kind != Word || code.At(i+1).Text != "=" || t.Text != strings.ToUpper(t.Text) {
			continue
		}
		value := code.At(i + 2)
		isBoolean := value.Is(l.constants.trues) || value.Is(l.constants.falses)
		isWhole := code.At(i+3).startsLine || code.At(i+3).Is("; }") || i+3 == len(code)
		delete(switches, t.Text)
		if isBoolean && isWhole && !isSet[t.Text] && !code.IsMember(i) {
			switches[t.Text] = value
		}
		isSet[t.Text] = true
	}
	return switches
}

// neverRepeats recognises the header of a loop whose condition never holds, or whose list is empty.
func (r *testReader) neverRepeats(head Tokens) bool {
	if len(head) < 2 || !head[0].Is(r.bodies.branches) {
		return false
	}
	header := head[1:]
	if header.last().Is(":") {
		header = header[:len(header)-1]
	}
	header = header.withoutParentheses()
	list := header[header.find(0, r.statements.loopSources)+1:]
	never, _ := r.constantCondition(header)
	return never || (len(list) == 2 && list[0].Is("[ ("))
}
