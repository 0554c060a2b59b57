package reach

import (
	"path"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// OpenWhole is [Tree.Open] with no limit on outlines, for work that no hook waits for.
func (t Tree) OpenWhole() *Files { return &Files{tree: t, outlinesAll: true} }

// MayBeRunBy is false only if the imports of a file of tests lead to nothing but other code.
func (t Target) MayBeRunBy(testFile string) bool {
	testFiles := []string{testFile}
	if t.language.Layout.Unit == source.FolderUnit {
		testFiles = t.files.InFolder(path.Dir(testFile), t.language)
	}
	return t.mayBeReachedFrom(testFiles)
}
