package blastradius

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/coveragefile"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/folders"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// These globs are matched in lower case.
var (
	// planPlaces are where tools keep plans.
	planPlaces = []string{
		"**/plans/**/*.md", "**/impact-analysis.md",
		"specs/*/tasks.md", "openspec/changes/*/tasks.md", ".kiro/specs/*/tasks.md",
	}
	// likelyNames make a file a plan wherever it is, if it names files.
	likelyNames = []string{"plan.md", "*[-_.]plan.md", "plan[-_]*.md", "tasks.md"}
	neverPlans  = []string{"**/*coverage.md", "**/readme.md", "specs/*/plan.md"}
	// samplePlans are not for this branch to carry out.
	samplePlans = []string{"**/*template.md", "**/{testdata,fixtures,templates,archive,archived,done,completed}/**"}
)

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// BranchPlans lists the plans that the branch has added or changed, or whose deferrals it has.
// It needs no local record.
func BranchPlans(e *event.Event, q Query) ([]string, error) {
	p := e.Project()
	config, err := p.Config()
	if err != nil {
		return nil, err
	}
	// Asking for committed work makes the default branch itself an error, as nothing there says where the work began.
	work, err := newRange(p, nil, Query{Base: q.Base, Committed: true})
	if err != nil {
		return nil, err
	}
	if !q.Committed {
		work.Head = ""
	}
	changes, err := work.AllChanges()
	var plans []string
	for file := range maps.Keys(changes) {
		plan := planBehindChange(p, p.FromTop(file), config.Plans)
		if plan != "" {
			plans = append(plans, plan)
		}
	}
	slices.Sort(plans)
	return slices.Compact(plans), err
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
		if exists(p, plan) {
			return plan
		}
	}
	if exists(p, name) && isPlanFile(p, name, configured) {
		return name
	}
	return ""
}

func isSample(name string) bool {
	return matchesAny(samplePlans, strings.ToLower(name)) || folders.InInstalledPackage(name)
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
	case matchesAny(likelyNames, path.Base(lower)):
		text, _ := readPlan(p, name)
		return len(text.Files) > 0
	}
	return false
}

// SamePlan takes a plan's local copy and its published copy for one.
func SamePlan(active, published string) bool { return planstore.PublishedPath(active) == published }
