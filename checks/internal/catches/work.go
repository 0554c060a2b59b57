package catches

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

const mostFilesKept = 20

// Work tells one piece of work from another, so that a change of branch is not taken for a repair.
type Work struct {
	// Folder is the project's path from the top of the repository.
	Folder string `json:"folder,omitempty"`
	Branch string `json:"branch,omitempty"`
	Base   string `json:"base,omitempty"`
	// Files are some of those that it has changed.
	Files []string `json:"files,omitempty"`

	changed []string
}

// WorkOf describes the checked-out work, which has changed some files since a base.
func WorkOf(p *project.Project, base string, changed []string) Work {
	w := Work{Base: base, Files: changed[:min(len(changed), mostFilesKept)], changed: changed, Branch: work.Head(p).Branch}
	w.Folder = strings.Join(p.ToTop("."), "")
	return w
}

// MayContinue is the cheap half of [Work.Continues]. It holds on the catch's branch, under any name, and on one made from that since.
func (w Work) MayContinue(p *project.Project, c Catch) bool {
	repo, err := p.Repo()
	switch {
	case w.Folder != c.Work.Folder:
		return false
	case err != nil || w.Branch == "":
		return c.Branch == "" && c.Root == p.Root
	case w.Branch == c.Branch:
		return true
	}
	branch, _ := repo.Branch(w.Branch)
	isMadeFromIt := c.Root == p.Root && branch.CreatedFrom == c.Branch && branch.CreatedAt >= c.LastTold.Unix()
	return isMadeFromIt || slices.Contains(branch.FormerNames, c.Branch)
}

// Continues reports whether this is the work of a catch. Changes may be carried to another branch, or merged.
// So once the checkout or the base has moved, the work must still have one of the files that it had changed.
func (w Work) Continues(p *project.Project, c Catch) bool {
	repo, err := p.Repo()
	// git's times are in whole seconds.
	hasSwitched := err == nil && repo.HasSwitchedSince(c.LastTold.Unix()-1)
	hasStayed := c.Root == p.Root && w.Base == c.Work.Base && !hasSwitched
	hasItsFiles := slices.ContainsFunc(c.Work.Files, func(file string) bool { return slices.Contains(w.changed, file) })
	return w.MayContinue(p, c) && (hasStayed || hasItsFiles)
}
