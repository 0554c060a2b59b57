package blastradius

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/coveragefile"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// These globs are matched in lower case.
var (
	// planPlaces are where tools keep plans.
	planPlaces = []string{
		"**/plans/**/*.md", "**/impact-analysis.md",
		"specs/*/tasks.md", "openspec/changes/*/tasks.md", ".kiro/specs/*/tasks.md",
	}
	// likelyPlaces are where GSD, BMAD, ExecPlans and PRPs keep plans among other documents. A plan there names files.
	likelyPlaces = []string{
		".planning/**/*plan.md", "docs/stories/**/*.md", "**/*.story.md", "**/{execplans,exec-plans,exec_plans}/**/*.md",
		"**/*execplan*.md", "**/prps/**/*.md",
		"**/implementation-artifacts/**/{[0-9]-[0-9]*,[0-9][0-9]-[0-9]*,story-*,spec-*,tech-spec-*}.md",
	}
	// likelyNames make a file a plan wherever it is, if it names files.
	likelyNames = []string{"plan.md", "*[-_.]plan.md", "plan[-_]*.md", "tasks.md", "*[-_.]tasks.md", "tasks[-_]*.md"}
	neverPlans  = []string{"**/*coverage.md", "**/readme.md", "specs/*/plan.md", "**/prps/ai_docs/**"}
	// samplePlans are not for this branch to carry out.
	samplePlans = []string{"**/*template.md", "**/{testdata,fixtures,templates,archive,archived,done,completed}/**"}
)

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// planBehindChange returns the plan that a changed file is, or whose deferrals it holds. It returns "" for other files.
func planBehindChange(p *project.Project, name string, configured []string) string {
	if isOutsideProject(name) {
		return ""
	}
	if len(configured) == 0 && isSample(name) {
		return ""
	}
	for _, plan := range coveragefile.PlansFor(name) {
		if existsOnBranch(p, plan) {
			return plan
		}
	}
	if isPlanFile(p, name, configured) && existsOnBranch(p, name) {
		return name
	}
	return ""
}

func existsOnBranch(p *project.Project, plan string) bool {
	_, err := p.ReadOnBranch(plan, markdown.SizeLimit)
	return !errors.Is(err, fs.ErrNotExist)
}

func isSample(name string) bool {
	return matchesAny(samplePlans, strings.ToLower(name)) || filekind.InInstalledPackage(name)
}

func isPlanFile(p *project.Project, name string, configured []string) bool {
	if len(configured) > 0 {
		return matchesAny(configured, name) || strings.HasPrefix(name, planstore.PublishedFolder)
	}
	lower := strings.ToLower(name)
	switch {
	case matchesAny(neverPlans, lower):
		return false
	case matchesAny(planPlaces, lower):
		return true
	case matchesAny(likelyPlaces, lower), matchesAny(likelyNames, path.Base(lower)):
		text, _ := readPlan(p, name)
		return len(text.Files) > 0
	}
	return false
}
