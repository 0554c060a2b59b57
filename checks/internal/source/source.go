// Package source outlines a source file: its declarations, and its test code down to each check.
//
// One scanner and one outliner serve every language. What is particular to a language is in
// its own file, as a [Language]. A list of words is a string with spaces between the words.
package source

import (
	"errors"
	"strings"
)

var errUnknownLanguage = errors.New("no rule knows its language")

// Role is what a declaration is.
type Role int

// The roles. A class is a Type, and each of its members is a declaration of its own.
// A test that a call declares is part of a Statement; see [File.Tests].
const (
	Statement Role = iota
	Import
	Type
	Value
	Function
	Test
)

// Decl is one declaration, or one statement outside any.
type Decl struct {
	Role Role
	Name string
	// Title is what a runner prints in place of the name, if that is given.
	Title string
	// Owner is the class, receiver or module that it is a member of.
	Owner  string
	Public bool
	// Implicit is set if a framework or the language may call it without naming it.
	Implicit bool
	// ForTests is set on tests, and on code that only tests use.
	ForTests bool
	// Tokens are the whole declaration.
	Tokens Tokens
	// Body is the statements of a function or test, or the value of a variable.
	Body Tokens
	// Extras is the code outside Body that changes what it does: decorators, defaults, a test's table.
	Extras Tokens
	Params []string
}

// Line is the line where the declaration begins.
func (d *Decl) Line() int { return int(d.Tokens[0].Line) }

// ContainsLine reports whether a line is part of the declaration.
func (d *Decl) ContainsLine(line int) bool {
	lastLine := int(d.Tokens[len(d.Tokens)-1].Line)
	return line >= d.Line() && line <= lastLine
}

// IsDefinition reports whether the declaration gives a name to a body: a value, a function or a test.
func (d *Decl) IsDefinition() bool {
	return d.Role == Value || d.Role == Function || d.Role == Test
}

// File is the outline of a file.
type File struct {
	*Language
	Path   string
	Decls  []*Decl
	Tokens Tokens
	// reader has the test code, once that has been asked for.
	reader *testReader
}

// Parse is [Outline] for a file that must have no syntax error, as far as its language can tell.
func Parse(file, text string) (*File, error) {
	f, err := Outline(file, text)
	if err != nil || f.validate == nil || len(f.Tokens) == 0 {
		return f, err
	}
	if err := f.validate(text); err != nil {
		return nil, err
	}
	return f, nil
}

// Outline reads a file whose brackets and strings are closed. Its path is relative to the project's root.
func Outline(file, text string) (*File, error) {
	language := LanguageOf(file)
	if language == nil {
		return nil, errUnknownLanguage
	}
	f := &File{Language: language, Path: file}
	if strings.TrimSpace(text) == "" {
		return f, nil
	}
	tokens, err := language.scan(text)
	if err != nil {
		return nil, err
	}
	f.Tokens = tokens
	if language.outline != nil {
		language.outline(f)
	} else {
		f.addMembers(tokens, nil)
	}
	isTestFile := f.holdsOnlyTestCode()
	for _, d := range f.Decls {
		d.ForTests = d.ForTests || isTestFile
		// Outside test code, a function named like a test is only a function.
		if d.Role == Test && !d.ForTests {
			d.Role = Function
		}
	}
	return f, nil
}

// inList reports whether a list has a word. It is called for nearly every token, so it allocates nothing.
func inList(list, word string) bool {
	if word == "" {
		return false
	}
	for start := 0; start+len(word) <= len(list); start++ {
		if list[start] != word[0] {
			continue
		}
		if start > 0 && list[start-1] != ' ' {
			continue
		}
		entry, _, _ := strings.Cut(list[start:], " ")
		if entry == word {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
