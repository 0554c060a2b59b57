package shell

import "strings"

// WordList is words separated by spaces. It keeps tables of programs short, and costs nothing at start-up.
type WordList string

// Has reports whether a word is in the list. An entry that ends in * matches any word that starts with it.
func (l WordList) Has(word string) bool {
	for entry := range strings.FieldsSeq(string(l)) {
		prefix, hasWildcard := strings.CutSuffix(entry, "*")
		if entry == word || (hasWildcard && strings.HasPrefix(word, prefix)) {
			return true
		}
	}
	return false
}

// Words returns the entries.
func (l WordList) Words() []string { return strings.Fields(string(l)) }

// Plus joins two lists.
func (l WordList) Plus(other WordList) WordList { return l + " " + other }
