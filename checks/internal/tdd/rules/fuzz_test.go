package rules

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// FuzzSource feeds the scanner, the outliner and the rules.
func FuzzSource(f *testing.F) {
	archives, _ := filepath.Glob("../../../../testdata/rulings/*.txt")
	for _, name := range archives {
		archive, _ := txtar.ParseFile(name)
		for _, section := range archive.Files {
			for _, word := range strings.Fields(section.Name) {
				if source.LanguageOf(word) != nil {
					f.Add(word, string(section.Data), uint(len(section.Data)/2))
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, file, text string, cut uint) {
		edit := Edit{Path: file, Before: text, After: text, Files: treeOf(nil)}
		ruling := Decide(edit)
		if ruling.Outcome == gate.Block {
			t.Errorf("an edit that changes nothing is blocked: %s", ruling.Reason)
		}
		for _, before := range []string{"", text[:min(cut, uint(len(text)))]} {
			edit.Before = before
			ruling := Decide(edit)
			if ruling.Outcome == gate.Block && ruling.Next == "" {
				t.Errorf("%s names no next step", ruling.Rule)
			}
		}
		if outline, err := source.Parse(file, text); err == nil {
			outline.ImportPaths()
		}
	})
}
