package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// reachThroughImports follows the imports of some test files.
// It says unreached only if they lead to other code of the project, and never to the edited file.
func (a *editAnalysis) reachThroughImports(testFiles []string) reach {
	if len(testFiles) == 0 {
		return indirect
	}
	seen := map[string]bool{}
	reachesOtherCode := false
	queue := slices.Concat(testFiles, a.setupFilesOf(testFiles))
	for ; len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		if seen[file] {
			continue
		}
		seen[file] = true
		outline := a.project.outline(file)
		if file == a.Path || len(seen) >= maxOutlines {
			return indirect
		}
		isTestFile := source.IsTestPath(file)
		if !isTestFile {
			reachesOtherCode = true
		}
		if outline == nil {
			continue
		}
		imports := outline.ImportPaths()
		isEndToEnd := isTestFile && outline.MayBeEndToEnd()
		if isEndToEnd || a.mayImportEditedFile(file, imports) {
			return indirect
		}
		queue = append(queue, a.importedFiles(file, imports)...)
	}
	if !a.project.complete {
		return indirect
	}
	// Tests that import no code at all must get to it in some other way.
	if !reachesOtherCode && a.isInSameWorkspacePackage(testFiles[0]) {
		return indirect
	}
	return unreached
}

// setupFilesOf returns the files that a runner loads for some test files, though they do not import them.
func (a *editAnalysis) setupFilesOf(testFiles []string) []string {
	var setupFiles []string
	for _, name := range source.TestSetupFiles() {
		for _, testFile := range testFiles {
			if folder, ok := a.project.folderAbove(testFile, name); ok {
				setupFiles = append(setupFiles, path.Join(folder, name))
			}
		}
	}
	return setupFiles
}

func (a *editAnalysis) mayImportEditedFile(importer string, imports []source.ImportPath) bool {
	return slices.ContainsFunc(imports, func(imported source.ImportPath) bool {
		return a.language.CanMean(importer, imported, a.Path) || a.namesEditedWorkspacePackage(importer, imported)
	})
}

// importedFiles returns the project's files that some imports can mean.
func (a *editAnalysis) importedFiles(importer string, imports []source.ImportPath) []string {
	// Importing a folder does not import the tests in it.
	importsOneFile := a.language.Layout.Unit == source.FileUnit
	var files []string
	for _, imported := range imports {
		for _, file := range a.project.filesNamedLike(imported) {
			if a.language.CanMean(importer, imported, file) && (importsOneFile || !source.IsTestPath(file)) {
				files = append(files, file)
			}
		}
	}
	return files
}

// namesEditedWorkspacePackage reports whether an import from outside names the package that holds the edited file.
// The folder of such a package nearly always has the package's name.
func (a *editAnalysis) namesEditedWorkspacePackage(importer string, imported source.ImportPath) bool {
	folder := path.Dir(a.Path)
	if a.language.Layout.Unit != source.FileUnit || imported.IsRelative() || isBelow(importer, folder) {
		return false
	}
	for part := range strings.SplitSeq(folder, "/") {
		if part == "src" || !slices.Contains(imported, part) {
			continue
		}
		top, found := a.project.workspacePackageOf(a.Path)
		if found && path.Base(top) == part {
			return true
		}
	}
	return false
}

func (a *editAnalysis) isInSameWorkspacePackage(file string) bool {
	own, _ := a.project.workspacePackageOf(a.Path)
	other, _ := a.project.workspacePackageOf(file)
	return own == other
}
