package source

import (
	"slices"
	"strings"
)

// Kind is the kind of a token.
type Kind uint8

// The kinds. Comments are no tokens.
const (
	Word Kind = iota
	Number
	String   // Text is without its quotes
	Template // a string with code in it
	Punct
	Block     // a brace that stands for indentation or a keyword
	Directive // a comment that the compiler reads
)

// Token is one word, literal or sign.
type Token struct {
	Text string
	// Span is how many tokens later the bracket that it opens is closed.
	Span   int32
	Line   int32
	offset int32
	Kind   Kind
	// startsLine is set on the first token of a line, and spaced after any blank.
	startsLine, spaced bool
	// annotation marks a type that changes nothing at run time, and marked follows a comment that says @test.
	annotation, marked bool
}

// Is reports whether the token is one of some words or signs, parted by spaces.
func (t Token) Is(list string) bool {
	return !t.IsLiteral() && t.Kind != Template && among(list, t.Text)
}

// IsLiteral reports whether the token is a number or a plain string.
func (t Token) IsLiteral() bool { return t.Kind == Number || t.Kind == String }

// Tokens is a run of tokens in which every bracket is closed.
type Tokens []Token

// At returns the zero token outside the run.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{Kind: Punct}
	}
	return ts[i]
}

// after returns the index that follows a token, or the brackets that it opens.
func (ts Tokens) after(i int) int { return i + int(ts.At(i).Span) + 1 }

// inside returns what a bracket encloses.
func (ts Tokens) inside(i int) Tokens {
	if ts.At(i).Span == 0 || ts.after(i) > len(ts) {
		return nil
	}
	return ts[i+1 : ts.after(i)-1]
}

// find returns the first of some signs that is in no bracket, or -1.
func (ts Tokens) find(from int, list string) int {
	for i := max(from, 0); i < len(ts); i = ts.after(i) {
		if ts[i].Is(list) {
			return i
		}
	}
	return -1
}

// lastBlock returns the last brace that is in no bracket, or -1.
func (ts Tokens) lastBlock() int {
	last := -1
	for i := ts.find(0, "{"); i >= 0; i = ts.find(ts.after(i), "{") {
		last = i
	}
	return last
}

// elements splits a list at its commas.
func (ts Tokens) elements() (all []Tokens) {
	for start := 0; start < len(ts); {
		end := ts.find(start, ",")
		if end < 0 {
			end = len(ts)
		}
		all, start = append(all, ts[start:end]), end+1
	}
	return all
}

// Has reports whether any token is one of some words or signs.
func (ts Tokens) Has(list string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Is(list) })
}

// Mentions reports whether a name is used, in a template too.
func (ts Tokens) Mentions(name string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool {
		return t.Kind == Word && t.Text == name || t.Kind == Template && strings.Contains(t.Text, name)
	})
}

// Code drops what a formatter or a type annotation adds. Its brackets' spans no longer hold.
func (ts Tokens) Code() Tokens { return slices.AppendSeq(make(Tokens, 0, len(ts)), ts.code) }

func (ts Tokens) code(yield func(Token) bool) {
	skip := map[int]bool{}
	for i, t := range ts {
		if t.Kind == Punct && t.Text == "(" && ts.areIdle(i) {
			skip[ts.after(i)-1] = true
			continue
		}
		if t.annotation || t.Kind == Punct && (t.Text == ";" || t.Text == "," && ts.At(i+1).Is(") ] }") || t.Text == ")" && skip[i]) {
			continue
		}
		if !yield(t) {
			return
		}
	}
}

// areIdle recognises the parentheses around a whole value or condition, or an arrow function's one parameter.
func (ts Tokens) areIdle(open int) bool {
	next := ts.At(ts.after(open))
	if ts.At(open+1).annotation || ts.inside(open).find(0, ",") >= 0 || ts[open].Span < 2 {
		return false
	}
	before := ts.At(open - 1)
	isParameter := next.Is("=>") || next.annotation && before.Is("( , =")
	isCondition := before.Is("if elif while") && next.Is(":")
	endsStatement := next.Text == "" || next.Is("; } )") || next.startsLine && next.Kind != Punct
	return isParameter || isCondition || before.Is("return assert = += =>") && endsStatement
}

// Key is equal for runs that are the same code.
func (ts Tokens) Key() string {
	var key strings.Builder
	key.Grow(4 * len(ts))
	for t := range ts.code {
		if t.Kind == String {
			key.WriteByte('"')
		}
		key.WriteString(t.Text)
		key.WriteByte(0)
	}
	return key.String()
}
