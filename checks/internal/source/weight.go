package source

import (
	"slices"
	"strings"
)

// Weight is how much a body does.
type Weight int

// The weights, lightest first.
const (
	// Placeholder is empty, or only says that it is not implemented.
	Placeholder Weight = iota
	// Literal returns or is a constant.
	Literal
	// Slight only stores or hands on what it is given.
	Slight
	Logic
)

const (
	// Branches are the words and signs that choose or repeat.
	Branches   = "if elif elsif elseif unless for foreach while until loop case when match catch except rescue ? && || ?? and or"
	constants  = "nil null None true false True False undefined NULL Self"
	scaffolds  = "return new default from to_string into to_owned vec array list dict set tuple make map int string bool float float64 byte error Promise resolve reject errors"
	giveUp     = "throw raise panic todo unimplemented unreachable fail"
	plainSigns = "( ) [ ] { } , : . :: -> => & # ="
)

// Weight tells a stub from logic. It is that of the heaviest statement.
func (f *File) Weight(d *Decl) (weight Weight) {
	zeroed := map[string]bool{}
	for _, statement := range f.Statements(d.Body) {
		code := statement.Code()
		switch {
		case code.Has(Branches):
			return Logic
		case len(code) == 0, len(code) == 1 && code[0].Is("pass ... return"), code[0].Is(giveUp), discards(code), writesNothing(code):
		case f.Unit == Package && code[0].Is("var") && !code.Has("="):
			zeroed[code.At(1).Text] = true
		default:
			weight = max(weight, Literal)
			for i, t := range code {
				if t.Kind != Word || !zeroed[t.Text] {
					weight = max(weight, f.weigh(code, i))
				}
			}
		}
	}
	return weight
}

// Difference returns the stretch of a body from its first change to its last, and the weight of that.
func (f *File) Difference(old, now *Decl) (stretch Tokens, weight Weight) {
	before, code := old.Body.Code(), now.Body.Code()
	from, to, shared := 0, len(code), min(len(before), len(code))
	for from < shared && before[from].Text == code[from].Text {
		from++
	}
	for end := len(before); min(end, to) > from && before[end-1].Text == code[to-1].Text; end-- {
		to--
	}
	for i := from; i < to; i++ {
		if weight = max(weight, f.weigh(code, i)); code[i].Is(Branches) {
			weight = Logic
		}
	}
	return code[from:to], weight
}

// discards recognises what only quietens a warning about an unused name, such as _ = n.
func discards(code Tokens) bool {
	if code[0].Is("let") {
		code = code[1:]
	}
	return code.At(0).Is("_ void") && !slices.ContainsFunc(code[1:], func(t Token) bool { return t.Kind != Word && !t.Is("= , &") })
}

// writesNothing recognises write!(f, ""), the stub of a Display.
func writesNothing(code Tokens) bool {
	return code[0].Is("write") && code.At(1).Is("!") && code.At(5).Kind == String && code.At(5).Text == ""
}

// weigh gives the weight of one token in its statement.
func (f *File) weigh(code Tokens, i int) Weight {
	t, before, next := code[i], code.At(i-1), code.At(i+1)
	switch {
	case t.Kind == Template || t.Kind == Directive:
		return Logic
	case t.IsLiteral():
		return Literal
	case t.Kind != Word:
		return weighSign(before, t, next)
	case isScaffold(code, i), isTypeOrConstant(code, i):
		return Literal
	case next.Is("(") && !t.Is("super __init__ __construct"):
		return Logic
	case before.Kind == Word && !t.startsLine && !before.Is("return new let const var mut chan"):
		// A keyword, or a call without parentheses.
		return Logic
	case f.Autoloads && f.newlines && before.Is("."):
		// Ruby calls a method without parentheses.
		return Logic
	}
	return Slight
}

func weighSign(before, t, next Token) Weight {
	isNegative := t.Is("-") && next.Kind == Number && (before.Kind == Punct || before.Is("return"))
	isPointer := t.Is("*") && (before.Is("] (") && isCapitalised(next) || next.Is("new"))
	switch {
	case t.Is("="), t.Is("[") && before.Kind == Word && !before.Is("return map"):
		return Slight
	case t.Is(plainSigns), isNegative, isPointer, t.Is("!") && before.Is("vec"):
		return Literal
	}
	return Logic
}

// isScaffold recognises the words that a literal needs around it.
func isScaffold(code Tokens, i int) bool {
	t, before, next := code[i], code.At(i-1), code.At(i+1)
	makesError := t.Is("fmt") && code.At(i+2).Is("Errorf") || t.Is("Errorf New") && code.At(i-2).Is("fmt errors")
	return t.Is(constants) || t.Is(scaffolds) && (!before.Is(".") || !t.Is("map set from")) ||
		next.Is(":") || makesError || namesMethod(code, i)
}

// namesMethod recognises undo in { undo(steps) { … } }.
func namesMethod(code Tokens, i int) bool {
	if !code.At(i-1).Is("{ ,") || !code.At(i+1).Is("(") {
		return false
	}
	end := i + 2
	for code.At(end).Kind == Word || code.At(end).Is(",") {
		end++
	}
	return code.At(end).Is(")") && code.At(end+1).Is("{")
}

// isTypeOrConstant recognises Item, Kind.Large and time.Time{}, but not the field in item.Name.
func isTypeOrConstant(code Tokens, i int) bool {
	if code.At(i+1).Is(".") && isCapitalised(code.At(i+2)) && code.At(i+3).Is("{") {
		return true
	}
	if !code.At(i - 1).Is(".") {
		return isCapitalised(code[i])
	}
	return isCapitalised(code[i]) && (code.At(i+1).Is("{") || isCapitalised(code.At(i-2)) && !code.At(i+1).Is("("))
}

func isCapitalised(t Token) bool { return t.Kind == Word && t.Text[0] >= 'A' && t.Text[0] <= 'Z' }

// OnlyWrap reports whether some tokens could do no more than pad a result or a call, as in Ok(n) or n, nil.
func (ts Tokens) OnlyWrap() bool {
	return !slices.ContainsFunc(ts, func(t Token) bool { return !t.IsLiteral() && !t.Is(constants) && !t.Is("( ) , return Ok Some await") })
}

// IsConstructor reports whether a function only serves to make its owner.
func (d *Decl) IsConstructor() bool {
	return among("constructor __init__ __construct initialize new default", d.Name) || strings.HasPrefix(d.Name, "New")
}
