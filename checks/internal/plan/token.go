package plan

import "slices"

// token is a word, a phrase of the vocabulary, a mark of punctuation, a code span or a file name.
type token struct {
	// text is in lower case, except for a file name. It is empty for other code.
	text    string
	meaning meaning
	line    int
	shape   shape
	// quoted is set for a code span.
	quoted bool
	// isUnspaced is set for a word of a script that puts no spaces between words.
	isUnspaced bool
}

func (t token) is(m meaning) bool { return t.meaning&m != 0 }
func (t token) isFile() bool      { return t.shape >= manyFiles }

// isMark reports whether the token is one of these marks or words.
func (t token) isMark(marks ...string) bool { return slices.Contains(marks, t.text) }

// isWord is false for punctuation, numbers and emoji.
func (t token) isWord() bool { return t.quoted || hasLetter(t.text) }

// isVerb reports whether the token can ask for a change, as "modify" can and "modified" cannot.
func (t token) isVerb() bool { return t.is(changes) && !t.is(changed) }

func (t token) isDash() bool  { return t.isMark("-", "--", "—", "–") }
func (t token) isArrow() bool { return t.isMark("→", "->", "=>") }

// isSeparator recognises what stands between a name and its description.
func (t token) isSeparator() bool { return t.isDash() || t.isArrow() || t.isMark(":") }

func (t token) startsWithDigit() bool {
	return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9'
}

func isFiller(t token) bool { return t.is(fills) }
func isNoWord(t token) bool { return !t.isWord() }

type tokens []token

// at is safe past either end, where it gives the zero token.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) has(m meaning) bool { return ts.meanings()&m != 0 }

// meanings is all that any of the words can mean.
func (ts tokens) meanings() meaning {
	var all meaning
	for i := range ts {
		all |= ts[i].meaning
	}
	return all
}

func (ts tokens) hasMark(marks ...string) bool { return len(ts.until(marks...)) < len(ts) }

func (ts tokens) hasFile() bool { return slices.ContainsFunc(ts, token.isFile) }

// consistsOf reports whether some word has the required meaning, and every other one of the allowed ones.
func (ts tokens) consistsOf(required, allowed meaning) bool {
	isOther := func(t token) bool { return t.isWord() && !t.is(required|allowed) }
	return ts.has(required) && !slices.ContainsFunc(ts, isOther)
}

// skip returns what is left once the tokens at the start that match are dropped.
func (ts tokens) skip(matches func(token) bool) tokens {
	for len(ts) > 0 && matches(ts[0]) {
		ts = ts[1:]
	}
	return ts
}

// until returns the tokens before the first of these marks.
func (ts tokens) until(marks ...string) tokens {
	for i := range ts {
		if ts[i].isMark(marks...) {
			return ts[:i]
		}
	}
	return ts
}

func (ts tokens) wordCount() int {
	count := 0
	for i := range ts {
		if ts[i].isWord() {
			count++
		}
	}
	return count
}
