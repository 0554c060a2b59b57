package filekind

import (
	"slices"
	"strings"
)

var (
	// installed folders hold other people's code wherever they are.
	installed = []string{"node_modules", "site-packages"}
	// generated folders are usually filled by a tool. A project may also keep its own source under such a name.
	generated = []string{"target", "dist", "build", "venv", "__pycache__", "coverage"}
)

// vendor holds other people's code at the root. Further down it may be a project's own, as in app/models/vendor.
const vendor = "vendor"

// InDependency reports whether a path is surely in other people's code.
// The path is relative to the project's root, with forward slashes.
func InDependency(path string) bool {
	return strings.HasPrefix(path, vendor+"/") || InInstalledPackage(path)
}

// InInstalledPackage reports whether a path is in a folder that only a package manager fills.
// The path may start anywhere, and has forward slashes.
func InInstalledPackage(path string) bool {
	return hasPart(path, func(name string) bool { return slices.Contains(installed, name) })
}

// MayBeInDependency is [InDependency] for a path whose root is not known, such as one in a stack trace.
func MayBeInDependency(path string) bool {
	return InDependency(path) || strings.Contains(path, "/"+vendor+"/")
}

// BelongsToTool reports whether a path is among the settings of a host, an editor, a forge or version control.
func BelongsToTool(file string) bool {
	return hasPart(file, func(name string) bool {
		switch name {
		case ".gatehouse", ".isdlc", ".claude", ".codex", ".gemini", ".cursor", ".opencode", ".agents", ".kiro", ".specify",
			".mcp.json", "opencode.json", ".vscode", ".idea", ".zed", ".vs", ".devcontainer", ".editorconfig",
			".github", ".gitlab", ".gitlab-ci.yml", ".gitea", ".forgejo", ".circleci", ".gitignore", ".hg", ".jj", ".svn":
			return true
		}
		return false
	})
}

// inTestOutput reports whether a file is in a folder that test runs fill.
func inTestOutput(file string) bool {
	top, _, inFolder := strings.Cut(file, "/")
	isReport := inFolder && slices.Contains([]string{"coverage", "htmlcov", "test-results", "playwright-report"}, top)
	return isReport || strings.Contains(file, "__pycache__/") || strings.Contains(file, "/lcov-report/")
}

// SkipInSearch reports whether a search of the project's source may pass over a folder of this name.
func SkipInSearch(name string) bool {
	holdsDependencies := name == vendor || slices.Contains(installed, name)
	return isHidden(name) || holdsDependencies || slices.Contains(generated, name)
}
