package textfile

import (
	"os"
	"path/filepath"
	"strings"
)

// A draft is the temporary file, .NAME.NUMBER.tmp, that is renamed to NAME once it is written.

// findDrafts lists the drafts of one file in a folder, or of any file there.
func findDrafts(dir, name string, ofAnyFile bool) []string {
	entries, _ := os.ReadDir(dir)
	var drafts []string
	for _, entry := range entries {
		target, isDraft := targetOfDraft(entry.Name())
		if isDraft && (ofAnyFile || target == name) {
			drafts = append(drafts, filepath.Join(dir, entry.Name()))
		}
	}
	return drafts
}

func targetOfDraft(name string) (string, bool) {
	name, isHidden := strings.CutPrefix(name, ".")
	name, isTemporary := strings.CutSuffix(name, ".tmp")
	target, hasNumber := strings.CutSuffix(strings.TrimRight(name, "0123456789"), ".")
	return target, isHidden && isTemporary && hasNumber
}
