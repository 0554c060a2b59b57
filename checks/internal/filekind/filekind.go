// Package filekind says what kind of file or folder a path names: source, code, a test, a document or a dependency.
// It goes by the path alone, which is from the project's root and has forward slashes.
package filekind

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// IsSource reports whether a change to a file could change what the tests do.
// Documents, pictures, hidden files, dependencies and what test runs leave behind cannot.
func IsSource(file string) bool {
	// A path out of the project begins with "..", which counts as hidden.
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if !MayHoldSource(folder) {
			return false
		}
	}
	return IsSourceInFolder(file)
}

// IsSourceInFolder is [IsSource] for a file whose folders all pass [MayHoldSource].
func IsSourceInFolder(file string) bool {
	switch {
	case isHidden(baseName(file)):
		return false
	case IsCode(file):
		return true
	case inTestData(file):
		// A test may read anything in its own data.
		return true
	}
	name := strings.ToLower(baseName(file))
	return !IsDocument(name) && !isPicture(name) && !isLeftByRun(name)
}

// IsTest reports whether a file holds only tests and their support, by the customs of its language.
func IsTest(file string) bool { return source.IsTestPath(file) }

// baseName is path.Base for a clean path. A scan calls it for every file.
func baseName(file string) string { return file[strings.LastIndexByte(file, '/')+1:] }

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func inTestData(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		switch folder {
		case "testdata", "fixtures", "__fixtures__", "__snapshots__", "golden":
			return true
		}
	}
	return false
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

func isLeftByRun(name string) bool {
	switch path.Ext(name) {
	case ".log", ".out", ".prof", ".lcov", ".pyc", ".tmp", ".orig", ".bak", ".tsbuildinfo", ".trx":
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
