package compare

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// mostBraceLists bounds a glob, because each list multiplies the work of matching it.
const mostBraceLists = 4

// InRepository restates a project's paths relative to the repository, and drops those outside it.
func InRepository(p *project.Project, paths ...string) []string {
	var files []string
	for _, name := range paths {
		file, err := filepath.Rel(p.Worktree.Top, p.Abs(name))
		if err == nil && filepath.IsLocal(file) && file != "." {
			files = append(files, filepath.ToSlash(file))
		}
	}
	return files
}

// MatchesName reports whether a project's file could be what a name, folder or glob in a plan means.
func MatchesName(file, name string) bool {
	file = "/" + fold(file)
	name = fold(strings.TrimPrefix(name, "/"))
	endsInName := strings.HasSuffix(file, "/"+name)
	isInFolder := strings.Contains(file, "/"+strings.TrimSuffix(name, "/")+"/")
	return endsInName || isInFolder || matchesGlob(file, "/**/", name)
}

// matchesFromRoot is [MatchesName] for a folder or glob that starts at the project's root.
func matchesFromRoot(file, name string) bool {
	file = "/" + fold(file)
	name = fold(strings.TrimPrefix(name, "/"))
	return strings.HasPrefix(file, "/"+name) || matchesGlob(file, "/", name)
}

// fold removes the differences of letter case and Unicode form.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func matchesGlob(file, prefix, name string) bool {
	if !isGlob(name) || strings.Count(name, "{") > mostBraceLists {
		return false
	}
	// Brackets in a plan are part of a name, as in app/[id]/page.tsx.
	glob := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(name)
	return doublestar.MatchUnvalidated(prefix+glob, file)
}

func isGlob(name string) bool { return strings.ContainsAny(name, "*{") }

var placeholderMarks = []string{"<", "…", "path/to/", "XXX", "NNN", "YYYY", "###"}

// hasPlaceholder spots {slug}, <name> and the like. [id].tsx, [...all].tsx and {a,b}.go are real names.
func hasPlaceholder(name string) bool {
	hasBraceVariable := strings.Contains(name, "{") && !strings.Contains(name, ",")
	hasEllipsis := strings.Contains(strings.ReplaceAll(name, "[...", ""), "...")
	startsWithVariable := strings.HasPrefix(name, "$") && strings.Contains(name, "/")
	hasMark := slices.ContainsFunc(placeholderMarks, func(mark string) bool { return strings.Contains(name, mark) })
	return hasBraceVariable || hasEllipsis || startsWithVariable || hasMark
}
