// Package edit shows every way of changing a file as the same thing: the whole
// text before, and the whole text after.
package edit

import (
	"errors"
	"fmt"
	"os"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// maxFileBytes is the size of the largest file whose edits are judged.
const maxFileBytes = 2 << 20

// The reasons why the text after a change is not known.
var (
	ErrUnknownContent = errors.New("what the command writes cannot be known without running it")
	ErrDoesNotApply   = errors.New("the text to replace is not in the file")
)

var errTooLarge = fmt.Errorf("the new text is larger than the limit of %d KiB", maxFileBytes>>10)

// ToolKind is the kind of tool that makes a change.
type ToolKind int

const (
	// Whole is a tool that is given the whole new text.
	Whole ToolKind = iota
	// Partial is any other edit tool, such as one that replaces a string or applies a patch.
	Partial
	// Shell is a command line.
	Shell
)

// Change is what one action does to one file.
type Change struct {
	// Path is absolute or, if only part of it is known, contains shell.Unknown.
	Path string
	Tool ToolKind
	// Removed is set if the file is deleted. Path may then be a folder.
	Removed bool
	// Restored is set if the file gets content that git holds.
	Restored bool
	// From is the file that it is copied or moved from, if any.
	From string
	// Apply returns the text after the change.
	Apply func(before string) (string, error)

	// cell is set for a change to one cell of a notebook.
	cell *gate.Cell
}

// Read returns a file's text. The text of a missing file is empty.
func Read(path string) (string, error) {
	return textfile.ReadOrEmpty(path, maxFileBytes)
}

// Texts returns the file's text before and after the change. The text of a notebook is its code cells.
// If the change cannot be applied, the text before is still returned with the error.
func (c Change) Texts() (before, after string, err error) {
	if isFolder(c.Path) {
		return "", "", nil
	}
	before, err = Read(c.Path)
	if err == nil {
		after, err = c.Apply(before)
	}
	if len(after) > maxFileBytes {
		return "", "", errTooLarge
	}
	if isNotebook(c.Path) {
		return notebookCode(before, nil), notebookCode(after, c.cell), err
	}
	return before, after, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
