package git

import (
	"errors"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// Ignored returns those of paths that git ignores. Matching a pattern is not enough, because
// the file may have been added by force. So the git program is asked about the paths that match.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	// The rules stop at a submodule, and git refuses to be asked about its files.
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return r.enclosingSubmodule(file) != "" })
	if len(paths) == 0 {
		return nil, nil
	}
	matched := r.matchingIgnoreRules(paths)
	candidates := matched
	gitMayMatchMore := r.config().mayBeIncomplete() || r.config().enabled("core", "ignoreCase", false)
	if gitMayMatchMore {
		candidates = paths
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	ignored, err := r.ignoredWithProgram(candidates)
	if errors.Is(err, ErrNoProgram) {
		return r.withoutTracked(matched)
	}
	return ignored, err
}

func (r *Repo) ignoredWithProgram(paths []string) ([]string, error) {
	// check-ignore gives a leading colon a special meaning. Starting each path with ./ avoids that.
	input := "./" + strings.Join(paths, "\x00./")
	out, err := r.runWithInput(timelimit.Git, input, "check-ignore", "-z", "--stdin")
	if errors.Is(err, errNothingFound) {
		return nil, nil
	}
	ignored := splitAtNUL(out)
	for i := range ignored {
		ignored[i] = strings.TrimPrefix(ignored[i], "./")
	}
	return ignored, err
}

// matchingIgnoreRules returns those of paths that the ignore patterns match, tracked or not.
func (r *Repo) matchingIgnoreRules(paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	rules := r.readIgnoreRules()
	var matched []string
	for _, file := range paths {
		if rules.match(file, false) {
			matched = append(matched, file)
		}
	}
	return matched
}

// withoutTracked drops the paths that are in the index. For a split index, HEAD must do.
func (r *Repo) withoutTracked(paths []string) ([]string, error) {
	index := r.readIndex()
	committed, err := r.entriesAtHead(paths)
	isTracked := func(file string) bool { return index.find(file) != nil || (index.isSplit && committed[file].Exists()) }
	return slices.DeleteFunc(paths, isTracked), err
}
