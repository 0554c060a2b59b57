package reach

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// TestFiles lists the files of tests in a language.
func (f *Files) TestFiles(language *source.Language) []string {
	return f.testFiles.get(language, func() []string {
		return slices.DeleteFunc(slices.Clone(f.In(language)), func(file string) bool { return !filekind.IsTest(file) })
	})
}

// HasTests reports whether the project has a test in any language.
func (f *Files) HasTests() bool {
	return f.facts.get("has tests", func() bool {
		files, _ := f.tree.List() // what cannot be listed is not found
		return slices.ContainsFunc(files, filekind.IsTest) || slices.ContainsFunc(files, func(file string) bool {
			language := source.LanguageOf(file)
			return f.HasInlineTests(file) || (language == nil && isNamedLikeTest(file))
		})
	})
}

// isNamedLikeTest is for a language of whose customs nothing is known.
func isNamedLikeTest(file string) bool {
	return filekind.IsCode(file) && strings.Contains(strings.ToLower(file), "test")
}

// HasInlineTests reports whether a file of code holds its own tests, as in Rust.
func (f *Files) HasInlineTests(file string) bool {
	language := source.LanguageOf(file)
	return language != nil && language.Layout.InlineTestMarker != "" && strings.Contains(f.Text(file), language.Layout.InlineTestMarker)
}

// HasTestsFor reports whether some test could reach a file of code: its package has tests in its language.
func (f *Files) HasTestsFor(file string) bool {
	language := source.LanguageOf(file)
	if ending := path.Ext(file); ending == ".vue" || ending == ".svelte" {
		language = source.LanguageOf(".js")
	}
	if language == nil {
		return slices.ContainsFunc(f.In(nil), isNamedLikeTest)
	}
	isOfPackage := func(test string) bool { return f.isTestOfPackage(test, file) }
	hasInlineTests := func(other string) bool { return f.HasInlineTests(other) && isOfPackage(other) }
	return slices.ContainsFunc(f.TestFiles(language), isOfPackage) || slices.ContainsFunc(f.In(language), hasInlineTests)
}

// HasTestsAtHand is [Files.HasTestsFor] without a listing of the project. It looks only among some files, and beside the file itself.
func (f *Files) HasTestsAtHand(file string, among []string) bool {
	language := source.LanguageOf(file)
	mayReach := func(test string) bool {
		isTest := source.LanguageOf(test) == language && filekind.IsTest(test)
		return isTest && f.Text(test) != "" && f.isTestOfPackage(test, file)
	}
	return language != nil && (slices.ContainsFunc(among, mayReach) || slices.ContainsFunc(f.InFolder(path.Dir(file), language), mayReach))
}

// isTestOfPackage also holds for tests at the top of a workspace, which may be of any of its packages.
func (f *Files) isTestOfPackage(test, file string) bool {
	if path.Ext(file) == ".go" {
		return f.packageFolder(test) == f.packageFolder(file)
	}
	return project.Contains(f.packageFolder(test), f.packageFolder(file))
}

// packageFolder is the nearest folder above a file that has a manifest, or the root.
func (f *Files) packageFolder(file string) string {
	return f.packages.get(path.Dir(file), func() string {
		nearest := "."
		for _, manifest := range runners.Manifests {
			if folder, _ := f.FolderAbove(file, manifest); len(folder) > len(nearest) || nearest == "." {
				nearest = folder
			}
		}
		return nearest
	})
}

// OwnTests lists the files of tests that are of the target's package or named after it, or that import it themselves.
func (t Target) OwnTests() []string {
	if t.language == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.files.TestFiles(t.language)), func(test string) bool {
		if t.language.Layout.Unit == source.FolderUnit {
			return path.Dir(test) != path.Dir(t.path)
		}
		return !t.isNamedBy(test) && !t.isSurelyImportedBy(test)
	})
}

// Tests yields the files of tests that run the target, the nearest first. It follows imports backwards.
func (t Target) Tests() iter.Seq[string] {
	return func(yield func(string) bool) {
		if t.language == nil {
			return
		}
		seen := map[string]bool{t.path: true}
		for queue := []string{t.path}; len(queue) > 0; queue = queue[1:] {
			reached := t.files.Target(queue[0])
			for _, file := range slices.Concat(reached.OwnTests(), reached.importers()) {
				if seen[file] {
					continue
				}
				seen[file] = true
				if filekind.IsTest(file) && !yield(file) {
					return
				}
				// Nothing imports the tests of a Go package, but a helper in another language may be imported.
				if !filekind.IsTest(file) || t.language.Layout.Unit == source.FileUnit {
					queue = append(queue, file)
				}
			}
		}
	}
}

func (t Target) importers() []string {
	unit := t.path
	if t.language.Layout.Unit == source.FolderUnit {
		unit = path.Dir(t.path)
	}
	return t.files.importers.get(unit, func() []string {
		return slices.DeleteFunc(slices.Clone(t.files.In(t.language)), func(file string) bool { return !t.isSurelyImportedBy(file) })
	})
}

// isSurelyImportedBy outlines only a file that has the target's name in a line that may be an import.
func (t Target) isSurelyImportedBy(file string) bool {
	name := source.Stem(t.path)
	if t.language.Layout.Unit == source.FolderUnit || slices.Contains(t.language.Layout.IndexStems, source.NormalName(name)) {
		name = path.Base(path.Dir(t.path))
		// An import from close by need not name the folder, as with "..".
		if t.language.Layout.Unit == source.FileUnit && project.Contains(path.Dir(t.path), file) {
			name = ""
		}
	}
	return strings.Contains(t.files.importLines(file), name) && t.isImportedBy(file)
}

// importLines returns the lines of a file that may belong to an import, in any language.
func (f *Files) importLines(file string) string {
	return f.importTexts.get(file, func() string {
		var lines strings.Builder
		for line := range strings.Lines(f.Text(file)) {
			trimmed := strings.TrimSpace(line)
			// A list of imports has a path or a name on each line, perhaps after an alias.
			mayBeInList := strings.Count(trimmed, " ") <= 2 && !strings.ContainsAny(trimmed, "(={:")
			hasKeyword := func(word string) bool { return strings.Contains(trimmed, word) }
			if mayBeInList || slices.ContainsFunc([]string{"import", "from ", "require", "use "}, hasKeyword) {
				lines.WriteString(line)
			}
		}
		return lines.String()
	})
}
