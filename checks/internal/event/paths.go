package event

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// realPaths has what [Event.Real] has found.
type realPaths map[string]string

// Real is [project.Real], but resolves each file and folder only once. One command may change hundreds of files.
func (e *Event) Real(path string) string {
	known := Shared(e, func() realPaths { return realPaths{} })
	if known[path] != "" {
		return known[path]
	}
	info, err := os.Lstat(path)
	isPlainFile := err == nil && info.Mode().IsRegular() && filepath.Clean(path) == path
	// On Windows, resolving also corrects a file's letter case and expands its short name.
	if isPlainFile && runtime.GOOS != "windows" {
		known[path] = filepath.Join(e.Real(filepath.Dir(path)), filepath.Base(path))
	} else {
		known[path] = project.Real(path)
	}
	return known[path]
}
