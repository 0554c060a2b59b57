package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Ignored returns those of paths that git ignores. The patterns only pick the
// suspects: git itself knows which of them were added by force.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	// The rules stop at a submodule, and git refuses to be asked about its files.
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return r.submoduleAbove(file) != "" })
	if len(paths) == 0 {
		return nil, nil
	}
	matched := r.matchingIgnoreRules(paths)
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
		return r.withoutTracked(matched)
	}
	ignored := records(out)
	for i := range ignored {
		ignored[i] = strings.TrimPrefix(ignored[i], "./")
	}
	return ignored, err
}

func (r *Repo) matchingIgnoreRules(paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	rules := r.ignoreRules()
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return !rules.match(file, false) })
}

// withoutTracked goes by the index or, if go-git cannot read that, by HEAD.
func (r *Repo) withoutTracked(paths []string) ([]string, error) {
	if r.storage != nil {
		if index, err := r.storage.Index(); err == nil {
			return slices.DeleteFunc(paths, func(file string) bool {
				_, err := index.Entry(file)
				return err == nil
			}), nil
		}
	}
	committed, err := r.entriesAtHead(paths)
	return slices.DeleteFunc(paths, func(file string) bool { return committed[file].Exists() }), err
}

// ignoreRules holds, for each folder read so far, the patterns in force inside it.
type ignoreRules struct {
	repo     *Repo
	byFolder map[string][]ignorePattern
}

// ignorePattern stands in for go-git's, which misreads negations, ** and character classes.
type ignorePattern struct {
	// folder is where glob starts from: empty, or with a closing slash.
	folder, glob        string
	negated, onlyFolder bool
}

func (r *Repo) ignoreRules() ignoreRules {
	top := slices.Concat(
		readPatterns(r.settingFile("excludesFile", "ignore"), ""),
		readPatterns(filepath.Join(r.commonDir, "info", "exclude"), ""),
		readPatterns(r.abs(".gitignore"), ""),
	)
	return ignoreRules{repo: r, byFolder: map[string][]ignorePattern{".": top}}
}

func (rules ignoreRules) match(file string, isDir bool) bool {
	patterns := rules.byFolder["."]
	for _, folder := range parents(file) {
		// Nothing inside an ignored folder can be brought back.
		if ignores(patterns, folder, true) {
			return true
		}
		if _, ok := rules.byFolder[folder]; !ok {
			rules.byFolder[folder] = slices.Concat(patterns, readPatterns(rules.repo.abs(folder+"/.gitignore"), folder+"/"))
		}
		patterns = rules.byFolder[folder]
	}
	return ignores(patterns, file, isDir)
}

func ignores(patterns []ignorePattern, file string, isDir bool) bool {
	for _, pattern := range slices.Backward(patterns) {
		if (isDir || !pattern.onlyFolder) && doublestar.MatchUnvalidated(pattern.glob, strings.TrimPrefix(file, pattern.folder)) {
			return !pattern.negated
		}
	}
	return false
}

// toDoublestar bridges two dialects: git has named classes and no {a,b}.
var toDoublestar = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F", "[:lower:]", "a-z", "[:upper:]", "A-Z",
	"[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9", "[:space:]", " \t")

func readPatterns(file, folder string) []ignorePattern {
	data, _ := os.ReadFile(file)
	var patterns []ignorePattern
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		if line = strings.TrimRight(line, " \r\n"); line == "" || line[0] == '#' {
			continue
		}
		if strings.HasSuffix(line, `\`) {
			line += " " // an escaped space is kept
		}
		pattern := ignorePattern{folder: folder}
		line, pattern.negated = strings.CutPrefix(line, "!")
		line, pattern.onlyFolder = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		if strings.HasSuffix(line, "/**") {
			line += "/*" // what is inside the folder, not the folder itself
		}
		pattern.glob = toDoublestar.Replace(strings.TrimPrefix(line, "/"))
		patterns = append(patterns, pattern)
	}
	return patterns
}
