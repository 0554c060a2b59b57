package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// reach is whether a module of tests runs the edited file.
type reach int

const (
	unreached reach = iota
	indirect        // it may do so, through other files or through a running program
	direct
)

// wholeRun takes the place of a module's name, to ask about a run as a whole.
const wholeRun = ""

// reachOf takes a module as the runner names it: by a path, an import path or a class.
func (a *editAnalysis) reachOf(run evidence.Record, module string) reach {
	unit := a.language.Layout.Unit
	if unit == source.ManifestUnit {
		return a.reachByManifest(run, module)
	}
	moduleLanguage := source.LanguageOf(module)
	// Where the unit is a folder, a module is an import path, whose ending says nothing about its language.
	isOtherLanguage := unit == source.FileUnit && moduleLanguage != nil && moduleLanguage != a.language
	if isOtherLanguage {
		return a.reachByRunFolder(run)
	}
	files, found := a.filesOfModule(run, module)
	if !found {
		return a.reachByRunFolder(run)
	}
	if slices.ContainsFunc(files, a.testsEditedFile) {
		return direct
	}
	return a.reachThroughImports(files)
}

// reachByRunFolder is the answer when only the folder of the run is known.
func (a *editAnalysis) reachByRunFolder(run evidence.Record) reach {
	if run.Dir == "." || isBelow(a.Path, run.Dir) {
		return indirect
	}
	return unreached
}

// filesOfModule finds the files that hold a module's tests.
func (a *editAnalysis) filesOfModule(run evidence.Record, module string) ([]string, bool) {
	switch {
	case source.IsUnnamedModule(module):
		return a.targetFiles(run)
	case a.language.Layout.Unit == source.FolderUnit:
		return a.filesOfPackage(run, a.language.Layout.UnitOfModule(module))
	case source.LanguageOf(module) != nil:
		file, found := a.findFile(run, module)
		return []string{file}, found
	}
	return a.filesOfClass(module)
}

// targetFiles returns what a run's command named, if it named only files.
func (a *editAnalysis) targetFiles(run evidence.Record) ([]string, bool) {
	for _, target := range run.Targets {
		if a.project.text(target) == "" {
			return nil, false
		}
	}
	return run.Targets, len(run.Targets) > 0
}

func (a *editAnalysis) filesOfPackage(run evidence.Record, importPath string) ([]string, bool) {
	folder, found := a.folderOfPackage(run, importPath)
	var files []string
	if folder == path.Dir(a.Path) {
		files = append(files, a.Path)
	}
	return append(files, a.project.filesIn(folder)...), found
}

// folderOfPackage looks below the manifest of the edited file, and then below that of the run.
func (a *editAnalysis) folderOfPackage(run evidence.Record, importPath string) (string, bool) {
	layout := &a.language.Layout
	for _, start := range []string{a.Path, path.Join(run.Dir, layout.Manifest)} {
		top, manifest := a.project.manifestAbove(start)
		rootPath := layout.NameInManifest(manifest)
		subfolder, isInside := strings.CutPrefix(importPath+"/", rootPath+"/")
		if rootPath != "" && isInside {
			return path.Join(top, subfolder), true
		}
	}
	ownFolder := path.Dir(a.Path)
	return ownFolder, path.Base(importPath) == path.Base(ownFolder)
}

// filesOfClass finds the test files that are named like a part of tests.test_cart.CartTest.
func (a *editAnalysis) filesOfClass(class string) ([]string, bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(`./\:$`, r) }
	parts := strings.FieldsFunc(source.NormalName(class), isSeparator)
	var files []string
	for _, file := range a.project.allFiles() {
		stem := normalStem(file)
		isGeneric := stem == "test" || stem == "tests"
		if !isGeneric && slices.Contains(parts, stem) && source.IsTestPath(file) {
			files = append(files, file)
		}
	}
	return files, len(files) > 0
}

// testOutlines returns the files, other than the edited one, that may hold a module's tests.
func (a *editAnalysis) testOutlines(run evidence.Record, module string) []*source.File {
	var files []string
	if a.language.Layout.Unit == source.ManifestUnit {
		files = a.project.allFiles()
	} else {
		files, _ = a.filesOfModule(run, module)
	}
	var outlines []*source.File
	for _, file := range files {
		if file == a.Path || !a.holdsTests(file) {
			continue
		}
		outline := a.project.outline(file)
		if outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

func (a *editAnalysis) holdsTests(file string) bool {
	if source.IsTestPath(file) {
		return true
	}
	marker := a.language.Layout.InlineTestMarker
	return marker != "" && strings.Contains(a.project.text(file), marker)
}

// testsEditedFile reports whether a file is the edited file, or a test file that is named after it or imports it.
func (a *editAnalysis) testsEditedFile(file string) bool {
	if file == a.Path || a.isNamedAfterEditedFile(file) {
		return true
	}
	outline := a.project.outline(file)
	if outline == nil || !source.IsTestPath(file) {
		return false
	}
	return slices.ContainsFunc(outline.ImportPaths(), func(imported source.ImportPath) bool {
		return a.language.CanMean(file, imported, a.Path)
	})
}

func (a *editAnalysis) isNamedAfterEditedFile(file string) bool {
	if a.language.Layout.Unit != source.FileUnit || !source.IsTestPath(file) {
		return false
	}
	return source.NormalName(source.TestedStem(file)) == normalStem(a.Path) && a.isInSameWorkspacePackage(file)
}

func normalStem(file string) string { return source.NormalName(source.Stem(file)) }

func isBelow(file, folder string) bool { return strings.HasPrefix(file, folder+"/") }
