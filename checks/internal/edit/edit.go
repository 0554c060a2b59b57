// Package edit shows every way of changing a file as the same thing: the whole
// text before, and the whole text after.
package edit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// sizeLimit is the size of the largest file whose edits are judged.
const sizeLimit = 2 << 20

// The reasons why the text after a change cannot be told.
var (
	ErrUnknownContent = errors.New("what the command writes cannot be told without running it")
	ErrDoesNotApply   = errors.New("the text to replace is not in the file")
)

var errTooLarge = fmt.Errorf("the new text is larger than the limit of %d KiB", sizeLimit>>10)

// Means is the kind of tool that makes a change.
type Means int

// The means.
const (
	Whole Means = iota
	Partial
	Shell
)

// Change is what one action does to one file.
type Change struct {
	// Path is absolute or, if only part of it can be told, holds [shell.Unknown].
	Path  string
	Means Means
	// Removed may be said of a folder too. Restored files come back from git.
	Removed, Restored bool
	// From is the file that it is copied or moved from, if any.
	From string
	// Apply returns the text after the change.
	Apply func(before string) (string, error)

	cell *gate.Cell
}

// Read returns a file's text; that of a missing file is empty.
func Read(path string) (string, error) {
	return textfile.ReadOrEmpty(path, sizeLimit)
}

// Texts returns the file before and after. Those of a notebook are its code cells.
func (c Change) Texts() (before, after string, err error) {
	if info, statErr := os.Stat(c.Path); statErr == nil && info.IsDir() {
		return "", "", nil
	}
	if before, err = Read(c.Path); err == nil {
		after, err = c.Apply(before)
	}
	if len(after) > sizeLimit {
		return "", "", errTooLarge
	}
	if strings.EqualFold(filepath.Ext(c.Path), ".ipynb") {
		return codeCells(before, nil), codeCells(after, c.cell), err
	}
	return before, after, err
}

// OfFiles returns the changes that an edit tool makes.
func OfFiles(files []gate.File) []Change {
	var changes []Change
	for _, file := range files {
		change := Change{Path: file.Path, Means: Partial, Removed: file.Removed, From: file.From, cell: file.Cell}
		if file.Content != nil {
			change.Means = Whole
		}
		change.Apply = func(before string) (string, error) { return apply(file, before) }
		changes = append(changes, change)
	}
	return changes
}

func apply(file gate.File, text string) (_ string, err error) {
	switch {
	case file.Removed:
		return "", nil
	case file.Content != nil:
		return strings.TrimPrefix(*file.Content, "\ufeff"), nil
	case file.From != "":
		text, err = Read(file.From)
	}
	if len(file.Hunks) > 0 && err == nil {
		return patch(text, file.Hunks)
	}
	for _, r := range file.Replacements {
		if err == nil {
			text, err = replace(text, r)
		}
	}
	return text, err
}

func replace(text string, r gate.Replacement) (string, error) {
	if !strings.Contains(text, r.Old) {
		// Hosts show the model a file without its carriage returns.
		text, r.Old = strings.ReplaceAll(text, "\r\n", "\n"), strings.ReplaceAll(r.Old, "\r\n", "\n")
	}
	switch {
	case r.Old == "" && strings.TrimSpace(text) == "":
		return r.New, nil
	case r.Old == "":
		return "", ErrDoesNotApply
	case !strings.Contains(text, r.Old):
		return replaceLines(text, r)
	case !r.All:
		return strings.Replace(text, r.Old, r.New, 1), nil
	case len(text)+strings.Count(text, r.Old)*(len(r.New)-len(r.Old)) > sizeLimit:
		return "", errTooLarge
	}
	return strings.ReplaceAll(text, r.Old, r.New), nil
}

// OfCommands returns the changes that a command line makes, one for each file.
func OfCommands(commands []shell.Command) []Change {
	var paths []string
	writes := map[string][]shell.Write{}
	for _, write := range shell.Writes(commands) {
		if writes[write.Path] == nil {
			paths = append(paths, write.Path)
		}
		// A copy of a file that the same line has written is not of what is on disk now.
		if earlier := writes[write.From]; write.Effect == shell.Copy && len(earlier) > 0 {
			if write.Effect = shell.Alter; earlier[len(earlier)-1].Effect == shell.Overwrite {
				write.Effect, write.Text = shell.Overwrite, earlier[len(earlier)-1].Text
			}
			write.From = ""
		}
		writes[write.Path] = append(writes[write.Path], write)
	}
	var changes []Change
	for _, path := range paths {
		last := writes[path][len(writes[path])-1]
		changes = append(changes, Change{
			Path: path, Means: Shell, Removed: last.Effect == shell.Remove, Restored: last.Effect == shell.Restore, From: last.From,
			Apply: func(before string) (string, error) { return replay(writes[path], before) },
		})
	}
	return changes
}

func replay(writes []shell.Write, before string) (string, error) {
	var err error
	parts := []string{before}
	for _, write := range writes {
		switch write.Effect {
		case shell.Overwrite, shell.Remove:
			parts, err = []string{write.Text}, nil
		case shell.Append:
			parts = append(parts, write.Text)
		case shell.Copy:
			parts = []string{""}
			if parts[0], err = textfile.Read(write.From, sizeLimit); err != nil {
				err = ErrUnknownContent
			}
		default:
			err = ErrUnknownContent
		}
	}
	return strings.Join(parts, ""), err
}
