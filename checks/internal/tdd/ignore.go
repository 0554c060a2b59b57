package tdd

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

var defaultIgnores = []string{"*.md", "*.txt", "*.log", "*.json", "*.yml", "*.yaml", "*.xml", "*.html", "*.css", "*.erb", "*.rst"}

// neverJudged are other people's code, and settings, which must stay within reach or a broken one could never be repaired.
var neverJudged = []string{"**/{node_modules,site-packages}/**", "vendor/**", "*.min.js", ".{gatehouse,isdlc,claude,codex,gemini,git}/**"}

// judged returns a file's name from the root, unless it is none of the gate's business.
func (g *guard) judged(file string) (string, bool) {
	resolved := project.Real(file)
	if strings.Contains(file, shell.Unknown) || !project.Contains(g.p.Root, resolved) {
		return "", false
	}
	name := g.p.Rel(resolved)
	patterns := defaultIgnores
	if g.switches.Ignore != nil {
		patterns = *g.switches.Ignore
	}
	anyMatches := func(patterns []string, absolute string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name, absolute) })
	}
	// Only tdd-guard's patterns see the folders above the project, or **/build/** could take all of it.
	return name, !anyMatches(patterns, filepath.ToSlash(file)) && !anyMatches(g.config.Ignore, "/"+name) && !anyMatches(neverJudged, "/"+name)
}

// matches follows minimatch as tdd-guard sets it up, and also tries the name from the root.
func matches(pattern, name, absolute string) bool {
	if rest, negated := strings.CutPrefix(pattern, "!"); negated && !strings.HasPrefix(rest, "(") {
		return !matches(rest, name, absolute)
	}
	if before, rest, found := strings.Cut(pattern, "("); found && before != "" && strings.Contains("@+?*!", before[len(before)-1:]) {
		// doublestar has no extended globs. Each is taken as a choice of one.
		list, after, _ := strings.Cut(rest, ")")
		start, choice := before[:len(before)-1], strings.ReplaceAll(list, "|", ",")
		switch before[len(before)-1] {
		case '!':
			return matches(start+"*"+after, name, absolute) && !matches(start+"{"+choice+"}"+after, name, absolute)
		case '?', '*':
			choice = "," + choice
		}
		return matches(start+"{"+choice+"}"+after, name, absolute)
	}
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(name))
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), name) || doublestar.MatchUnvalidated(pattern, absolute)
}
