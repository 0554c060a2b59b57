package edit

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// OfCommands returns the changes that a command line makes, one for each file.
func OfCommands(commands []shell.Command) []Change {
	var paths []string // in the order of their first write
	writesByPath := map[string][]shell.Write{}
	for _, write := range shell.Writes(commands) {
		if _, seen := writesByPath[write.Path]; !seen {
			paths = append(paths, write.Path)
		}
		if write.Effect == shell.Copy {
			write = resolveCopy(write, writesByPath[write.From])
		}
		writesByPath[write.Path] = append(writesByPath[write.Path], write)
	}

	var changes []Change
	for _, path := range paths {
		writes := writesByPath[path]
		last := writes[len(writes)-1]
		changes = append(changes, Change{
			Path:     path,
			Tool:     Shell,
			Removed:  last.Effect == shell.Remove,
			Restored: last.Effect == shell.Restore,
			From:     last.From,
			Apply:    func(before string) (string, error) { return applyWrites(before, writes) },
		})
	}
	return changes
}

// resolveCopy handles a copy whose source the same command line has written before.
// What is on disk now is then not what will be copied.
func resolveCopy(write shell.Write, writesToSource []shell.Write) shell.Write {
	if len(writesToSource) == 0 {
		return write
	}
	last := writesToSource[len(writesToSource)-1]
	if last.Effect == shell.Overwrite {
		return shell.Write{Path: write.Path, Effect: shell.Overwrite, Text: last.Text}
	}
	return shell.Write{Path: write.Path, Effect: shell.Alter}
}

// applyWrites returns a file's text after the writes. A write that replaces
// the whole text makes it known again, whatever came before.
func applyWrites(before string, writes []shell.Write) (string, error) {
	parts := []string{before}
	known := true
	for _, write := range writes {
		switch write.Effect {
		case shell.Overwrite, shell.Remove:
			parts = []string{write.Text}
			known = true
		case shell.Append:
			parts = append(parts, write.Text)
		case shell.Copy:
			source, err := textfile.Read(write.From, maxFileBytes)
			parts = []string{source}
			known = err == nil
		default:
			known = false
		}
	}
	text := strings.Join(parts, "")
	if !known {
		return text, ErrUnknownContent
	}
	return text, nil
}
