package receipt

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const largestFileRead = 1 << 20

// work is what has changed between a base commit and the working tree.
type work struct {
	project *project.Project
	// base is empty where there is no commit, and everything is then new.
	base string
	// changed has paths from the project's root.
	changed map[string]git.Status
}

// allWork lists every changed file, which costs about a git status.
func allWork(p *project.Project, base string) (work, error) {
	w := work{project: p, base: base, changed: map[string]git.Status{}}
	repo, err := p.Repo()
	if err != nil || base == "" {
		return w, nil
	}
	changes, err := repo.Changes(base, "")
	for file, status := range changes {
		w.changed[p.FromTop(file)] = status
	}
	return w, err
}

// workOn looks only at some files.
func workOn(p *project.Project, base string, files []string) (work, error) {
	w := work{project: p, base: base, changed: map[string]git.Status{}}
	repo, err := p.Repo()
	if err != nil {
		for _, file := range files {
			w.changed[file] = git.Status{Changed: true, Exists: project.Exists(p.Abs(file))}
		}
		return w, nil
	}
	statuses, err := repo.Compare(base, "", compare.InRepository(p, files...))
	for file, status := range statuses {
		if status.Changed && status.HiddenReason == "" {
			w.changed[p.FromTop(file)] = status
		}
	}
	return w, err
}

// sourceFiles lists the changed files that could change what the tests do.
func (w work) sourceFiles() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.changed)), func(file string) bool { return !filekind.IsSource(file) })
}

// mayHoldFinding reports whether a file is one that audit can say something about.
func mayHoldFinding(file string) bool {
	return audit.MayExcludeTests(file) || (filekind.IsSource(file) && source.LanguageOf(file) != nil)
}

// read returns the changed files' texts, and the files that could not be read.
func (w work) read() (changes []audit.Change, unread []string) {
	for _, file := range slices.Sorted(maps.Keys(w.changed)) {
		if !mayHoldFinding(file) {
			continue
		}
		change, ok := w.readChange(file)
		if ok {
			changes = append(changes, change)
		} else {
			unread = append(unread, file)
		}
	}
	return changes, unread
}

func (w work) readChange(file string) (audit.Change, bool) {
	p := w.project
	status := w.changed[file]
	change := audit.Change{Path: file, Existed: status.Existed, Exists: status.Exists}
	var err error
	if status.Exists {
		if !p.Contains(p.Abs(file)) {
			return change, false
		}
		change.After, err = p.Read(p.Abs(file), largestFileRead)
		if err != nil {
			return change, false
		}
	}
	repo, repoErr := p.Repo()
	inRepository := compare.InRepository(p, file)
	if !status.Existed || repoErr != nil || len(inRepository) == 0 {
		return change, true
	}
	stored, err := repo.ContentAt(w.base, inRepository[0])
	if err != nil || len(stored) > largestFileRead {
		return change, false
	}
	change.Before, err = textfile.Decode(strings.NewReader(stored), largestFileRead)
	return change, err == nil
}
