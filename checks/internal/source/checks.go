package source

import (
	"slices"
	"strings"
)

var checkPrefixes = []string{"assert", "expect", "refute", "should", "must", "verify", "check", "require", "raises"}

// Check reports whether a statement of a test may assert something. Go's tests do it through t.
func (ts Tokens) Check() bool {
	return slices.ContainsFunc(ts, func(t Token) bool {
		return t.Is("t panic raise throw") || t.Kind == Word && slices.ContainsFunc(checkPrefixes, func(prefix string) bool { return strings.HasPrefix(t.Text, prefix) })
	})
}

// Rows counts the elements of the lists that a test runs over, or that a helper holds for one.
func (f *File) Rows(d *Decl) int {
	switch {
	case d.Role != Test:
		return elementsIn(d.Extras) + elementsIn(d.Body)
	case d.Extras.Has("case test_case"):
		return count(d.Extras, "case test_case")
	case d.Extras.Has("each for parametrize"):
		return elementsIn(d.Extras) + linesOfTable(d.Extras)
	case slices.ContainsFunc(f.Statements(d.Body), checksInLoop):
		return elementsIn(d.Body)
	}
	return 0
}

// checksInLoop tells a loop over cases from one that only sets the test up.
func checksInLoop(statement Tokens) bool {
	loops := statement[0].Is("for foreach") || statement.find(0, "forEach for_each each each_pair") >= 0
	return loops && statement.Check()
}

func count(ts Tokens, list string) (n int) {
	for _, t := range ts {
		if t.Is(list) {
			n++
		}
	}
	return n
}

// linesOfTable counts the rows of it.each`…`, which has a heading.
func linesOfTable(ts Tokens) int {
	if last := ts.At(len(ts) - 1); last.Kind == Template {
		return strings.Count(strings.TrimSpace(last.Text), "\n")
	}
	return 0
}

func elementsIn(ts Tokens) (n int) {
	for i := 0; i < len(ts); i++ {
		if !ts.opensList(i) {
			continue
		}
		// pytest's ids only name the rows.
		if !ts.At(i - 2).Is("ids") {
			n += len(ts.inside(i).elements())
		}
		i = ts.after(i) - 1
	}
	return n
}

// opensList tells a literal from an index, a call and a block.
func (ts Tokens) opensList(i int) bool {
	t, before := ts[i], ts.At(i-1)
	follows := !t.spaced && (before.Kind == Word || before.Is(") ] }"))
	switch {
	case t.Kind != Punct:
		return false
	case t.Is("["):
		return !follows && !before.Is("#")
	case t.Is("("):
		return before.Is(", in") && ts.At(i+1).Is("(")
	}
	return t.Is("{") && (follows && !before.Is("struct interface )") || before.Is("= in"))
}
