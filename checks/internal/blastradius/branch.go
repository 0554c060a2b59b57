package blastradius

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
)

// planPatterns are where tools keep plans. A file that only has a likely name counts if it names files.
var (
	planPatterns = []string{
		"**/plans/**/*.md", "**/impact-analysis.md", "specs/*/tasks.md", "openspec/changes/*/tasks.md", ".kiro/specs/*/tasks.md",
	}
	likelyNames = []string{"plan.md", "*[-_.]plan.md", "plan[-_]*.md", "tasks.md"}
	neverPlans  = []string{"**/*coverage.md", "**/readme.md", "specs/*/plan.md"}
	// samples are plans that are not for this branch to carry out.
	samples = []string{"**/*template.md", "**/{testdata,fixtures,templates,archive,archived,done,completed,node_modules}/**"}
)

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
}

// BranchPlans lists the plans that the branch has added or changed, or whose deferrals it has. It needs no local record.
func BranchPlans(e *event.Event, q Query) ([]string, error) {
	p := e.Project()
	config, err := p.Config()
	if err != nil {
		return nil, err
	}
	a := &active{project: p}
	// Asking for committed work makes the default branch itself an error, as nothing there says where the work began.
	s, err := a.span(Query{Base: q.Base, Committed: true})
	if err != nil {
		return nil, err
	}
	if !q.Committed {
		s.head = ""
	}
	changes, err := s.Changes(s.base, s.head)
	var plans []string
	for _, file := range slices.Sorted(maps.Keys(changes)) {
		name := p.FromTop(file)
		if strings.HasPrefix(name, "../") || len(config.Plans) == 0 && matchesAny(samples, strings.ToLower(name)) {
			continue
		}
		if owner := a.planOfCoverage(name); owner != "" {
			plans = append(plans, owner)
		} else if a.exists(name) && a.isPlan(name, config.Plans) {
			plans = append(plans, name)
		}
	}
	slices.Sort(plans)
	return slices.Compact(plans), err
}

func (a *active) planOfCoverage(name string) string {
	candidates := []string{strings.TrimSuffix(name, ".coverage.md") + ".md"}
	if folder, base := path.Split(name); base == "blast-radius-coverage.md" {
		candidates = []string{folder + "impact-analysis.md", folder + "tasks.md"}
	} else if !strings.HasSuffix(name, ".coverage.md") {
		return ""
	}
	if at := slices.IndexFunc(candidates, a.exists); at >= 0 {
		return candidates[at]
	}
	return ""
}

func (a *active) isPlan(name string, configured []string) bool {
	lower := strings.ToLower(name)
	switch {
	case len(configured) > 0:
		return matchesAny(configured, name) || strings.HasPrefix(name, publishedFolder)
	case matchesAny(neverPlans, lower):
		return false
	case matchesAny(likelyNames, path.Base(lower)) && !matchesAny(planPatterns, lower):
		read, _ := readPlan(a.project, name)
		return len(read.Files) > 0
	}
	return matchesAny(planPatterns, lower)
}

// SamePlan takes a plan that is kept locally and its published copy for one.
func SamePlan(active, published string) bool {
	return strings.Replace(active, keptFolder, publishedFolder, 1) == published
}

// Forgiven lists the files that are owed now, and would not be if the person made this plan active.
func Forgiven(e *event.Event, file string) []string {
	a, err := openPlan(e, "")
	if err != nil || a.path == "" {
		return nil
	}
	next, _ := readPlan(a.project, file)
	a.files = slices.DeleteFunc(a.files, func(owed report.Entry) bool {
		return slices.ContainsFunc(next.Files, func(kept report.Entry) bool { return plan.Normalize(kept.Path) == plan.Normalize(owed.Path) })
	})
	if len(a.files) == 0 {
		return nil
	}
	items, _, _ := a.classify(Query{})
	return pathsOf(items, unaddressed)
}

// DefaultBranch returns the branch that work is measured from, or why none can be.
func DefaultBranch(e *event.Event) (string, error) {
	at, err := locate(e.Project())
	if err == nil {
		_, err = (&active{project: e.Project()}).span(Query{})
	}
	return at.trunk.Name, err
}
