package compare

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// mostBraceLists bounds a glob, because each list multiplies the work of matching it.
const mostBraceLists = 4

// MatchesName reports whether a project's file could be what a name, folder or glob in a plan means.
func MatchesName(file, name string) bool {
	return newNamePattern(name, false).matches(foldedPath(file))
}

// namePattern is a name, folder or glob of a plan, prepared to be compared with many files.
type namePattern struct {
	// name is folded, and starts with a slash.
	name string
	// folder is name, ending in a slash.
	folder string
	// isAnchored is set if the name starts at the project's root, and not in any folder.
	isAnchored bool
	// glob is empty if the name is none. Every match contains globStart and ends in globEnd, which is quicker to test.
	glob, globStart, globEnd string
}

func newNamePattern(name string, isAnchored bool) namePattern {
	name = foldedPath(strings.TrimPrefix(name, "/"))
	p := namePattern{name: name, folder: strings.TrimSuffix(name, "/") + "/", isAnchored: isAnchored}
	if !isGlob(name) || strings.Count(name, "{") > mostBraceLists {
		return p
	}
	// Brackets in a plan are part of a name, as in app/[id]/page.tsx.
	p.glob = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(name)
	if !isAnchored {
		p.glob = "/**" + p.glob
	}
	// A slash next to ** may match nothing.
	const special = `*?{}\`
	p.globStart = strings.TrimSuffix(name[:strings.IndexAny(name, special)], "/")
	p.globEnd = strings.TrimPrefix(name[strings.LastIndexAny(name, special)+1:], "/")
	return p
}

// matches takes a file as [foldedPath] gives it.
func (p namePattern) matches(file string) bool {
	if p.isAnchored {
		return strings.HasPrefix(file, p.name) || p.matchesGlob(file)
	}
	return strings.HasSuffix(file, p.name) || strings.Contains(file, p.folder) || p.matchesGlob(file)
}

func (p namePattern) matchesGlob(file string) bool {
	mayMatch := p.glob != "" && strings.HasSuffix(file, p.globEnd) && strings.Contains(file, p.globStart)
	return mayMatch && doublestar.MatchUnvalidated(p.glob, file)
}

func foldedPath(file string) string { return "/" + fold(file) }

// fold removes the differences of letter case and Unicode form.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func isGlob(name string) bool { return strings.ContainsAny(name, "*{") }

var placeholderMarks = []string{"<", "…", "path/to/", "XXX", "NNN", "YYYY", "###"}

// HasPlaceholder spots {slug}, <name> and the like. [id].tsx, [...all].tsx and {a,b}.go are real names.
func HasPlaceholder(name string) bool {
	switch {
	case strings.Contains(name, "{") && !strings.Contains(name, ","):
		return true // docs/{slug}.md
	case strings.Contains(strings.ReplaceAll(name, "[...", ""), "..."):
		return true // src/.../a.go
	case strings.HasPrefix(name, "$") && strings.Contains(name, "/"):
		return true // $OUT/a.go
	}
	return slices.ContainsFunc(placeholderMarks, func(mark string) bool { return strings.Contains(name, mark) })
}
