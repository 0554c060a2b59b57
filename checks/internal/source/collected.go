package source

import (
	"path"
	"strings"
)

// IsCollected reports whether a test runner, with its usual settings, looks for tests in a file of this name.
func IsCollected(file string) bool {
	language := LanguageOf(file)
	if language == nil {
		return false
	}
	if language.isCollected != nil {
		return language.isCollected(file)
	}
	return language.testFiles.isTestStem(Stem(file))
}

// Condition is a build tag or an attribute that keeps tests out of an ordinary build.
type Condition struct {
	// Subject identifies what it applies to, within the file. Test is set if that is one test.
	Subject, Test string
	// Text is the condition. It is empty for a subject that an ordinary build includes.
	Text string
	// Feature is the optional feature that it asks for, if any.
	Feature string
	Line    int
}

// Conditions lists the parts of a file that hold tests and that the compiler can be told to leave out.
func (f *File) Conditions() []Condition {
	if f.conditions == nil {
		return nil
	}
	return f.conditions(f)
}

func hasFolder(file string, matches func(folder string) bool) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if folder != "." && matches(folder) {
			return true
		}
	}
	return false
}
