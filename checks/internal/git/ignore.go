package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// Ignored returns those of paths that git ignores. The patterns only pick the
// suspects: git itself knows which of them were added by force.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	rules := r.ignoreRules()
	matched := slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return !rules.match(file, false) })
	suspects := matched
	if r.settings().incomplete() || r.settings().enabled("core", "ignoreCase", false) {
		suspects = paths
	}
	if len(suspects) == 0 {
		return nil, nil
	}
	// check-ignore has no literal mode; the ./ keeps a leading colon from being pathspec magic.
	out, err := r.feed("./"+strings.Join(suspects, "\x00./"), "check-ignore", "-z", "--stdin")
	switch {
	case errors.Is(err, errNo):
		return nil, nil
	case errors.Is(err, ErrNoProgram):
		return r.withoutCommitted(matched)
	}
	ignored := records(out)
	for i := range ignored {
		ignored[i] = strings.TrimPrefix(ignored[i], "./")
	}
	return ignored, err
}

func (r *Repo) withoutCommitted(paths []string) ([]string, error) {
	head, err := r.Head()
	if err != nil {
		return nil, err
	}
	committed, err := r.Entries(head.Commit, paths)
	return slices.DeleteFunc(paths, func(file string) bool { return committed[file].Exists() }), err
}

// ignoreRules holds, for each folder read so far, the patterns in force inside it.
type ignoreRules struct {
	repo     *Repo
	byFolder map[string][]gitignore.Pattern
}

func (r *Repo) ignoreRules() ignoreRules {
	top := slices.Concat(
		readPatterns(r.settingFile("excludesFile", "ignore"), nil),
		readPatterns(filepath.Join(r.commonDir, "info", "exclude"), nil),
		readPatterns(r.abs(".gitignore"), nil),
	)
	return ignoreRules{repo: r, byFolder: map[string][]gitignore.Pattern{".": top}}
}

func (rules ignoreRules) match(file string, isDir bool) bool {
	patterns := rules.byFolder["."]
	for _, folder := range parents(file) {
		elements := strings.Split(folder, "/")
		// Nothing inside an ignored folder can be brought back.
		if gitignore.NewMatcher(patterns).Match(elements, true) {
			return true
		}
		if _, ok := rules.byFolder[folder]; !ok {
			rules.byFolder[folder] = slices.Concat(patterns, readPatterns(rules.repo.abs(folder+"/.gitignore"), elements))
		}
		patterns = rules.byFolder[folder]
	}
	return gitignore.NewMatcher(patterns).Match(strings.Split(file, "/"), isDir)
}

func readPatterns(file string, folder []string) []gitignore.Pattern {
	data, _ := os.ReadFile(file)
	var patterns []gitignore.Pattern
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, folder))
		}
	}
	return patterns
}
