package compare

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

// locator looks for planned work at other paths than the plan gives.
type locator struct {
	lookup
	items classify.Items
	// statuses has the state of each item's targets.
	statuses map[string]git.Status
	// taken has the files that are planned themselves, or already stand for a planned file.
	taken map[string]bool
}

// Locate covers the classified items whose work was done at another path, and excuses those that
// never existed. It asks git nothing unless a planned file is owed, is gone, or fits several files.
func (r Range) Locate(items classify.Items, statuses map[string]git.Status) error {
	l := &locator{lookup: lookup{Range: r}, items: items, statuses: statuses, taken: map[string]bool{}}
	for _, it := range items {
		if !it.IsGroup {
			for _, file := range it.Targets {
				l.taken[file] = true
			}
		}
	}
	l.coverMissing()
	l.coverPartialNames()
	l.coverNamesAtRoot()
	l.excuseAbsent()
	return l.err
}

func (l *locator) where(test func(*classify.Item) bool) []*classify.Item {
	var found []*classify.Item
	for i := range l.items {
		if test(&l.items[i]) {
			found = append(found, &l.items[i])
		}
	}
	return found
}

func (l *locator) cover(it *classify.Item, file string) {
	l.taken[file] = true
	it.Status = classify.Covered
	it.Reason = ""
	it.Warning = ""
	it.As = l.Project.FromTop(file)
	it.Targets = append(it.Targets, file)
}

// neverExisted reports whether an item is a file that is neither in the base, nor at the end, nor on disk.
func (l *locator) neverExisted(it *classify.Item) bool {
	if !it.IsOneFile() {
		return false
	}
	status := l.statuses[it.Targets[0]]
	return !status.Existed && !status.Exists && !exists(l.Absolute(it.Targets[0]))
}

// changedAmong returns those of files that this work created or edited, and that are not taken.
func (l *locator) changedAmong(files []string) map[string]git.Status {
	isTaken := func(file string) bool { return l.taken[file] || !l.isInProject(file) }
	statuses, err := l.Changes(slices.DeleteFunc(slices.Clone(files), isTaken))
	l.err = cmp.Or(l.err, err)
	maps.DeleteFunc(statuses, func(_ string, status git.Status) bool { return !status.Changed || !status.Exists })
	return statuses
}

func (r Range) isInProject(file string) bool {
	return !strings.HasPrefix(r.Project.FromTop(file), "../")
}

// excuseAbsent marks the owed items that no work could cover, because what they speak of is not there.
func (l *locator) excuseAbsent() {
	sources := l.moveSources()
	for _, it := range l.where(func(it *classify.Item) bool { return it.Status == classify.Unaddressed }) {
		isAbsent := l.isAbsent(it)
		source, isMove := sources[it]
		switch {
		case l.isIgnoredAsFolder(it):
			it.MarkUnverifiable(git.HiddenByIgnore)
		case isAbsent && it.Change == report.Delete:
			it.MarkUnverifiable("it is not in the repository, so there is nothing to delete")
		case isAbsent && it.Change == report.Modify && !strings.Contains(it.Path, "/"):
			it.MarkUnverifiable("no file in the repository has this name")
		case isMove && l.neverExisted(source) && l.statuses[it.Targets[0]].Existed:
			it.MarkUnverifiable("it was moved here before this work began")
		}
	}
}

// isIgnoredAsFolder recognises "dist" before it exists, where git ignores "dist/".
func (l *locator) isIgnoredAsFolder(it *classify.Item) bool {
	// A name with an extension is a file, and spares a call of git.
	hasExtension := strings.Contains(strings.TrimPrefix(path.Base(it.Path), "."), ".")
	return l.neverExisted(it) && !hasExtension && l.isIgnored(it.Targets[0]+"/")
}

// isAbsent is neverExisted for a file or a folder.
func (l *locator) isAbsent(it *classify.Item) bool {
	if !strings.HasSuffix(it.Path, "/") {
		return l.neverExisted(it)
	}
	folders := l.Project.ToTop(it.Path)
	return len(folders) > 0 && !exists(l.Absolute(folders[0])) && !l.inBase(folders...)[folders[0]].Exists()
}
