package install

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// withLineNumber adds the line to a TOML decoder's error.
func withLineNumber(err error) error {
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decodeErr.Position()
		return fmt.Errorf("line %d cannot be read (%w)", line, err)
	}
	return err
}

// appendTable adds a blank line and a table. [removeTable] undoes exactly that.
// If the text does not end with a line break, neither does the result.
func appendTable(text, table string) string {
	if text == "" {
		return table
	}
	addition := "\n" + table
	if !strings.HasSuffix(text, "\n") {
		addition = "\n" + strings.TrimSuffix(addition, "\n")
	}
	return text + strings.ReplaceAll(addition, "\n", newlineOf(text))
}

// tableOf returns the name of the table that a line begins, or "".
func tableOf(line string) string {
	name, _, _ := strings.Cut(strings.TrimSpace(line), "]")
	if !strings.HasPrefix(name, "[") {
		return ""
	}
	return strings.NewReplacer("[", "", `"`, "", " ", "").Replace(name)
}

// removeTable removes a table, its subtables and the blank line before it.
// Comments after its last key stay, because they are about the next table.
func removeTable(text, name string) string {
	var kept []string
	var afterLastKey []string
	inTable := false
	for line := range strings.Lines(text) {
		table := tableOf(line)
		if table != "" {
			isTarget := table == name || strings.HasPrefix(table, name+".")
			if isTarget && !inTable {
				kept = withoutLastBlankLine(kept)
			}
			inTable = isTarget
		}
		switch {
		case !inTable:
			kept = append(kept, afterLastKey...)
			kept = append(kept, line)
			afterLastKey = nil
		case isBlankOrComment(line):
			afterLastKey = append(afterLastKey, line)
		default:
			afterLastKey = nil
		}
	}
	kept = append(kept, afterLastKey...)
	result := strings.Join(kept, "")
	if !strings.HasSuffix(text, "\n") {
		result = strings.TrimSuffix(result, newlineOf(text))
	}
	return result
}

func withoutLastBlankLine(lines []string) []string {
	last := len(lines) - 1
	if last >= 0 && strings.TrimSpace(lines[last]) == "" {
		return lines[:last]
	}
	return lines
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, "#")
}
