// Package source outlines a source file: its declarations and its tests, each
// with its tokens. One scanner serves every language, from a small description.
package source

import (
	"errors"
	"path"
	"slices"
	"strings"
)

var errLanguage = errors.New("no rule knows its language")

// Role is what a declaration is.
type Role int

// The roles. A class is a Type, and each of its members a declaration of its own.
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
	// Owner is the class, receiver or module that it is a member of.
	Name, Owner string
	Public      bool
	// Implicit marks what a framework or the language may call without naming it.
	Implicit bool
	// ForTests marks tests and all that only they use.
	ForTests bool
	// Tokens are the whole of it. Body is a function's or test's statements, or a value.
	Tokens, Body Tokens
	// Extras is the code outside Body that changes what it does: decorators, defaults, a test's table.
	Extras Tokens
	Params []string
}

// Line is where it begins.
func (d *Decl) Line() int { return int(d.Tokens[0].Line) }

// File is an outline.
type File struct {
	*Language
	Path   string
	Decls  []*Decl
	Tokens Tokens
}

// Unit is what a language tests as one.
type Unit int

// The units.
const (
	OneFile Unit = iota
	Package      // a folder
	Crate        // all below a Cargo.toml
)

// Language describes a language to the scanner and the outliner. Its lists of words are parted by spaces.
type Language struct {
	Unit Unit
	// Autoloads is set if a file can use a class without importing it.
	Autoloads bool

	extensions string
	// lineComments start a comment; with blockComments, so does /*.
	lineComments  []string
	blockComments bool
	// quotes start a string. wordRunes may be part of a name, besides letters, digits and _.
	quotes, wordRunes string
	// literal reads what only this language has, and reports whether there was any.
	literal func(*scanner) bool
	// layout turns blocks that have no braces into ones that have.
	layout func(Tokens) (Tokens, error)
	// newlines is set if a line break can end a statement.
	newlines bool
	// annotates is set if types follow a colon.
	annotates bool
	// casts is set if "as T" and the <T> of a call change nothing at run time.
	casts bool

	// These begin a declaration of their kind, after any modifiers.
	modifiers, imports, types, containers, functions, values string
	// testCalls declare a test, as in it("adds", …).
	testCalls string
	// describe sets a declaration's Public, Implicit and test roles. owner is nil at the top.
	describe func(d *Decl, owner *Decl)
	// outline replaces the common outliner.
	outline func(text string, f *File) error
}

var languages = []*Language{golang, javascript, python, rust, ruby, php}

// LanguageOf returns nil for a file in no known language.
func LanguageOf(file string) *Language {
	extension := strings.ToLower(path.Ext(file))
	for _, l := range languages {
		if among(l.extensions, extension) {
			return l
		}
	}
	return nil
}

// IsTestPath reports whether a file, named from the project's root, holds only tests and their support.
func IsTestPath(file string) bool {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	if path.Ext(name) == ".go" {
		return strings.HasSuffix(stem, "_test") || inFolder(file, "testdata testutil testutils test tests")
	}
	return TestedStem(file) != stem || among("conftest tests setupTests", stem) || inFolder(file, "test tests __tests__ __mocks__ spec e2e benches")
}

// TestedStem returns a file's name without its extension and without what marks it as a test.
func TestedStem(file string) string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	for _, mark := range []string{".test", ".spec", ".cy", "_test", "_spec", "-spec"} {
		if before, _, found := strings.Cut(stem+".", mark+"."); found {
			return before
		}
	}
	if path.Ext(file) == ".php" {
		return strings.TrimSuffix(stem, "Test")
	}
	return strings.TrimPrefix(stem, "test_")
}

func inFolder(file, names string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return among(names, strings.ToLower(folder)) })
}

// Parse outlines a file that is named from the project's root.
func Parse(file, text string) (*File, error) {
	f := &File{Language: LanguageOf(file), Path: file}
	if f.Language == nil {
		return nil, errLanguage
	}
	if strings.TrimSpace(text) == "" {
		return f, nil
	}
	var err error
	if f.Tokens, err = f.Scan(text); err != nil {
		return nil, err
	}
	if f.outline != nil {
		if err := f.outline(text, f); err != nil {
			return nil, err
		}
	} else {
		f.members(f.Tokens, nil)
	}
	f.settleTests(IsTestPath(file))
	return f, nil
}

func among(list, word string) bool {
	for start := 0; word != "" && start+len(word) <= len(list); start++ {
		if list[start] != word[0] || start > 0 && list[start-1] != ' ' {
			continue
		}
		if entry, _, _ := strings.Cut(list[start:], " "); entry == word {
			return true
		}
	}
	return false
}
