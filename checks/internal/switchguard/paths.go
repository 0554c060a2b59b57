package switchguard

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// normalise gives a path in lower case with forward slashes, the form in which names are compared.
func normalise(path string) string { return strings.ToLower(filepath.ToSlash(path)) }

// hasUnknownPart reports whether part of a path is known only when the command runs, as a variable's value is.
func hasUnknownPart(path string) bool { return strings.Contains(path, shell.Unknown) }

// removes reports whether a change removes an existing path, either by itself or with a folder above it.
func removes(change edit.Change, path string) bool {
	if !change.Removed {
		return false
	}
	sameName := strings.EqualFold(filepath.Base(change.Path), filepath.Base(path))
	if !sameName && !project.IsDir(change.Path) {
		return false
	}
	return project.Contains(project.Real(change.Path), project.Real(path)) && project.Exists(path)
}

// removesNothing reports whether a change is the removal of a path that does not exist.
func removesNothing(change edit.Change) bool {
	if !change.Removed || hasUnknownPart(change.Path) {
		return false
	}
	_, err := os.Lstat(change.Path)
	return err != nil
}
