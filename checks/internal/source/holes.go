package source

import "strings"

// WithHoles splits each template at the names in it, which become words. Rust's are plain strings.
func (l *Language) WithHoles(code Tokens) (all Tokens) {
	for _, t := range code {
		switch {
		case t.Kind == Template:
			all = append(all, l.split(t.Text, "{.(")...)
		case t.Kind == String && l.Unit == Crate:
			all = append(all, l.split(t.Text, "{")...)
		default:
			all = append(all, t)
		}
	}
	return all
}

// split takes for a name whatever follows one of some signs.
func (l *Language) split(text, signs string) (parts Tokens) {
	s := scanner{Language: l}
	for {
		at := strings.IndexAny(text, signs)
		if at < 0 {
			return append(parts, Token{Kind: String, Text: text})
		}
		parts = append(parts, Token{Kind: String, Text: text[:at]}, Token{Kind: Punct, Text: text[at : at+1]})
		text = text[at+1:]
		if size := s.wordSize(text); size > 0 {
			parts, text = append(parts, Token{Kind: Word, Text: text[:size]}), text[size:]
		}
	}
}
