// Package filekind says what kind of file or folder a path names: source, code, a test, a document or a dependency.
// It goes by the path alone, which is from the project's root and has forward slashes.
package filekind

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// IsSource guesses whether a change to a file could change what the tests do, for where git is not asked.
// It leaves out documents, pictures, hidden files, dependencies and what test runs leave behind.
func IsSource(file string) bool {
	// A path out of the project begins with "..", which counts as hidden.
	if hasPart(file, isHidden) || InInstalledPackage(file) || inTestOutput(file) {
		return false
	}
	return IsCode(file) || InTestData(file) || (!IsForPeople(file) && !IsLeftByRun(file))
}

// IsSourceEvenIfUntracked is true of code and of tests' data, unless a tool has put them there.
func IsSourceEvenIfUntracked(file string) bool {
	if !IsCode(file) && !InTestData(file) {
		return false
	}
	// Reports in HTML come with scripts.
	isOfReport := inTestOutput(file) && (path.Ext(file) == ".js" || !IsCode(file))
	inCache := hasPart(folderOf(file), func(folder string) bool { return isHidden(folder) && folder != ".." })
	return !isOfReport && !inCache && !InInstalledPackage(file)
}

// IsForPeople is true of documents and pictures, unless they are a test's data.
func IsForPeople(file string) bool {
	return (IsDocument(file) || isPicture(strings.ToLower(file))) && !InTestData(file)
}

// TestsMayWrite reports whether a file is one that tests, or the build before them, are known to write.
func TestsMayWrite(file string) bool {
	endings := []string{".lock", ".lockb", "lock.json", "lock.yaml", ".sum", ".snap", ".golden", ".db", ".sqlite", ".sqlite3"}
	switch {
	case hasPart(folderOf(file), func(folder string) bool { return slices.Contains(generated, folder) }):
		return !IsCode(file) || path.Ext(file) == ".js" || strings.HasSuffix(file, ".d.ts")
	case IsCode(file):
		return false
	case IsTest(file), InTestData(file), inTestOutput(file), IsLeftByRun(file):
		return true
	}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(file, ending) })
}

// IsTest reports whether a file holds only tests and their support, by the customs of its language.
func IsTest(file string) bool { return source.IsTestPath(file) }

// baseName is path.Base for a clean path. A scan calls it for every file.
func baseName(file string) string { return file[strings.LastIndexByte(file, '/')+1:] }

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// folderOf is "" for a file at the root.
func folderOf(file string) string { return file[:strings.LastIndexByte(file, '/')+1] }

// hasPart reports whether a path has a name that fits.
func hasPart(file string, fits func(name string) bool) bool {
	for name := range strings.SplitSeq(file, "/") {
		if fits(name) {
			return true
		}
	}
	return false
}

// InTestData reports whether a file is in a folder that tests may read whole.
func InTestData(file string) bool {
	return hasPart(folderOf(file), func(folder string) bool {
		return slices.Contains([]string{"testdata", "fixtures", "__fixtures__", "__snapshots__", "golden"}, folder)
	})
}

// IsTestData reports whether a file is no code, and holds what a test is given or expects.
func IsTestData(file string) bool {
	if IsCode(file) {
		return false
	}
	isExpectation := func(part string) bool {
		return slices.Contains([]string{"snap", "snapshots", "golden", "approved", "expected", "test", "tests", "__tests__", "spec"}, part)
	}
	return InTestData(file) || hasPart(strings.ReplaceAll(file, ".", "/"), isExpectation)
}

// IsDocument reports whether a file is text for people to read.
func IsDocument(file string) bool {
	name := strings.ToLower(baseName(file))
	switch path.Ext(name) {
	case ".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".pdf":
		return true
	case ".txt":
		return name != "cmakelists.txt" && !strings.Contains(name, "requirements")
	}
	return slices.Contains([]string{"license", "licence", "notice", "authors", "changelog", "readme", "codeowners"}, name)
}

func isPicture(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".webp"}, path.Ext(name))
}

// IsLeftByRun reports whether a file is named like a log or a report.
func IsLeftByRun(file string) bool {
	name := strings.ToLower(baseName(file))
	switch path.Ext(name) {
	case ".log", ".out", ".prof", ".lcov", ".pyc", ".tmp", ".orig", ".bak", ".tsbuildinfo", ".trx", ".pid", ".coverage":
		return true
	}
	if name == "lcov.info" || name == "report.xml" {
		return true
	}
	return strings.HasPrefix(name, "junit") || strings.HasPrefix(name, "coverage.")
}

// IsCode reports whether a file is written in a programming language, so that a test can be expected to reach it.
func IsCode(file string) bool {
	switch path.Ext(file) {
	case ".go", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".py", ".rs", ".rb", ".php",
		".java", ".kt", ".scala", ".groovy", ".cs", ".fs", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".swift", ".dart",
		".ex", ".exs", ".erl", ".hs", ".ml", ".clj", ".lua", ".pl", ".zig", ".jl":
		return true
	}
	return false
}
