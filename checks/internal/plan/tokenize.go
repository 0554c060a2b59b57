package plan

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

const (
	// wordsInPhrase and runesInPhrase are the lengths of the vocabulary's longest entries.
	wordsInPhrase = 3
	runesInPhrase = 8
)

func tokenize(text markdown.Text) tokens {
	size := len(text.Spans)
	for _, span := range text.Spans {
		if !span.Code {
			size += strings.Count(span.Text, " ") + 1
		}
	}
	ts := make(tokens, 0, size)
	for _, span := range text.Spans {
		if span.Code {
			ts = appendCode(ts, span.Text)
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

// appendCode spells out "git mv" and "git rm" as the instructions that they are. Other code is one token.
func appendCode(ts tokens, code string) tokens {
	if strings.HasPrefix(code, "git ") {
		args := strings.Fields(code)[1:]
		switch {
		case len(args) == 3 && args[0] == "mv":
			ts = append(appendWord(ts, "rename"), codeToken(args[1]))
			return append(appendWord(ts, "to"), codeToken(args[2]))
		case len(args) == 2 && args[0] == "rm":
			return append(appendWord(ts, "delete"), codeToken(args[1]))
		}
	}
	return append(ts, codeToken(code))
}

// withoutLink returns the text of a link that was written inside backticks, as Cursor does.
func withoutLink(code string) string {
	text, _, isLink := strings.Cut(code, "](")
	if isLink && strings.HasPrefix(text, "[") {
		return text[1:]
	}
	return code
}

func codeToken(code string) token {
	name, shape := fileName(withoutLink(code), true)
	return token{text: name, shape: shape, quoted: true}
}

// appendField splits the punctuation off both ends of a word.
func appendField(ts tokens, field string) tokens {
	for len(field) > 1 && strings.IndexByte(`("'[`, field[0]) >= 0 && !opensFolder(field) {
		ts = append(ts, token{text: field[:1]})
		field = field[1:]
	}
	field = strings.Replace(field, "(s)", "", 1)
	word := strings.TrimRightFunc(field, isClosingMark)
	if word != "" {
		ts = appendWord(ts, word)
	}
	for i := len(word); i < len(field); i++ {
		ts = append(ts, token{text: field[i : i+1]})
	}
	return ts
}

func isClosingMark(r rune) bool {
	switch r {
	case '.', ',', ':', ';', '!', '?', ')', ']', '"', '\'':
		return true
	}
	return false
}

// opensFolder recognises the (group)/ and [param]/ folders of web frameworks.
func opensFolder(field string) bool {
	end := strings.IndexAny(field[:min(len(field), 64)], ")]")
	return end > 1 && strings.HasPrefix(field[end+1:], "/") && !strings.ContainsAny(field[1:end], "/(")
}

func appendWord(ts tokens, word string) tokens {
	lower := strings.ToLower(word)
	if strings.ContainsFunc(word, isPathMark) || strings.HasSuffix(lower, "file") {
		if name, shape := fileName(word, false); shape >= manyFiles {
			return append(ts, token{text: name, shape: shape})
		}
	}
	// "Files to create/modify"
	if left, right, _ := strings.Cut(lower, "/"); isChangeWord(left) && isChangeWord(right) {
		return appendWord(appendWord(ts, left), right)
	}
	first, _ := utf8.DecodeRuneInString(word)
	if isUnspaced(first) {
		return appendUnspaced(ts, word)
	}
	return append(ts, token{text: lower, meaning: words().phrases[lower]})
}

func isChangeWord(word string) bool { return words().phrases[word]&changes != 0 }

func isPathMark(r rune) bool { return r == '.' || r == '/' || r == '\\' }

// appendUnspaced splits a run of Chinese, Japanese or Korean into the vocabulary's longest entries and what is between them.
func appendUnspaced(ts tokens, run string) tokens {
	runes := []rune(run)
	unknownFrom := 0
	endUnknown := func(at int) {
		if unknownFrom < at {
			ts = append(ts, token{text: string(runes[unknownFrom:at]), isUnspaced: true})
		}
	}
	for at := 0; at < len(runes); {
		phrase, length := longestPhraseAt(runes[at:])
		if length == 0 {
			at++
			continue
		}
		endUnknown(at)
		ts = append(ts, phrase)
		at += length
		unknownFrom = at
	}
	endUnknown(len(runes))
	return ts
}

func longestPhraseAt(runes []rune) (token, int) {
	for length := min(len(runes), runesInPhrase); length > 0; length-- {
		text := string(runes[:length])
		if known, ok := words().phrases[text]; ok {
			return token{text: text, meaning: known, isUnspaced: true}, length
		}
	}
	return token{}, 0
}

// joinPhrases makes one token of the longest phrase of the vocabulary at each place.
func joinPhrases(ts tokens) tokens {
	joined := ts[:0]
	var buffer [64]byte
	for start := 0; start < len(ts); {
		t := ts[start]
		end := start + 1
		if words().opensPhrase[t.text] {
			phrase := append(buffer[:0], t.text...)
			for i := start + 1; i < min(start+wordsInPhrase, len(ts)); i++ {
				phrase = append(append(phrase, ' '), ts[i].text...)
				if known, ok := words().phrases[string(phrase)]; ok {
					t.text = string(phrase)
					t.meaning = known
					end = i + 1
				}
			}
		}
		joined = append(joined, t)
		start = end
	}
	return joined
}

func isUnspaced(r rune) bool {
	return r >= 0x3040 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// narrowMarks turns wide and curly marks into ASCII.
var narrowMarks = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"。", " . ", "：", " : ", "；", " ; ", "，", " , ",
		"（", " ( ", "）", " ) ", "【", " [ ", "】", " ] ",
		"“", ` " `, "”", ` " `, "’", "'",
	)
})

// spaceOut puts spaces around dashes, arrows and wide punctuation, and between Latin text and a script that uses none.
func spaceOut(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var spaced strings.Builder
	spaced.Grow(2 * len(text))
	previous := ' '
	for _, r := range narrowMarks().Replace(text) {
		if needsSpaceBetween(previous, r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

func needsSpaceBetween(a, b rune) bool {
	switch {
	case isWideSymbol(a), isWideSymbol(b):
		return true // a.go→b.go
	case isUnspaced(a) == isUnspaced(b):
		return false
	}
	// 資料/設計.md is one name.
	return !strings.ContainsRune("/-_", a) && !strings.ContainsRune("/-_.", b)
}

func isWideSymbol(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSymbol(r) || unicode.IsPunct(r))
}
