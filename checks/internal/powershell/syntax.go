// Package powershell parses as much of PowerShell's syntax as it takes to find a script's commands.
// It gives no meaning to expressions: they are words, like a command's arguments.
package powershell

import (
	"errors"
	"strings"
)

// MaxDepth is how deeply brackets may be nested.
const MaxDepth = 100

var (
	// ErrTooDeep is the error for brackets that are nested more than [MaxDepth] deep.
	ErrTooDeep = errors.New("brackets are nested too deeply")
	// ErrTooLong is the error for a script with more words than the caller allows.
	ErrTooLong = errors.New("there are too many words")
)

// Script is a list of pipelines, in the order in which they are written.
type Script []Pipeline

// Pipeline is one call, or several with | between them.
type Pipeline struct {
	// After is "&&" or "||" if that joins it to the pipeline before.
	After string
	// Assigns is the variable that takes its output, in lower case.
	Assigns string
	// Amends is set if only part of that variable changes, as with += or $a.b = 1.
	Amends     bool
	Background bool
	Calls      []Call
}

// Kind says what a [Call] is.
type Kind int

const (
	// Command is a program or a cmdlet with its arguments.
	Command Kind = iota
	// Expression is a value, such as a string or a sum.
	Expression
	// Control is a keyword such as if or foreach, up to the end of its block.
	Control
	// Definition declares a function or a type, and runs nothing.
	Definition
)

// Call is one element of a pipeline.
type Call struct {
	Kind      Kind
	Words     []Word
	Redirects []Redirect
}

// Redirect sends output to a file.
type Redirect struct {
	Target Word
	// Stdout is false if only another stream goes there, as with "2>".
	Stdout bool
	Append bool
}

// Word is one argument, or one item of a list.
type Word struct {
	Parts []Part
	// IsBare is set if it begins with unquoted text, as a parameter's name must.
	IsBare bool
	// FollowsComma is set if it is in one list with the word before.
	FollowsComma bool
}

// PartKind says what a [Part] is.
type PartKind int

const (
	// Text is literal text, without its quotes and escapes.
	Text PartKind = iota
	// Variable is $name. Its Text is the name in lower case.
	Variable
	// Splat is @name, which gives each item of a list as an argument. Its Text is as that of a Variable.
	Splat
	// Group is (...), $(...) or @(...), which runs at once.
	Group
	// Block is {...}, which runs only if it is called.
	Block
	// Opaque is a value that is not read, such as a hash table or a property.
	Opaque
)

// Part is a piece of a word.
type Part struct {
	Kind   PartKind
	Text   string
	Script Script
}

// Keyword returns the word's first unquoted text in lower case, or "" if it begins otherwise.
func (w Word) Keyword() string {
	if !w.IsBare {
		return ""
	}
	return strings.ToLower(w.Parts[0].Text)
}
