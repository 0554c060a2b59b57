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
	for part := range strings.SplitSeq(path, "/") {
		if slices.Contains(installed, part) {
			return true
		}
	}
	return false
}

// MayBeInDependency is [InDependency] for a path whose root is not known, such as one in a stack trace.
func MayBeInDependency(path string) bool {
	return InDependency(path) || strings.Contains(path, "/"+vendor+"/")
}

// MayHoldSource reports whether a scan for source has to enter a folder, given that it has entered those above.
func MayHoldSource(folder string) bool {
	name := baseName(folder)
	return !isHidden(name) && !slices.Contains(installed, name) && !isTestOutput(folder)
}

// isTestOutput reports whether a folder is one that test runs fill. Its path is from the project's root.
func isTestOutput(folder string) bool {
	switch folder {
	case "coverage", "htmlcov", "test-results", "playwright-report":
		return true
	}
	return strings.HasSuffix(folder, "__pycache__")
}

// SkipInSearch reports whether a search of the project's source may pass over a folder of this name.
func SkipInSearch(name string) bool {
	holdsDependencies := name == vendor || slices.Contains(installed, name)
	return isHidden(name) || holdsDependencies || slices.Contains(generated, name)
}
