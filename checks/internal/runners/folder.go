package runners

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// Folder is the absolute path of a folder that may be the top of a package.
type Folder string

// Glob returns the absolute paths that match a pattern below the folder.
func (f Folder) Glob(pattern string) []string {
	if pattern == "" {
		return nil
	}
	files, _ := doublestar.Glob(os.DirFS(string(f)), filepath.ToSlash(filepath.Clean(pattern)))
	for i := range files {
		files[i] = project.Join(string(f), files[i])
	}
	return files
}

// has reports whether a file here matches any of the patterns.
func (f Folder) has(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return len(f.Glob(pattern)) > 0 })
}

// Read returns "" for a file that cannot be read, or that a link takes out of the checkout.
func (f Folder) Read(name string) string {
	const maxSize = 1 << 20
	path := filepath.Join(string(f), name)
	if !project.Exists(path) || !project.StaysInCheckout(string(f), path) {
		return ""
	}
	text, _ := textfile.Read(path, maxSize)
	return text
}

// GoPackage returns the folder of an import path, if that is of the Go module at or above this folder.
func (f Folder) GoPackage(importPath string) (Folder, bool) {
	for dir := string(f); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for line := range strings.Lines(Folder(dir).Read("go.mod")) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				relative, isInModule := strings.CutPrefix(importPath+"/", strings.Trim(words[1], `"`)+"/")
				return Folder(filepath.Join(dir, relative)), isInModule
			}
		}
	}
	return "", false
}

// findPackageFolder looks for a package of a workspace. Its folder is nearly always named after it.
func findPackageFolder(dir, name string) (string, bool) {
	if folder, ok := findPackageBelow(dir, name); ok {
		return folder, true
	}
	// A package manager finds its workspace from any folder in it.
	for dir != filepath.Dir(dir) && !project.Exists(filepath.Join(dir, ".git")) {
		dir = filepath.Dir(dir)
		if len(Folder(dir).workspacePatterns()) > 0 {
			return findPackageBelow(dir, name)
		}
	}
	return "", false
}

func findPackageBelow(workspace, name string) (string, bool) {
	asPath := project.Join(workspace, name)
	if project.Exists(asPath) {
		return asPath, true
	}
	for _, parents := range []string{"", "*", "*/*"} {
		matches, _ := filepath.Glob(filepath.Join(workspace, parents, path.Base(name)))
		matches = slices.DeleteFunc(matches, func(folder string) bool {
			isInstalled := filekind.InInstalledPackage(filepath.ToSlash(strings.TrimPrefix(folder, workspace)))
			return isInstalled || !hasManifest(folder)
		})
		if len(matches) == 1 {
			return matches[0], true
		}
	}
	return "", false
}

// Manifests mark the top folder of a package.
var Manifests = []string{
	"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "setup.py",
	"Gemfile", "composer.json", "pom.xml", "build.gradle", "build.gradle.kts",
}

func hasManifest(folder string) bool {
	return slices.ContainsFunc(Manifests, func(name string) bool { return project.Exists(filepath.Join(folder, name)) })
}
