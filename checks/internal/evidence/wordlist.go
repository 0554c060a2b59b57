package evidence

import "strings"

// wordList is words separated by spaces. It keeps the tables of programs short, and costs nothing at start-up.
type wordList string

// has reports whether a word is in the list. An entry that ends in * matches any word that starts with it.
func (l wordList) has(word string) bool {
	for entry := range strings.FieldsSeq(string(l)) {
		prefix, hasWildcard := strings.CutSuffix(entry, "*")
		if entry == word || (hasWildcard && strings.HasPrefix(word, prefix)) {
			return true
		}
	}
	return false
}

func (l wordList) words() []string { return strings.Fields(string(l)) }

func (l wordList) plus(other wordList) wordList { return l + " " + other }
