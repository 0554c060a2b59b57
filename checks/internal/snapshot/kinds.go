package snapshot

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/folders"
)

// IsSource reports whether a change to a file could change what the tests do. Its path is from the project's root.
// Documents, pictures, hidden files, dependencies and what test runs leave behind cannot.
func IsSource(file string) bool {
	if strings.HasPrefix(file, "../") {
		return false
	}
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if !mayHoldSource(folder) {
			return false
		}
	}
	return isSourceFile(file)
}

// mayHoldSource looks only at the last part of a folder's path.
func mayHoldSource(folder string) bool {
	name := folder[strings.LastIndexByte(folder, '/')+1:]
	return !strings.HasPrefix(name, ".") && !folders.InInstalledPackage(name) && !folders.IsTestOutput(folder)
}

// isSourceFile is [IsSource] for a file in a folder that may hold source.
func isSourceFile(file string) bool {
	name := file[strings.LastIndexByte(file, '/')+1:]
	if strings.HasPrefix(name, ".") {
		return false
	}
	if IsCode(name) {
		return true
	}
	name = strings.ToLower(name)
	// A test may read anything in its own data.
	if inTestData(file) {
		return true
	}
	return !isDocument(name) && !isLeftByRun(name)
}

func inTestData(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		switch folder {
		case "testdata", "fixtures", "__fixtures__", "__snapshots__", "golden":
			return true
		}
	}
	return false
}

func isDocument(name string) bool {
	switch path.Ext(name) {
	case ".md", ".mdx", ".markdown", ".rst", ".adoc", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".webp":
		return true
	case ".txt":
		return name != "cmakelists.txt" && !strings.Contains(name, "requirements")
	}
	return slices.Contains([]string{"license", "licence", "notice", "authors", "changelog", "readme", "codeowners"}, name)
}

func isLeftByRun(name string) bool {
	switch path.Ext(name) {
	case ".log", ".out", ".prof", ".lcov", ".pyc", ".tmp", ".orig", ".bak", ".tsbuildinfo", ".trx":
		return true
	}
	return strings.HasPrefix(name, "junit") || strings.HasPrefix(name, "coverage.") || name == "lcov.info" || name == "report.xml"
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
