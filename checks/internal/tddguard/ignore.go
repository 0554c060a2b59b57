package tddguard

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

var defaultIgnorePatterns = []string{
	"*.md", "*.txt", "*.log", "*.json", "*.yml", "*.yaml", "*.xml", "*.html", "*.css", "*.erb", "*.rst",
}

// Path is a file in the two forms that a pattern is tried on. Both have forward slashes.
type Path struct {
	FromRoot string
	Absolute string
}

// Ignores reports whether a file matches the configured patterns or, if there is no such list, the default ones.
func (c Config) Ignores(file Path) bool {
	if c.IgnorePatterns == nil {
		return file.MatchesAny(defaultIgnorePatterns)
	}
	return file.MatchesAny(*c.IgnorePatterns)
}

// MatchesAny reports whether the file matches one of the patterns. They are read as tdd-guard's minimatch reads them.
func (p Path) MatchesAny(patterns []string) bool {
	return slices.ContainsFunc(patterns, p.matches)
}

func (p Path) matches(pattern string) bool {
	if strings.HasPrefix(pattern, "!") && !strings.HasPrefix(pattern, "!(") {
		return !p.matches(pattern[1:])
	}
	if glob, ok := parseExtendedGlob(pattern); ok {
		return p.matchesExtended(glob)
	}
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(p.FromRoot))
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), p.FromRoot) ||
		doublestar.MatchUnvalidated(pattern, p.Absolute)
}

// extendedGlob is a pattern such as *.@(js|ts), split at its first group.
type extendedGlob struct {
	before   string
	operator byte
	// choices are separated by commas.
	choices string
	after   string
}

func parseExtendedGlob(pattern string) (extendedGlob, bool) {
	open := strings.IndexByte(pattern, '(')
	if open < 1 || strings.IndexByte("@+?*!", pattern[open-1]) < 0 {
		return extendedGlob{}, false
	}
	choices, after, _ := strings.Cut(pattern[open+1:], ")")
	return extendedGlob{
		before:   pattern[:open-1],
		operator: pattern[open-1],
		choices:  strings.ReplaceAll(choices, "|", ","),
		after:    after,
	}, true
}

// matchesExtended rewrites the group with braces, because doublestar has no extended globs.
// Braces cannot repeat, so +(a) and *(a) match their choice at most once.
func (p Path) matchesExtended(glob extendedGlob) bool {
	matchesWith := func(group string) bool { return p.matches(glob.before + group + glob.after) }
	oneChoice := "{" + glob.choices + "}"
	switch glob.operator {
	case '!':
		return matchesWith("*") && !matchesWith(oneChoice)
	case '?', '*':
		return matchesWith("{," + glob.choices + "}")
	default:
		return matchesWith(oneChoice)
	}
}
