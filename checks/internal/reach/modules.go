package reach

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// FilesOfModule finds the files that hold a module's tests.
func (t Target) FilesOfModule(run runners.Scope, module string) ([]string, bool) {
	switch {
	case source.IsUnnamedModule(module):
		return t.targetFiles(run)
	case t.language.Layout.Unit == source.FolderUnit:
		return t.filesOfPackage(run, t.language.Layout.UnitOfModule(module))
	case source.LanguageOf(module) != nil:
		file, found := t.FindFile(run, module)
		return []string{file}, found
	}
	return t.filesOfClass(module)
}

// targetFiles returns what a run's command named, if it named only files.
func (t Target) targetFiles(run runners.Scope) ([]string, bool) {
	for _, target := range run.Targets {
		if t.files.Text(target) == "" {
			return nil, false
		}
	}
	return run.Targets, len(run.Targets) > 0
}

func (t Target) filesOfPackage(run runners.Scope, importPath string) ([]string, bool) {
	folder, found := t.folderOfPackage(run, importPath)
	files := t.files.InFolder(folder, t.language)
	if folder == path.Dir(t.path) && !slices.Contains(files, t.path) {
		files = append(files, t.path)
	}
	return files, found
}

// folderOfPackage looks below the manifest of the target, and then below that of the run.
func (t Target) folderOfPackage(run runners.Scope, importPath string) (string, bool) {
	layout := &t.language.Layout
	for _, start := range []string{t.path, path.Join(run.Dir, layout.Manifest)} {
		top, manifest := t.manifestAbove(start)
		rootPath := layout.NameInManifest(manifest)
		subfolder, isInside := strings.CutPrefix(importPath+"/", rootPath+"/")
		if rootPath != "" && isInside {
			return path.Join(top, subfolder), true
		}
	}
	ownFolder := path.Dir(t.path)
	return ownFolder, path.Base(importPath) == path.Base(ownFolder)
}

// filesOfClass finds the test files that are named like a part of tests.test_cart.CartTest.
func (t Target) filesOfClass(class string) ([]string, bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(`./\:$`, r) }
	parts := strings.FieldsFunc(source.NormalName(class), isSeparator)
	var files []string
	for _, file := range t.files.In(t.language) {
		stem := normalStem(file)
		isGeneric := stem == "test" || stem == "tests"
		if !isGeneric && slices.Contains(parts, stem) && filekind.IsTest(file) {
			files = append(files, file)
		}
	}
	return files, len(files) > 0
}

// FindFile turns a path that a runner printed into one that is relative to the project's root.
func (t Target) FindFile(run runners.Scope, printed string) (string, bool) {
	printed = strings.ReplaceAll(printed, `\`, "/")
	var candidates []string
	if relative, ok := strings.CutPrefix(printed, t.files.tree.Root+"/"); ok {
		candidates = []string{path.Clean(relative)}
	} else if path.IsAbs(printed) {
		return "", false
	} else {
		for _, folder := range t.baseFolders(run) {
			candidates = append(candidates, path.Join(folder, printed))
		}
	}
	for _, file := range candidates {
		if file == t.path || t.files.Text(file) != "" {
			return file, true
		}
	}
	// A reporter does not say where it ran.
	return t.onlyFileEndingIn(path.Clean(printed))
}

// baseFolders lists where a runner's relative paths may start, most likely first.
func (t Target) baseFolders(run runners.Scope) []string {
	bases := []string{run.Dir, path.Dir(t.path)}
	for _, manifest := range source.UnitManifests() {
		if folder, ok := t.files.FolderAbove(t.path, manifest); ok {
			bases = append(bases, folder)
		}
	}
	return append(bases, ".")
}

// onlyFileEndingIn finds a file by the last parts of its path. It fails if several files fit.
func (t Target) onlyFileEndingIn(ending string) (string, bool) {
	var matches []string
	for _, file := range t.files.In(t.language) {
		if strings.HasSuffix(file, "/"+ending) {
			matches = append(matches, file)
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}
