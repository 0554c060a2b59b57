package plan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// token is a word, a phrase of the vocabulary, a mark of punctuation, a code span or a file name.
type token struct {
	// text is in lower case, except for a file name.
	text    string
	meaning meaning
	shape   shape
	line    int
	quoted  bool
}

type tokens []token

func (t token) is(m meaning) bool { return t.meaning&m != 0 }
func (t token) isFile() bool      { return t.shape >= manyFiles }
func (t token) isMark(marks ...string) bool {
	return !t.quoted && slices.Contains(marks, t.text)
}

// isWord is false for punctuation, numbers and emoji.
func (t token) isWord() bool { return t.quoted || strings.ContainsFunc(t.text, unicode.IsLetter) }

func (ts tokens) has(m meaning) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(m) })
}

// at is safe past either end, where it gives a token that is nothing.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// from returns what is left once the tokens at the start that match are dropped.
func (ts tokens) from(drop func(token) bool) tokens {
	for len(ts) > 0 && drop(ts[0]) {
		ts = ts[1:]
	}
	return ts
}

// until returns the tokens before the first of these marks.
func (ts tokens) until(marks ...string) tokens {
	if at := slices.IndexFunc(ts, func(t token) bool { return t.isMark(marks...) }); at >= 0 {
		return ts[:at]
	}
	return ts
}

func (ts tokens) wordCount() int {
	count := 0
	for _, t := range ts {
		if t.isWord() {
			count++
		}
	}
	return count
}

func tokenize(text markdown.Text) tokens {
	var ts tokens
	for _, span := range text.Spans {
		if span.Code {
			t := token{text: span.Text, quoted: true}
			if name, shape := fileName(span.Text, true); shape != notFile {
				t.text, t.shape = name, shape
			}
			ts = append(ts, t)
			continue
		}
		for field := range strings.FieldsSeq(spaceOut(span.Text)) {
			ts = appendField(ts, field)
		}
	}
	for i := range ts {
		ts[i].line = text.Line
	}
	return joinPhrases(ts)
}

// appendField splits the punctuation off both ends of a word.
func appendField(ts tokens, field string) tokens {
	for len(field) > 1 && strings.ContainsAny(field[:1], `("'[`) && !opensFolder(field) {
		ts, field = append(ts, token{text: field[:1]}), field[1:]
	}
	core := strings.TrimRight(field, `.,:;!?)]"'`)
	if strings.HasSuffix(core, "(s") {
		core, field = strings.TrimSuffix(core, "(s"), strings.Replace(field, "(s)", "", 1)
	}
	if core != "" {
		ts = append(ts, wordToken(core))
	}
	for _, mark := range field[min(len(core), len(field)):] {
		ts = append(ts, token{text: string(mark)})
	}
	return ts
}

// opensFolder recognises the (group)/ and [param]/ folders of web frameworks.
func opensFolder(field string) bool {
	at := strings.IndexAny(field[:min(len(field), 64)], ")]")
	return at > 1 && strings.HasPrefix(field[at+1:], "/") && !strings.ContainsAny(field[1:at], "/(")
}

func wordToken(word string) token {
	lower := strings.ToLower(word)
	if strings.ContainsAny(word, `./\`) || strings.HasSuffix(lower, "file") {
		if name, shape := fileName(word, false); shape != notFile && words().phrases[lower] == 0 {
			return token{text: name, shape: shape, meaning: pairMeaning(lower, shape)}
		}
	}
	t := token{text: lower, meaning: words().phrases[lower]}
	if first, _ := utf8.DecodeRuneInString(word); isUnspaced(first) {
		for _, phrase := range words().unspaced {
			if strings.Contains(word, phrase) {
				t.meaning |= words().phrases[phrase]
			}
		}
	}
	return t
}

// pairMeaning reads "Create/Modify" and "File/Module" by their first half.
func pairMeaning(word string, s shape) meaning {
	if first, _, _ := strings.Cut(word, "/"); s == maybeFile {
		return words().phrases[first] & (changes | changed | files | inspects)
	}
	return 0
}

// joinPhrases makes one token of the longest phrase of the vocabulary at each place.
func joinPhrases(ts tokens) tokens {
	joined := ts[:0]
	for i := 0; i < len(ts); i++ {
		t, start := ts[i], i
		if phrase := t.text; !t.quoted && words().opensPhrase[phrase] {
			for j := start + 1; j < min(start+3, len(ts)) && !ts[j].quoted; j++ {
				phrase += " " + ts[j].text
				if m, ok := words().phrases[phrase]; ok {
					t.text, t.meaning, i = phrase, m, j
				}
			}
		}
		joined = append(joined, t)
	}
	return joined
}

func isUnspaced(r rune) bool {
	return r >= 0x3040 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// spaceOut puts spaces around dashes, arrows and wide punctuation, and between
// Latin text and a script that uses none, except inside a path.
func spaceOut(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var spaced strings.Builder
	previous := ' '
	for i, r := range text {
		if at := slices.Index([]rune("。：（），“”’"), r); at >= 0 {
			r = []rune(`.:(),""'`)[at]
			if r != '\'' {
				spaced.WriteString(" " + string(r) + " ")
				previous = ' '
				continue
			}
		}
		inPath := previous == '/' || r == '/' || r == '.' && i+1 < len(text) && text[i+1] != ' ' || strings.ContainsRune("-_", r) || strings.ContainsRune("-_", previous)
		if isSeparator(r) || isSeparator(previous) || isUnspaced(r) != isUnspaced(previous) && !inPath {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

func isSeparator(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSymbol(r) || unicode.IsPunct(r))
}
