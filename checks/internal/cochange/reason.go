package cochange

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// recentCommitsPerFile is how far back a reason looks, unless it finds nothing there.
const recentCommitsPerFile = 12

// coupling says how often a file changed with one given file.
type coupling struct {
	givenPath string
	// commits is the number of the given file's commits that were looked at, and shared those that had both files.
	commits int
	shared  int
}

// strength adds two commits that had only the given file, so that 9 of 11 beats 1 of 1.
func (c coupling) strength() float64 { return float64(c.shared) / float64(c.commits+2) }

// isSure is required of advice that nobody asked for: at least four commits, and nine in ten.
func (c coupling) isSure() bool { return c.shared >= 4 && 10*c.shared >= 9*c.commits }

// strongestCoupling looks at the latest commits of each given file. It returns the zero value if none has the file.
func (r *ranking) strongestCoupling(file fileID, commitLimit int) coupling {
	var strongest coupling
	for _, given := range r.givenIDs {
		ages := r.commitAges[given]
		ages = ages[:min(len(ages), commitLimit)]
		current := coupling{givenPath: r.Paths[given], commits: len(ages)}
		for _, age := range ages {
			if slices.Contains(r.changes[age], file) {
				current.shared++
			}
		}
		if current.strength() > strongest.strength() {
			strongest = current
		}
	}
	return strongest
}

// displayFunc turns a path from the top of the repository into the one that a person sees.
type displayFunc func(path string) string

// reason says why a file is suggested, in facts that a person can check.
func (r *ranking) reason(file fileID, display displayFunc) string {
	var reasons []string
	if reason, ok := r.commitReason(file, display); ok {
		reasons = append(reasons, reason)
	}
	if r.signals[file][sameName] > 0 {
		reasons = append(reasons, r.sameNameReason(r.Paths[file], display))
	}
	if len(reasons) == 0 {
		return r.weakReason(file, display)
	}
	return strings.Join(reasons, "; ")
}

func (r *ranking) commitReason(file fileID, display displayFunc) (string, bool) {
	c := r.strongestCoupling(file, recentCommitsPerFile)
	if c.shared == 0 {
		c = r.strongestCoupling(file, maxCommitsPerFile)
	}
	switch {
	case c.shared == 0:
		return "", false
	case c.commits == 1:
		return "changed with " + display(c.givenPath) + " in its only commit", true
	default:
		return fmt.Sprintf("changed with %s in %d of its last %d commits", display(c.givenPath), c.shared, c.commits), true
	}
}

func (r *ranking) sameNameReason(file string, display displayFunc) string {
	name := joinedName(file)
	hasSameName := func(given string) bool { return joinedName(given) == name }
	for _, given := range r.givenPaths {
		if !hasSameName(given) {
			continue
		}
		if isTestOf(file, given) {
			return "the test of " + display(given)
		}
		if isTestOf(given, file) {
			return "tested by " + display(given)
		}
	}
	return "named like " + display(r.firstGiven(hasSameName))
}

// weakReason is for a file that shares neither a commit nor its name with a given file.
func (r *ranking) weakReason(file fileID, display displayFunc) string {
	name := r.Paths[file]
	switch {
	case r.signals[file][sameFolder] > 0:
		return "beside " + display(r.firstGiven(func(given string) bool { return path.Dir(given) == path.Dir(name) }))
	case r.signals[file][sharedWord] > 0:
		return "named partly like " + display(r.firstGiven(func(given string) bool { return shareWord(given, name) }))
	default:
		return "changed in one of the project's latest commits"
	}
}

// firstGiven returns the first given file that matches. The caller knows from a signal that there is one.
func (r *ranking) firstGiven(matches func(given string) bool) string {
	return r.givenPaths[max(0, slices.IndexFunc(r.givenPaths, matches))]
}

func shareWord(a, b string) bool {
	wordsOfB := nameWords(b)
	return slices.ContainsFunc(nameWords(a), func(word string) bool { return slices.Contains(wordsOfB, word) })
}

// isTestOf reports whether, of two files with the same name, the first tests the second.
func isTestOf(test, code string) bool {
	if !source.IsTestPath(test) || source.IsTestPath(code) {
		return false
	}
	codeIsSource := source.LanguageOf(code) != nil
	bothAreSource := codeIsSource && source.LanguageOf(test) != nil
	if !bothAreSource && path.Ext(test) != path.Ext(code) {
		return false
	}
	// A folder of tests may have its own README.md or __init__.py, which tests nothing.
	hasNoTests := !codeIsSource || path.Base(code) == "__init__.py"
	isSupportFile := hasNoTests && path.Base(test) == path.Base(code)
	return !isSupportFile
}
