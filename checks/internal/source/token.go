package source

import (
	"slices"
	"strings"
)

// Kind is the kind of a token.
type Kind uint8

// The kinds. A comment is not a token.
const (
	Word Kind = iota
	Number
	String   // Text is without its quotes
	Template // a string with code in it
	Punct
	Block     // a brace that stands for indentation or a keyword
	Directive // a comment that the compiler reads
)

// target is what a sign such as a dot leads to.
type target uint8

const (
	memberOfValue target = iota + 1
	nameInScope
)

// Token is one word, literal or sign.
type Token struct {
	Text string
	// Span is set on an opening bracket: the closing one is this many tokens later.
	Span int32
	Line int32
	// start and end are its place in the text, in bytes. Both are 0 for a token that is not in the text.
	start, end int32
	Kind       Kind

	startsLine bool
	// afterSpace is set if a blank or a comment comes before the token.
	afterSpace bool
	// inAnnotation is set on a type that changes nothing at run time.
	inAnnotation bool
	// isFormatting is set on a sign that a formatter may add or take away.
	isFormatting bool
	// leadsTo is set on a sign that joins two names.
	leadsTo target
	// isName is set on a word that is only spelled like a branch, as in text.match(…).
	isName bool
	// afterTestTag is set if the comment before the token has the language's test tag.
	afterTestTag bool
}

// Is reports whether the token is in a list of words and signs. A string never is.
func (t Token) Is(list string) bool {
	return !t.IsLiteral() && t.Kind != Template && inList(list, t.Text)
}

// IsLiteral reports whether the token is a number or a plain string.
func (t Token) IsLiteral() bool { return t.Kind == Number || t.Kind == String }

// Mentions reports whether the token is a name, or a template that contains the name.
func (t Token) Mentions(name string) bool {
	if t.Kind == Template {
		return strings.Contains(t.Text, name)
	}
	return t.Kind == Word && t.Text == name
}

func (t Token) isOnlyForm() bool { return t.isFormatting || t.inAnnotation }

// IsCapitalised reports whether the token is a word that starts with a capital letter.
func (t Token) IsCapitalised() bool { return t.Kind == Word && isUpper(t.Text[0]) }

// Tokens is a sequence of tokens in which every bracket is closed.
type Tokens []Token

// At returns a token, or an empty sign if the index is out of range.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{Kind: Punct}
	}
	return ts[i]
}

// IsMember recognises total in cart.total and in $cart->total.
func (ts Tokens) IsMember(i int) bool { return ts.At(i-1).leadsTo == memberOfValue }

// IsQualified recognises a member, and total in Cart::total.
func (ts Tokens) IsQualified(i int) bool { return ts.At(i-1).leadsTo != 0 }

func (ts Tokens) last() Token { return ts.At(len(ts) - 1) }

// after returns the index after a token. For an opening bracket, it is the index after the closing one.
func (ts Tokens) after(i int) int { return i + int(ts.At(i).Span) + 1 }

// inside returns what a bracket encloses.
func (ts Tokens) inside(open int) Tokens {
	if ts.At(open).Span == 0 || ts.after(open) > len(ts) {
		return nil
	}
	return ts[open+1 : ts.after(open)-1]
}

// find returns the index of the first token that is in a list and outside all brackets, or -1.
func (ts Tokens) find(from int, list string) int {
	if list == "" {
		return -1
	}
	for i := max(from, 0); i < len(ts); i = ts.after(i) {
		if ts[i].Is(list) {
			return i
		}
	}
	return -1
}

// findInCode is like find, but it passes over type annotations.
func (ts Tokens) findInCode(from int, list string) int {
	i := ts.find(from, list)
	for i >= 0 && ts[i].inAnnotation {
		i = ts.find(i+1, list)
	}
	return i
}

// lastBlock returns the index of the last opening brace outside all brackets, or -1.
func (ts Tokens) lastBlock() int {
	last := -1
	for i := ts.find(0, "{"); i >= 0; i = ts.find(ts.after(i), "{") {
		last = i
	}
	return last
}

// splitAtCommas returns the elements of a list.
func (ts Tokens) splitAtCommas() []Tokens {
	var elements []Tokens
	for start := 0; start < len(ts); {
		end := ts.find(start, ",")
		if end < 0 {
			end = len(ts)
		}
		elements = append(elements, ts[start:end])
		start = end + 1
	}
	return elements
}

// Has reports whether any token is in a list.
func (ts Tokens) Has(list string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Is(list) })
}

func (ts Tokens) count(list string) int {
	count := 0
	for _, t := range ts {
		if t.Is(list) {
			count++
		}
	}
	return count
}

// Mentions reports whether a name is used, in a template too.
func (ts Tokens) Mentions(name string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Mentions(name) })
}

// Code returns the tokens without what a formatter or a type annotation adds. The spans in the result are not valid.
func (ts Tokens) Code() Tokens {
	return slices.DeleteFunc(slices.Clone(ts), Token.isOnlyForm)
}

// Key returns a string that is equal for sequences that are the same code.
func (ts Tokens) Key() string {
	var key strings.Builder
	key.Grow(4 * len(ts))
	for _, t := range ts {
		if t.isOnlyForm() {
			continue
		}
		if t.Kind == String {
			key.WriteByte('"')
		}
		key.WriteString(t.Text)
		key.WriteByte(0)
	}
	return key.String()
}
