package install

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

func describeTOML(err error) error {
	if place, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := place.Position()
		return fmt.Errorf("line %d cannot be read (%w)", line, err)
	}
	return err
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// appendTable adds lines after one blank one, which [removeTable] takes away again. A text that ends with no line break still does.
func appendTable(text, table string) string {
	if text != "" {
		table = "\n" + table
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		table = "\n" + strings.TrimSuffix(table, "\n")
	}
	return text + strings.ReplaceAll(table, "\n", newlineOf(text))
}

// tableOf returns the name of the table that a line begins, or "".
func tableOf(line string) string {
	name, _, _ := strings.Cut(strings.TrimSpace(line), "]")
	if !strings.HasPrefix(name, "[") {
		return ""
	}
	return strings.NewReplacer("[", "", `"`, "", " ", "").Replace(name)
}

// removeTable leaves the comments that follow a table's last key, which are the next table's.
func removeTable(text, name string) string {
	var kept, trailing []string
	inside := false
	for line := range strings.Lines(text) {
		if table := tableOf(line); table != "" {
			wasInside := inside
			if inside = table == name || strings.HasPrefix(table, name+"."); inside && !wasInside && len(kept) > 0 && strings.TrimSpace(kept[len(kept)-1]) == "" {
				kept = kept[:len(kept)-1]
			}
		}
		switch trimmed := strings.TrimSpace(line); {
		case !inside:
			kept, trailing = append(append(kept, trailing...), line), nil
		case trimmed == "" || trimmed[0] == '#':
			trailing = append(trailing, line)
		default:
			trailing = nil
		}
	}
	rest := strings.Join(slices.Concat(kept, trailing), "")
	if !strings.HasSuffix(text, "\n") {
		rest = strings.TrimSuffix(rest, newlineOf(text))
	}
	return rest
}
