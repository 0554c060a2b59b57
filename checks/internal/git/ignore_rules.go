package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreRules matches paths against .gitignore files. go-git's own matcher
// misreads negations, ** and character classes.
type ignoreRules struct {
	worktree Worktree
	// top holds the patterns that apply everywhere.
	top []ignorePattern
	// byFolder holds, for each folder read so far, all the patterns that apply inside it.
	byFolder map[string][]ignorePattern
}

// ignorePattern is one line of an ignore file.
type ignorePattern struct {
	// folder is where glob starts from. It is empty or ends with a slash.
	folder      string
	glob        string
	negated     bool
	foldersOnly bool
}

func (r *Repo) readIgnoreRules() ignoreRules {
	top := slices.Concat(
		readIgnoreFile(r.configuredPath("excludesFile", "ignore"), ""),
		readIgnoreFile(filepath.Join(r.commonDir, "info", "exclude"), ""),
		readIgnoreFile(r.abs(".gitignore"), ""),
	)
	return ignoreRules{worktree: r.Worktree, top: top, byFolder: map[string][]ignorePattern{}}
}

func (rules ignoreRules) match(file string, isDir bool) bool {
	patterns := rules.top
	for _, folder := range parentFolders(file) {
		// No pattern can bring back a file inside an ignored folder.
		if isIgnoredBy(patterns, folder, true) {
			return true
		}
		if _, ok := rules.byFolder[folder]; !ok {
			own := readIgnoreFile(rules.worktree.abs(folder+"/.gitignore"), folder+"/")
			rules.byFolder[folder] = slices.Concat(patterns, own)
		}
		patterns = rules.byFolder[folder]
	}
	return isIgnoredBy(patterns, file, isDir)
}

// isIgnoredBy lets the last pattern that matches decide.
func isIgnoredBy(patterns []ignorePattern, file string, isDir bool) bool {
	for _, pattern := range slices.Backward(patterns) {
		if pattern.foldersOnly && !isDir {
			continue
		}
		if doublestar.MatchUnvalidated(pattern.glob, strings.TrimPrefix(file, pattern.folder)) {
			return !pattern.negated
		}
	}
	return false
}

func readIgnoreFile(path, folder string) []ignorePattern {
	const byteOrderMark = "\ufeff"
	data, _ := os.ReadFile(path)
	var patterns []ignorePattern
	for line := range strings.Lines(strings.TrimPrefix(string(data), byteOrderMark)) {
		line = strings.TrimRight(line, " \r\n")
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if strings.HasSuffix(line, `\`) {
			line += " " // Put back the escaped space that was trimmed.
		}
		patterns = append(patterns, parseIgnorePattern(line, folder))
	}
	return patterns
}

func parseIgnorePattern(line, folder string) ignorePattern {
	glob, negated := strings.CutPrefix(line, "!")
	glob, foldersOnly := strings.CutSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob // A bare name matches at any depth.
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // Match what is inside the folder, not the folder itself.
	}
	glob = toDoublestar.Replace(strings.TrimPrefix(glob, "/"))
	return ignorePattern{folder: folder, glob: glob, negated: negated, foldersOnly: foldersOnly}
}

// toDoublestar translates git's patterns for the doublestar library.
var toDoublestar = strings.NewReplacer(
	// What is already escaped stays as it is.
	`\\`, `\\`,
	`\{`, `\{`,
	`\}`, `\}`,
	// To git, braces are ordinary characters.
	"{", `\{`,
	"}", `\}`,
	// doublestar has no named classes.
	"[:digit:]", "0-9",
	"[:xdigit:]", "0-9a-fA-F",
	"[:lower:]", "a-z",
	"[:upper:]", "A-Z",
	"[:alpha:]", "a-zA-Z",
	"[:alnum:]", "a-zA-Z0-9",
	"[:space:]", " \t",
)
