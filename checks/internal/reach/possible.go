package reach

import (
	"path"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// OpenWhole is [Tree.Open] with no limit on outlines, for work that no hook waits for.
func (t Tree) OpenWhole() *Files { return &Files{tree: t, outlinesAll: true} }

// MayBeRunBy is false only if a file of tests is known to run nothing but other code.
func (t Target) MayBeRunBy(testFile string) bool {
	testFiles := []string{testFile}
	if t.language.Layout.Unit == source.FolderUnit {
		testFiles = t.files.InFolder(path.Dir(testFile), t.language)
	}
	if t.mayBeReachedFrom(testFiles) {
		return true
	}
	for file := range t.files.walkImports(testFiles) {
		loadsByName := t.files.facts.get("loads by name: "+file, func() bool {
			outline := t.files.Outline(file)
			return outline != nil && outline.LoadsByName()
		})
		if loadsByName {
			return true
		}
	}
	return false
}
