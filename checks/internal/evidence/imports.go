package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxImportersRead bounds the search from a run's test files to a changed file.
const maxImportersRead = 40

// importsLeadTo reports whether the test files that a run named import a file, themselves or through other files.
func (a *assessor) importsLeadTo(r result, file string) bool {
	language := source.LanguageOf(file)
	if language == nil || r.Filter != "" {
		return false
	}
	isOtherLanguage := func(other string) bool { return source.LanguageOf(other) != language }
	queue := slices.DeleteFunc(slices.Clone(r.Targets), isOtherLanguage)
	if len(queue) == 0 {
		return false
	}
	for next := 0; next < min(len(queue), maxImportersRead); next++ {
		imported := a.importedBy(queue[next])
		if slices.Contains(imported, file) {
			return true
		}
		for _, other := range imported {
			if !slices.Contains(queue, other) && len(queue) < maxImportersRead {
				queue = append(queue, other)
			}
		}
	}
	// Tests that import none of the project's code get to it in another way, such as a package's main file or a command.
	return !slices.ContainsFunc(queue, func(other string) bool { return !source.IsTestPath(other) }) && !source.IsTestPath(file)
}

// importedBy returns the project's files that a file imports. One that cannot be read imports none.
func (a *assessor) importedBy(importer string) []string {
	if a.imports == nil {
		a.imports = map[string][]string{}
		a.filesByName = source.NewFileIndex(a.source.Paths())
	}
	imported, isKnown := a.imports[importer]
	if isKnown {
		return imported
	}
	outline, err := source.Parse(importer, readTestFile(a.project, importer))
	if err != nil {
		return nil
	}
	for _, importPath := range outline.ImportPaths() {
		for _, candidate := range a.filesByName.NamedLike(importPath) {
			if source.LanguageOf(candidate) == outline.Language && outline.CanMean(importer, importPath, candidate) {
				imported = append(imported, candidate)
			}
		}
	}
	a.imports[importer] = imported
	return imported
}
