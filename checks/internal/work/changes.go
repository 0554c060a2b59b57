package work

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// LargestFileRead is the size past which a file's text is not compared.
const LargestFileRead = 1 << 20

// Changes are the files that differ between a base commit and the working tree, or a past commit.
type Changes struct {
	project *project.Project
	// Base is empty where there is no commit, and everything is then new.
	Base string
	// Head is the past commit, if there is one.
	Head string
	// files has paths from the project's root.
	files map[string]git.Status
	// source is worked out once, since it reads files.
	source func() []string
	// texts has the files that have been read.
	texts map[string]audit.Change
}

func newChanges(p *project.Project, base, head string) Changes {
	c := Changes{project: p, Base: base, Head: head, files: map[string]git.Status{}, texts: map[string]audit.Change{}}
	c.source = sync.OnceValue(c.findSource)
	return c
}

// Since lists every changed file, which costs about a git status.
func Since(p *project.Project, base string) (Changes, error) { return Between(p, base, "") }

// Between is [Since] up to a commit. An empty head is the working tree.
func Between(p *project.Project, base, head string) (Changes, error) {
	c := newChanges(p, base, head)
	repo, err := p.Repo()
	if err != nil || base == "" {
		return c, nil
	}
	statuses, err := repo.Changes(base, head)
	for file, status := range statuses {
		c.files[p.FromTop(file)] = status
	}
	return c, err
}

// Among is [Since] for only some files.
func Among(p *project.Project, base string, files []string) (Changes, error) {
	c := newChanges(p, base, "")
	repo, err := p.Repo()
	if err != nil {
		for _, file := range files {
			c.files[file] = git.Status{Changed: true, Exists: project.Exists(p.Abs(file))}
		}
		return c, nil
	}
	statuses, err := repo.Compare(base, "", p.ToTop(files...))
	for file, status := range statuses {
		if status.Changed && status.HiddenReason == "" {
			c.files[p.FromTop(file)] = status
		}
	}
	return c, err
}

// Has reports whether a file has changed.
func (c Changes) Has(file string) bool { return c.files[file].Changed }

// Files lists the changed files, in order.
func (c Changes) Files() []string { return slices.Sorted(maps.Keys(c.files)) }

// Source lists the changed files that could change what the tests do. A change of only layout cannot.
func (c Changes) Source() []string {
	if c.source == nil {
		return nil
	}
	return slices.Clone(c.source())
}

// SourceWithLayout is [Changes.Source] for a linter, which sees layout and comments too.
func (c Changes) SourceWithLayout() []string {
	current := sync.OnceValue(func() snapshot.Snapshot {
		all, _ := snapshot.Take(c.project) // no run can be judged then either, and that error is told
		return all.Source()
	})
	isTracked := func(file string) bool { return c.files[file].Existed || c.Head != "" }
	return slices.DeleteFunc(c.Files(), func(file string) bool { return !isSource(file, isTracked(file), current) })
}

func (c Changes) findSource() []string {
	return snapshot.WithoutLayoutChanges(c.SourceWithLayout(), func(file string) bool {
		if status := c.files[file]; !status.Existed || !status.Exists {
			return false
		}
		change, ok := c.read(file)
		return ok && source.DiffersOnlyInLayout(file, change.Before, change.After)
	})
}

// CurrentSource is the source of [Current].
func CurrentSource(e *event.Event) (snapshot.Snapshot, error) {
	all, err := Current(e)
	return event.Shared(e, all.Source), err
}

// IsSource reports whether a file that a conversation has written or removed could change what the tests do.
func IsSource(e *event.Event, file string) bool {
	mayHaveBeenTracked := !project.Exists(e.Project().Abs(file))
	return isSource(file, mayHaveBeenTracked, func() snapshot.Snapshot {
		current, _ := CurrentSource(e) // as in SourceWithLayout
		return current
	})
}

// isSource asks for the current source only if the path does not settle it.
func isSource(file string, wasTracked bool, current func() snapshot.Snapshot) bool {
	switch {
	case filekind.BelongsToTool(file):
		return false
	case filekind.IsSourceEvenIfUntracked(file):
		return true
	case !wasTracked && !current().Has(file):
		return false // a log that a program left
	case filekind.IsForPeople(file):
		return current().Matters(file) // a document that the code names
	}
	return true
}

// MayHoldFinding reports whether a file is one that audit can say something about.
func MayHoldFinding(file string) bool {
	return audit.MayLoosenChecks(file) || (filekind.IsSource(file) && source.LanguageOf(file) != nil)
}

// Read returns the texts, before and after, of the files that may hold a finding, and those that could not be read.
func (c Changes) Read() (texts []audit.Change, unread []string) {
	for _, file := range c.Files() {
		if !MayHoldFinding(file) {
			continue
		}
		change, ok := c.read(file)
		if ok {
			texts = append(texts, change)
		} else {
			unread = append(unread, file)
		}
	}
	return texts, unread
}

func (c Changes) read(file string) (audit.Change, bool) {
	change, ok := c.texts[file]
	if !ok {
		change, ok = c.load(file)
	}
	if ok {
		c.texts[file] = change
	}
	return change, ok
}

func (c Changes) load(file string) (audit.Change, bool) {
	p := c.project
	status := c.files[file]
	change := audit.Change{Path: file, Existed: status.Existed, Exists: status.Exists}
	var err error
	if status.Exists {
		if !p.Contains(p.Abs(file)) {
			return change, false
		}
		change.After, err = c.Text(file)
		if err != nil {
			return change, false
		}
	}
	if status.Existed {
		change.Before, err = c.textAt(c.Base, file)
	}
	return change, err == nil
}

// FilesIn lists the files of a folder that may be new. In the working tree that is all of them, since git may ignore some.
func (c Changes) FilesIn(folder string) []string {
	if c.Head != "" {
		return slices.DeleteFunc(c.Files(), func(file string) bool { return path.Dir(file) != folder })
	}
	files, _ := fs.Glob(c.project.Files(), folder+"/*") // the pattern is valid
	return files
}

// Text returns a file as the changes leave it.
func (c Changes) Text(file string) (string, error) {
	if c.Head != "" {
		return c.textAt(c.Head, file)
	}
	return c.project.Read(c.project.Abs(file), LargestFileRead)
}

func (c Changes) textAt(commit, file string) (string, error) {
	repo, err := c.project.Repo()
	fromTop := c.project.ToTop(file)
	if err != nil || len(fromTop) == 0 {
		return "", nil
	}
	stored, err := repo.ContentAt(commit, fromTop[0])
	if err != nil {
		return "", err
	}
	if len(stored) > LargestFileRead {
		return "", fmt.Errorf("it is larger than the limit of %d bytes", LargestFileRead)
	}
	return textfile.Decode(strings.NewReader(stored), LargestFileRead)
}

// IsInBase reports whether a base commit has a file. If that cannot be read, it may.
func IsInBase(p *project.Project, base, file string) bool {
	repo, err := p.Repo()
	fromTop := p.ToTop(file)
	if err != nil || len(fromTop) == 0 {
		return false
	}
	entries, err := repo.Entries(base, fromTop)
	return err != nil || entries[fromTop[0]].ID != ""
}

// TextOf returns a file in a base commit and now, if it has changed and can be read.
func TextOf(p *project.Project, base, file string) (audit.Change, bool) {
	c, err := Among(p, base, []string{file})
	if err != nil || !c.Has(file) {
		return audit.Change{}, false
	}
	return c.read(file)
}
