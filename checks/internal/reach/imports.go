package reach

import (
	"iter"
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// mayBeReachedFrom is false only if the imports of some test files lead to other code of the project, and never to the target.
func (t Target) mayBeReachedFrom(testFiles []string) bool {
	reachesOtherCode := false
	for file := range t.files.walkImports(testFiles) {
		if file == t.path || t.isImportedBy(file) || t.mayBeRunBy(file) {
			return true
		}
		reachesOtherCode = reachesOtherCode || !filekind.IsTest(file)
	}
	if len(testFiles) == 0 || !t.files.IsComplete() {
		return true
	}
	// Tests that import none of the project's code get to it in another way, such as a command.
	return !reachesOtherCode && t.sharesPackageWith(testFiles[0])
}

func (t Target) isImportedBy(file string) bool {
	return slices.ContainsFunc(t.files.importPaths(file), func(imported source.ImportPath) bool {
		return t.language.CanMean(file, imported, t.path)
	})
}

// mayBeRunBy reports whether a file starts a program, or imports the target's package as a whole.
func (t Target) mayBeRunBy(file string) bool {
	outline := t.files.Outline(file)
	if outline != nil && filekind.IsTest(file) && outline.MayBeEndToEnd() {
		return true
	}
	return slices.ContainsFunc(t.files.importPaths(file), func(imported source.ImportPath) bool {
		return t.isPackageNamedBy(file, imported)
	})
}

// isPackageNamedBy reports whether an import from outside names the workspace's package that holds the target.
// The folder of such a package nearly always has the package's name.
func (t Target) isPackageNamedBy(importer string, imported source.ImportPath) bool {
	folder := path.Dir(t.path)
	if t.language.Layout.Unit != source.FileUnit || imported.IsRelative() || isBelow(importer, folder) {
		return false
	}
	top, found := t.packageOf(t.path)
	return found && path.Base(top) != "src" && slices.Contains(imported, path.Base(top))
}

// walkImports yields the test files, what a runner loads for them, and all that these import, nearest first.
// It ends at the limit of outlines, as a file without one imports nothing.
func (f *Files) walkImports(testFiles []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for queue := slices.Concat(testFiles, f.setupFilesOf(testFiles)); len(queue) > 0; queue = queue[1:] {
			file := queue[0]
			if seen[file] {
				continue
			}
			seen[file] = true
			if !yield(file) {
				return
			}
			queue = append(queue, f.importedFiles(file)...)
		}
	}
}

// setupFilesOf returns the files that a runner loads for some test files, though they do not import them.
func (f *Files) setupFilesOf(testFiles []string) []string {
	var setupFiles []string
	for _, name := range source.TestSetupFiles() {
		for _, testFile := range testFiles {
			if folder, ok := f.FolderAbove(testFile, name); ok {
				setupFiles = append(setupFiles, path.Join(folder, name))
			}
		}
	}
	return setupFiles
}

func (f *Files) importPaths(file string) []source.ImportPath {
	return f.imports.get(file, func() []source.ImportPath {
		if len(f.imports) < maxOutlines {
			if paths, ok := source.ImportsAtTop(file, f.Text(file)); ok {
				return paths
			}
		}
		if outline := f.Outline(file); outline != nil {
			return outline.ImportPaths()
		}
		return nil
	})
}

// importedFiles returns the project's files that a file's imports can mean.
func (f *Files) importedFiles(importer string) []string {
	return f.imported.get(importer, func() []string {
		language := source.LanguageOf(importer)
		var files []string
		for _, imported := range f.importPaths(importer) {
			index := f.indexes.get(language, func() source.FileIndex { return source.NewFileIndex(f.In(language)) })
			for _, file := range index.NamedLike(imported) {
				// Importing a folder does not import the tests in it.
				isLeftOut := language.Layout.Unit != source.FileUnit && filekind.IsTest(file)
				if language.CanMean(importer, imported, file) && !isLeftOut {
					files = append(files, file)
				}
			}
		}
		return files
	})
}
