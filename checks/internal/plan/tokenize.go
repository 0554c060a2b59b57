package plan

import (
	"strings"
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
	size := 0
	for _, span := range text.Spans {
		size++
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
	command, isGit := strings.CutPrefix(code, "git ")
	if !isGit {
		return append(ts, codeToken(code))
	}
	args := strings.Fields(command)
	switch {
	case len(args) == 3 && args[0] == "mv":
		ts = append(appendWord(ts, "rename"), codeToken(args[1]))
		return append(appendWord(ts, "to"), codeToken(args[2]))
	case len(args) == 2 && args[0] == "rm":
		return append(appendWord(ts, "delete"), codeToken(args[1]))
	}
	return append(ts, codeToken(code))
}

// withoutLink returns the text of a link that was written inside backticks, as Cursor does.
func withoutLink(code string) string {
	text, _, isLink := strings.Cut(code, "](")
	if isLink && strings.HasPrefix(text, "[") && strings.HasSuffix(code, ")") {
		return text[1:]
	}
	return code
}

func codeToken(code string) token {
	name, shape := fileName(withoutLink(code), true)
	if shape == notFile {
		return token{text: code, quoted: true}
	}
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
	known := words().phrases[lower]
	mayBeName := strings.ContainsAny(word, `./\`) || strings.HasSuffix(lower, "file")
	if mayBeName && known == 0 {
		name, shape := fileName(word, false)
		if shape >= manyFiles {
			return append(ts, token{text: name, shape: shape})
		}
		if shape == maybeFile && !strings.ContainsFunc(word, isUnspaced) {
			return append(ts, token{text: name, shape: shape, meaning: pairMeaning(lower)})
		}
	}
	first, _ := utf8.DecodeRuneInString(word)
	if isUnspaced(first) {
		return appendUnspaced(ts, word)
	}
	return append(ts, token{text: lower, meaning: known})
}

// pairMeaning reads "Create/Modify" and "File/Module" by their first half.
func pairMeaning(pair string) meaning {
	first, second, _ := strings.Cut(pair, "/")
	said := words().phrases[first] & (changes | changed | files | inspects)
	// Of two kinds of change, neither is sure.
	if said&changes != 0 && words().phrases[second]&changes != 0 {
		said |= modifies
	}
	return said
}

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
		if !t.quoted && words().opensPhrase[t.text] {
			phrase := append(buffer[:0], t.text...)
			for i := start + 1; i < min(start+wordsInPhrase, len(ts)) && !ts[i].quoted; i++ {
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

// narrowMark returns the ASCII form of a wide or curly mark, or 0.
func narrowMark(r rune) rune {
	switch r {
	case '。':
		return '.'
	case '：':
		return ':'
	case '；':
		return ';'
	case '（':
		return '('
	case '）':
		return ')'
	case '【':
		return '['
	case '】':
		return ']'
	case '，':
		return ','
	case '“', '”':
		return '"'
	}
	return 0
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
		if r == '’' {
			r = '\''
		}
		mark := narrowMark(r)
		if mark != 0 {
			spaced.WriteString(" " + string(mark) + " ")
			previous = ' '
			continue
		}
		startsExtension := r == '.' && i+1 < len(text) && text[i+1] != ' '
		inPath := startsExtension || strings.ContainsRune("/-_", r) || strings.ContainsRune("/-_", previous)
		changesScript := isUnspaced(r) != isUnspaced(previous)
		if isWideSymbol(r) || isWideSymbol(previous) || (changesScript && !inPath) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

func isWideSymbol(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSymbol(r) || unicode.IsPunct(r))
}
