// Package audit finds changes that make work look more finished than it is: tests that were
// removed, skipped, focused, weakened or excluded, and planned files that changed in name only.
//
// It is pure: the caller reads the files. In doubt there is no finding.
package audit

// Change is one changed file. Its path is from the project's root.
type Change struct {
	Path string
	// Before is empty for a new file, and After for a removed one.
	Before, After   string
	Existed, Exists bool
}
