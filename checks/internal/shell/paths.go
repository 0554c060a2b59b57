package shell

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
)

const maxPathBytes = hostpath.Longest

// Path returns the absolute path that an argument names, or "" if that is not known.
func (c Command) Path(arg string) string { return absolutePath(c.Dir, arg) }

// PathspecRoots returns the file or folder that each of git's pathspecs stays within, or "" if that is not known.
func (c Command) PathspecRoots(pathspecs []string) []string {
	roots := make([]string, len(pathspecs))
	for i, pathspec := range pathspecs {
		if strings.HasPrefix(pathspec, ":") {
			continue
		}
		if wildcard := strings.IndexAny(pathspec, "*?{"); wildcard >= 0 {
			pathspec = filepath.Dir(pathspec[:wildcard])
		}
		roots[i] = c.Path(pathspec)
	}
	return roots
}

func absolutePath(dir, path string) string {
	path = hostpath.Native(path)
	if strings.Contains(path, Unknown) || len(dir)+len(path) > maxPathBytes {
		return ""
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if dir == "" {
		return ""
	}
	return hostpath.Absolute(dir, path)
}

// pathOrPartial is like [Command.Path], but never empty. For a path that is not
// fully known it returns Unknown, followed by as much as is known.
func (c Command) pathOrPartial(arg string) string {
	whole := c.Path(arg)
	if whole != "" {
		return whole
	}
	isRelative := !strings.HasPrefix(arg, Unknown) && !filepath.IsAbs(arg)
	if isRelative && len(c.partialDir) <= maxPathBytes {
		arg = c.partialDir + "/" + arg
	}
	// It has forward slashes on every system.
	return Unknown + path.Clean("/"+filepath.ToSlash(strings.TrimPrefix(arg, Unknown)))
}

// MatchingPaths expands the wildcards in an argument. As in the shell, one that matches nothing stays as it is.
func (c Command) MatchingPaths(arg string) []string {
	path := c.pathOrPartial(arg)
	if !strings.ContainsAny(arg, "*?[") {
		return []string{path}
	}
	matches, _ := filepath.Glob(path)
	if len(matches) == 0 {
		return []string{path}
	}
	// Unlike Go's wildcards, the shell's skip hidden files unless the pattern begins with a dot.
	if isHidden(arg) {
		return matches
	}
	return slices.DeleteFunc(matches, isHidden)
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// targetDir returns the folder that cd, pushd or popd moves to. Earlier folders are not tracked, so going back gives "".
func (c Command) targetDir() string {
	goesBack := c.Name == "popd" || slices.Contains(c.Args, "-")
	if goesBack {
		return ""
	}
	operands := Operands(c.Args)
	if len(operands) == 0 {
		home, _ := os.UserHomeDir()
		return home
	}
	return c.pathOrPartial(operands[0])
}
