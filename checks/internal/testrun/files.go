package testrun

import (
	"path"
	"strings"
)

// isJavaScriptFile tells whether a JavaScript runner could load a file of this name.
func isJavaScriptFile(name string) bool {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		return true
	}
	return false
}

// withoutLineNumber returns the file of a location such as "a.js:3:14".
func withoutLineNumber(location string) string {
	return strings.TrimRight(location, digits+":")
}

// fileInMessage looks at the file:line locations in a message, and returns the first test file.
// If there is none it returns the project's first file, or "".
func fileInMessage(message, extension string) string {
	firstFile := ""
	for word := range strings.FieldsSeq(message) {
		stem, lineNumber, found := strings.Cut(word, extension+":")
		// Maven prints Cart.java:[4,26].
		isLocation := found && startsWithDigit(strings.TrimPrefix(lineNumber, "["))
		if !isLocation || isLibraryPath(stem) {
			continue
		}
		file := strings.TrimLeft(stem, `(['"`) + extension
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

// javaScriptFileInMessage is fileInMessage for all the extensions of JavaScript and TypeScript.
func javaScriptFileInMessage(message string) string {
	firstFile := ""
	for _, extension := range []string{".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts"} {
		file := strings.TrimPrefix(fileInMessage(message, extension), "file://")
		if containsAny(strings.ToLower(path.Base(file)), "test", "spec") {
			return file
		}
		if firstFile == "" {
			firstFile = file
		}
	}
	return firstFile
}
