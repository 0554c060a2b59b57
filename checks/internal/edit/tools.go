package edit

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

const byteOrderMark = "\ufeff"

// OfFiles returns the changes that an edit tool makes.
func OfFiles(files []gate.File) []Change {
	var changes []Change
	for _, file := range files {
		tool := Partial
		if file.Content != nil {
			tool = Whole
		}
		changes = append(changes, Change{
			Path:    file.Path,
			Tool:    tool,
			Removed: file.Removed,
			From:    file.From,
			Apply:   func(before string) (string, error) { return applyToolEdit(before, file) },
			cell:    file.Cell,
		})
	}
	return changes
}

func applyToolEdit(text string, file gate.File) (string, error) {
	if file.Removed {
		return "", nil
	}
	if file.Content != nil {
		return strings.TrimPrefix(*file.Content, byteOrderMark), nil
	}
	var err error
	if file.From != "" {
		// The edits of a moved file are made in the text that it had at its old path.
		text, err = Read(file.From)
		if err != nil {
			return "", err
		}
	}
	if len(file.Hunks) > 0 {
		return applyHunks(text, file.Hunks)
	}
	for _, replacement := range file.Replacements {
		text, err = replace(text, replacement)
		if err != nil {
			return "", err
		}
	}
	return text, nil
}
