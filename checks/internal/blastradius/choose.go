package blastradius

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// match is the planned files that one name in a request means.
type match struct {
	name string
	// exact has the item of that name, if there is one.
	exact classify.Items
	// inFolder has the items below it, if it is a folder.
	inFolder classify.Items
}

// chooser picks the items of a match that a request applies to, and fails if there are none.
type chooser func(match) (classify.Items, error)

// chooseItems finds the planned files that names mean, from the root or from dir. It lists each once.
func chooseItems(a *activePlan, items classify.Items, names []string, dir string, choose chooser) (classify.Items, error) {
	if len(names) == 0 {
		return nil, errors.New("name a planned file, or a folder of them")
	}
	var chosen classify.Items
	seen := map[string]bool{}
	for _, name := range names {
		m := matchName(a.project, items, plan.Normalize(name), dir)
		if len(m.exact) == 0 && len(m.inFolder) == 0 {
			return nil, fmt.Errorf("%s does not name %.200q as a file to change, so there is nothing to defer; the nearest planned file is %s",
				a.path, m.name, nearestPath(m.name, items.Paths()))
		}
		picked, err := choose(m)
		if err != nil {
			return nil, err
		}
		for _, it := range picked {
			if !seen[it.Path] {
				seen[it.Path] = true
				chosen = append(chosen, it)
			}
		}
	}
	return chosen, nil
}

func matchName(p *project.Project, items classify.Items, name, dir string) match {
	m := match{name: name}
	if name == "" {
		return m
	}
	fromDir := p.Rel(project.Real(project.Join(dir, name)))
	spellings := []string{name, fromDir}
	if name == "." {
		spellings = []string{fromDir}
	}
	for _, spelling := range spellings {
		folder := strings.TrimSuffix(spelling, "/") + "/"
		for _, it := range items {
			if it.HasName(spelling) || it.HasName(folder) {
				m.exact = append(m.exact, it)
			} else if folder == "./" || strings.HasPrefix(it.Path, folder) {
				m.inFolder = append(m.inFolder, it)
			}
		}
		if len(m.exact) > 0 || len(m.inFolder) > 0 {
			break
		}
	}
	return m
}

// filesToDefer takes a folder for its owed files. If none is owed, the deferred ones get the new reason.
func filesToDefer(m match) (classify.Items, error) {
	chosen := slices.Concat(m.exact, m.inFolder.With(classify.Unaddressed))
	if len(chosen) == 0 {
		chosen = m.inFolder.With(classify.Deferred)
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no planned file in %.200q is left to change, so there is nothing to defer", m.name)
	}
	return chosen, nil
}

// filesDeferredIn chooses the files that have a deferral, even if they have been changed since.
func filesDeferredIn(deferrals classify.Deferrals) chooser {
	return func(m match) (classify.Items, error) {
		chosen := slices.DeleteFunc(slices.Concat(m.exact, m.inFolder), func(it classify.Item) bool {
			_, isDeferred := deferrals.ReasonFor(it)
			return !isDeferred
		})
		if len(chosen) == 0 {
			return nil, fmt.Errorf("%.200q is not deferred, so there is nothing to undo", m.name)
		}
		return chosen, nil
	}
}
