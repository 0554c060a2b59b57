package testrun

import (
	"path"
	"slices"
	"strings"
)

var javaScriptExtensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"}

// isJavaScriptFile tells whether a JavaScript runner could load a file of this name.
func isJavaScriptFile(name string) bool { return slices.Contains(javaScriptExtensions, path.Ext(name)) }

// withoutLineNumber returns the file of a location such as "a.js:3:14".
func withoutLineNumber(location string) string {
	return strings.TrimRight(location, digits+":")
}

// fileInMessage looks at the file:line locations in a message, and returns the first test file.
// If there is none it returns the project's first file, or "".
func fileInMessage(message string, extensions ...string) string {
	firstFile := ""
	for word := range strings.FieldsSeq(message) {
		at := slices.IndexFunc(extensions, func(extension string) bool { return strings.Contains(word, extension+":") })
		if at < 0 {
			continue
		}
		stem, lineNumber, _ := strings.Cut(word, extensions[at]+":")
		// Maven prints Cart.java:[4,26].
		isLocation := startsWithDigit(strings.TrimPrefix(lineNumber, "["))
		if !isLocation || isLibraryPath(stem) {
			continue
		}
		file := strings.TrimPrefix(strings.TrimLeft(stem, `(['"`), "file://") + extensions[at]
		isTestFile := containsAny(strings.ToLower(path.Base(file)), "test", "spec")
		if isTestFile {
			return file
		}
		if firstFile == "" {
			firstFile = file
		}
	}
	return firstFile
}

// isLibraryPath recognizes where PHP, Ruby, Python and Rust install libraries, in or outside a project.
func isLibraryPath(file string) bool {
	return containsAny(file, "vendor/", "/gems/", "-packages/", "/rustc/", "/.cargo/")
}
