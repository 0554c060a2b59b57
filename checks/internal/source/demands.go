package source

import (
	"maps"
	"slices"
	"strings"
)

// Demand is what a check asks for: some operands, and the way in which they must agree.
// It is the same whether a value is written in place, kept in a variable or handed to a helper.
type Demand struct {
	Claim
	// Step is the check, or the call of the helper that has it.
	Step     *Step
	Reach    Reach
	Operands []Operand
	// Alternatives counts the further outcomes that pass, as b in "a or b".
	Alternatives     int
	IsNegated        bool
	ComparesIdentity bool
	ExpectsError     bool
	// IsStrict is set if a value that equals its limit fails.
	IsStrict bool
	// Matchers are the library's words, as matcherName gives them.
	Matchers []string
	// Losses are those of the matchers themselves.
	Losses Losses
}

// Operand is one of the values that a check compares.
type Operand struct {
	// Written has a helper's parameters filled in, and Resolved the variables too.
	Written, Resolved Expression
	// IsConstant is set if the code under test has no part in the value.
	IsConstant bool
	// HasFixedInput is set on the result of a call that is given only constants, and so depends on little but the code.
	HasFixedInput bool
	Limit         Limit
}

// HelperFinder returns the helper of some name, or nil.
type HelperFinder func(name string) *TestCode

const (
	maxHelperDepth = 2
	// maxValueSize bounds a resolved value, in tokens, since each variable may use the one before it twice.
	maxValueSize = 300
)

// DemandsOf reads the checks of a block, with those of the helpers that it calls, and its rows.
func (l *Language) DemandsOf(block *TestCode, helperOf HelperFinder) []Demand {
	s := scope{Language: l, helperOf: helperOf, variables: values{}}
	var around []*TestCode
	for outer := block.Parent; outer != nil; outer = outer.Parent {
		around = append(around, outer)
	}
	for _, outer := range slices.Backward(around) {
		for i := range outer.Steps {
			s.assign(&outer.Steps[i], block)
		}
	}
	return s.demandsOf(block)
}

// values has the code that names stand for.
type values map[string]Tokens

// fillIn returns some code with the values in the place of their names.
func (v values) fillIn(code Tokens) Tokens {
	var filled Tokens
	for i, t := range code {
		value, isKnown := v[t.Text]
		isLabel := code.At(i+1).Is("= :") && code.At(i-1).Is("( { ,")
		if !isKnown || t.Kind != Word || code.IsQualified(i) || isLabel {
			filled = append(filled, t)
			continue
		}
		filled = append(filled, value...)
		filled[len(filled)-len(value)].afterSpace = t.afterSpace
	}
	_ = matchBrackets(filled) // whole values were put in, so the brackets still match
	return filled
}

// scope knows what the names stand for at one place in a test.
type scope struct {
	*Language
	helperOf              HelperFinder
	parameters, variables values
	depth                 int
}

func (s scope) demandsOf(block *TestCode) []Demand {
	var demands []Demand
	for i := range block.Steps {
		step := &block.Steps[i]
		helper := s.helperOf(s.CalledName(step.Tokens))
		switch {
		case step.Kind == Row:
			demands = append(demands, s.demandOfRow(step))
		case helper != nil && helper != block && s.depth < maxHelperDepth:
			for _, demand := range s.inside(helper, step.Tokens).demandsOf(helper) {
				demand.Step = step
				demand.Reach = max(demand.Reach, step.Reach)
				demands = append(demands, demand)
			}
		case step.Kind == Check:
			demands = append(demands, s.demandOfCheck(block, i))
		default:
			s.assign(step, block)
		}
	}
	return demands
}

// inside returns the scope of a helper for one call of it.
func (s scope) inside(helper *TestCode, call Tokens) scope {
	names := slices.DeleteFunc(slices.Clone(helper.Decl.Params), func(name string) bool { return inList(s.bodies.receivers, name) })
	parameters := values{}
	for i, argument := range s.parameters.fillIn(call.inside(call.find(0, "("))).splitAtCommas() {
		switch {
		case len(argument) > 2 && argument[1].Is("="):
			parameters[argument[0].Text] = argument[2:]
		case len(argument) > 0 && i < len(names):
			parameters[names[i]] = argument
		}
	}
	s.parameters, s.variables = parameters, maps.Clone(s.variables)
	s.depth++
	return s
}

// assign notes the values that a step gives to plain names, for the checks of a block.
func (s scope) assign(step *Step, block *TestCode) {
	code := step.Tokens
	equals := code.findInCode(0, "= :=")
	if step.Kind != Action || equals < 1 || code[:equals].Has(". [ { (") {
		return
	}
	value := code[equals+1:]
	if end := value.find(0, ";"); end >= 0 {
		value = value[:end] // if total := sum(); total != 3
	}
	value = s.variables.fillIn(s.parameters.fillIn(value.withoutParentheses()))
	for i, target := range code[:equals].Code().splitAtCommas() {
		name := target.lastWord().At(0).Text
		switch {
		case len(value) == 0, len(value) > maxValueSize, value.Has(s.bodies.closures) && !value.last().Is(")"):
			delete(s.variables, name)
		case s.isConstant(value) && isUsedInOtherAction(name, step, block):
			delete(s.variables, name) // calls = [], which something then fills
		case i == 0:
			s.variables[name] = value
		default:
			s.variables[name] = append(slices.Clone(value), Token{Kind: Word, Text: name})
		}
	}
}

func isUsedInOtherAction(name string, own *Step, block *TestCode) bool {
	for ; block != nil; block = block.Parent {
		for i := range block.Steps {
			step := &block.Steps[i]
			isPlainCondition := step.IsCondition && !step.Tokens.Has(";")
			if step != own && step.Kind == Action && !isPlainCondition && step.Tokens.hasWord(name) {
				return true
			}
		}
	}
	return false
}

func (ts Tokens) hasWord(name string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Kind == Word && t.Text == name })
}

// isConstant reports whether some code calls nothing, and names only labels, types and named constants.
func (l *Language) isConstant(code Tokens) bool {
	for i, t := range code {
		switch {
		case t.Kind == Template && !strings.HasPrefix(t.Text, "/"):
			return false // `${total}`, but not a regular expression
		case t.Kind != Word, t.inAnnotation, l.IsConstantWord(t), t.Is(l.checks.keywords):
		case code.At(i + 1).Is(": = {"), code.At(i - 1).Is("]"), t.Is(l.tests.listMacros), i == 0 && code.last().Is("}"):
			// { total: 3 }, abs=0.1, []int{3}, vec![3], map[string]int{}
		case !t.IsCapitalised() || code.At(i+1).Is("(") || code.IsMember(i) && !code.At(i-2).IsCapitalised():
			return false
		}
	}
	return true
}

func (s scope) demandOfCheck(block *TestCode, at int) Demand {
	step := block.Steps[at]
	step.Tokens = s.parameters.fillIn(step.Tokens)
	numbers := maps.Clone(s.variables)
	maps.DeleteFunc(numbers, func(_ string, value Tokens) bool { return value[0].Kind != Number })
	withNumbers := step
	withNumbers.Tokens = numbers.fillIn(step.Tokens)

	r := s.readCheck(&step).readOperands()
	d := Demand{
		Claim: s.ClaimOf(&step), Step: &block.Steps[at], Reach: step.Reach, Matchers: r.names, Losses: Losses{},
		Alternatives: r.alternatives, IsNegated: r.isNegated() != r.expectsFalse(), IsStrict: r.isStrict,
	}
	if d.Strictness == Approximate {
		d.Tolerance = s.toleranceOf(withNumbers.Tokens)
	}
	for _, name := range r.names {
		d.Losses.note(name)
	}
	if d.Strictness == Truthy && d.IsNegated && len(r.operands) == 1 {
		d.ExpectsNil = !r.has(negates) && !d.OnlyPresence // assert not items, which only an empty value passes
	}
	d.ComparesIdentity = r.has(comparesIdentity) || step.Tokens.Has(s.bodies.equalityWords)
	d.ExpectsError = r.has(expectsError)
	for i, code := range r.operands {
		d.Operands = append(d.Operands, s.operand(code, r.limits[i]))
	}
	isCode := func(o Operand) bool {
		isOption := o.Written.Tokens.At(1).Is("=") // match=message
		return !o.IsConstant && !isOption && !o.Written.Tokens.At(0).IsCapitalised()
	}
	if d.ExpectsError && !slices.ContainsFunc(d.Operands, isCode) && at+1 < len(block.Steps) {
		// The code that must fail is in the block after the check.
		d.Operands = append(d.Operands, s.operand(s.parameters.fillIn(block.Steps[at+1].Tokens), 0))
	}
	if step.IsInTry && at > 0 && s.alwaysFails(step.Tokens) {
		// To fail after a call, where a handler waits, is to ask that the call ends in an error.
		d.Strictness, d.ExpectsError, d.IsNegated, d.ExpectsBoolean = Exact, true, false, false
		d.Operands = []Operand{s.operand(s.parameters.fillIn(block.Steps[at-1].Tokens), 0)}
	}
	return d
}

func (s scope) operand(code Tokens, limit Limit) Operand {
	resolved := s.variables.fillIn(code)
	arguments := resolved.inside(resolved.lastCall())
	return Operand{
		Written: s.expressionOf(code), Resolved: s.expressionOf(resolved), Limit: limit,
		IsConstant: s.isConstant(resolved), HasFixedInput: len(arguments) > 0 && s.isConstant(arguments),
	}
}

// demandOfRow takes the last value of a row for the one that is expected, and the others for what is observed.
func (s scope) demandOfRow(row *Step) Demand {
	d := Demand{Claim: Claim{Strictness: Exact}, Step: row, Reach: row.Reach}
	cells := row.Tokens.inside(row.Tokens.find(0, "( [ {")).splitAtCommas()
	cells = slices.DeleteFunc(cells, func(cell Tokens) bool { return cell.Has(s.marks.object) })
	if len(cells) < 2 {
		return d
	}
	given := s.expressionOf(slices.Concat(cells[:len(cells)-1]...))
	d.Operands = []Operand{{Written: given, Resolved: given, HasFixedInput: true}, s.operand(cells[len(cells)-1], 0)}
	return d
}
