package cochange

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// feature is a part of a path that files can share: the name, the folder or one word of the name.
type feature struct {
	kind signal
	text string
}

// appendFeatures adds a file's features to a list.
func appendFeatures(features []feature, file string) []feature {
	words := nameWords(file)
	features = append(features,
		feature{kind: sameName, text: strings.Join(words, "")},
		feature{kind: sameFolder, text: path.Dir(file)},
	)
	for _, word := range words {
		features = append(features, feature{kind: sharedWord, text: word})
	}
	return features
}

// addNameSignals divides each feature of the given files among the files that have it. A rare feature counts more.
func (r *ranking) addNameSignals() {
	// givenFeatures keeps their order, so that sums are the same every time.
	var givenFeatures []feature
	filesWith := map[feature][]fileID{}
	for _, name := range r.givenPaths {
		for _, f := range appendFeatures(nil, name) {
			_, listed := filesWith[f]
			if !listed && f.text != "" {
				givenFeatures = append(givenFeatures, f)
				filesWith[f] = nil
			}
		}
	}

	var features []feature
	for _, file := range r.Tree {
		features = appendFeatures(features[:0], r.Paths[file])
		for _, f := range features {
			if files, ok := filesWith[f]; ok {
				filesWith[f] = append(files, file)
			}
		}
	}

	for _, f := range givenFeatures {
		count := len(filesWith[f])
		if f.kind == sameName {
			// The given file itself takes no share.
			count = max(1, count-1)
		}
		for _, file := range filesWith[f] {
			r.add(file, f.kind, 1/float64(count))
		}
	}
}

// nameWords splits a file's name into lower-case words, without its extension and the words that mark a test.
// Both UserStore.test.ts and test_user_store.py give "user" and "store".
func nameWords(file string) []string {
	name := path.Base(file)
	dot := strings.LastIndexByte(name, '.')
	if dot > 0 {
		name = name[:dot]
	}
	var words []string
	start := 0
	previous := ' '
	for i, r := range name {
		isSeparator := !unicode.IsLetter(r) && !unicode.IsDigit(r)
		switch {
		case isSeparator:
			words = appendWord(words, name[start:i])
			_, size := utf8.DecodeRuneInString(name[i:])
			start = i + size
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			words = appendWord(words, name[start:i])
			start = i
		}
		previous = r
	}
	return appendWord(words, name[start:])
}

func appendWord(words []string, word string) []string {
	word = strings.ToLower(word)
	switch word {
	case "", "test", "tests", "spec":
		return words
	default:
		return append(words, word)
	}
}

// joinedName is the same for a file and its test.
func joinedName(file string) string { return strings.Join(nameWords(file), "") }
