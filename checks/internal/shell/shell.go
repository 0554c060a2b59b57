// Package shell finds the commands that a command line would run, and the files
// that they would write. Parsing never executes, and quoted text and
// here-documents are not commands.
//
// [Parse] and [ParsePowerShell] turn a line into commands, and [Writes] turns those into changes to files.
package shell

import (
	"errors"
	"fmt"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands for text that is known only when the shell runs. It is a
// private-use character, so that it survives being parsed again by an inner shell.
const Unknown = "\ue000"

// A command line that is past one of these limits gives [ErrPastLimit].
const (
	maxLineBytes         = 1 << 20
	maxInlineScriptBytes = 128 << 10
	maxWords             = 5000
	maxNestedShells      = 8
	maxLaunchers         = 32
)

// ErrPastLimit marks a command line that is too large to read, though the shell may run it.
var ErrPastLimit = errors.New("the command is past the limit")

// Parse lists the commands of a command line that starts in dir, in order.
// After a syntax error in an inner shell's script, it also returns the other commands.
func Parse(line, dir string) ([]Command, error) { return parse(line, dir, (*walker).walkScript) }

// ParsePowerShell is [Parse] for PowerShell. It gives each cmdlet that it knows as the POSIX
// program that does the same, so that callers need not tell the two shells apart.
func ParsePowerShell(line, dir string) ([]Command, error) {
	return parse(line, dir, (*walker).walkPowerShell)
}

func parse(line, dir string, walk func(*walker, string, *scope)) ([]Command, error) {
	if len(line) > maxLineBytes {
		return nil, fmt.Errorf("%w of %d KiB", ErrPastLimit, maxLineBytes>>10)
	}
	var w walker
	walk(&w, line, newScope(dir))
	if w.tooManyWords() {
		return nil, fmt.Errorf("%w of %d words", ErrPastLimit, maxWords)
	}
	if errors.Is(w.err, ErrPastLimit) {
		return nil, w.err
	}
	return w.commands, w.err
}

// Quote makes one shell word of any text, for a command that a message suggests.
func Quote(text string) string {
	quoted, err := syntax.Quote(text, syntax.LangBash)
	if err != nil {
		return "''"
	}
	return quoted
}
