package compare

import (
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (l *locator) wasRemoved(it *classify.Item) bool {
	if !it.IsOneFile() {
		return false
	}
	status := l.statuses[it.Targets[0]]
	return status.Changed && !status.Exists
}

// isMissing reports whether an item should be there after the work, and has not been found.
func (l *locator) isMissing(it *classify.Item) bool {
	if it.Change == report.Delete || it.As != "" {
		return false
	}
	isOwed := it.Status == classify.Unaddressed
	return l.wasRemoved(it) || (isOwed && l.neverExisted(it))
}

// coverMissing looks for the missing files among the changed files that the plan does not name.
func (l *locator) coverMissing() {
	if len(l.where(l.isMissing)) == 0 {
		return
	}
	if unplanned := l.changedAmong(l.possiblyChanged()); len(unplanned) > 0 {
		l.coverRenamed(unplanned)
		l.coverBySameName(unplanned)
	}
}

func (l *locator) coverRenamed(unplanned map[string]git.Status) {
	missing := l.where(l.isMissing)
	sources := l.moveSources()
	var files []string
	for _, it := range missing {
		files = append(files, it.Targets[0])
	}
	renames := l.renames(files)
	for _, it := range missing {
		newPath := renames[it.Targets[0]]
		if source, isMove := sources[it]; isMove && newPath == "" {
			newPath = renames[source.Targets[0]]
		}
		status, isChanged := unplanned[newPath]
		// A file that is to be created is not an older one that once had its name.
		isOlderFile := it.Change == report.Create && status.Existed
		if isChanged && !isOlderFile && !l.taken[newPath] {
			l.cover(it, newPath)
		}
	}
}

// renames maps old paths to new ones: for all that this work renamed, and for those of files that a recent commit did.
// Errors are left out, because git cannot find renames in a partial clone or without its program, and the check can go on.
func (l *locator) renames(files []string) map[string]string {
	renames := map[string]string{}
	head := l.Checkout.Head.Commit
	if head == "" {
		return renames
	}
	inHistory, _ := l.Repo.FollowRenames(head, files)
	maps.Copy(renames, inHistory)
	if l.Head == "" {
		staged, _ := l.Repo.Renames(head, "")
		maps.Copy(renames, staged)
	}
	if l.Base != "" {
		sinceBase, _ := l.Repo.Renames(l.Base, l.Head)
		maps.Copy(renames, sinceBase)
	}
	return renames
}

// moveSources maps the new end of each planned move to its old end.
// A move is a line of the plan that names only a file to delete and a file to create.
func (l *locator) moveSources() map[*classify.Item]*classify.Item {
	byLine := map[int][]*classify.Item{}
	for _, it := range l.where(func(it *classify.Item) bool { return it.Line > 0 && it.IsOneFile() }) {
		byLine[it.Line] = append(byLine[it.Line], it)
	}
	sources := map[*classify.Item]*classify.Item{}
	for _, pair := range byLine {
		if len(pair) == 2 && pair[0].Change == report.Delete && pair[1].Change == report.Create {
			sources[pair[1]] = pair[0]
		}
	}
	return sources
}

func (l *locator) coverBySameName(unplanned map[string]git.Status) {
	missing := l.where(l.isMissing)
	var planned, created []string
	plannedNames := map[string]bool{}
	for _, it := range missing {
		planned = append(planned, it.Targets[0])
		plannedNames[lowerName(it.Targets[0])] = true
	}
	for _, file := range slices.Sorted(maps.Keys(unplanned)) {
		if !unplanned[file].Existed && !l.taken[file] && plannedNames[lowerName(file)] {
			created = append(created, file)
		}
	}
	if len(created) == 0 {
		return
	}
	usesInBase := map[string]int{}
	for _, file := range l.filesInBase() {
		usesInBase[lowerName(file)]++
	}
	pairs := pairByName(planned, created, usesInBase)
	for _, it := range missing {
		if file, ok := pairs[it.Targets[0]]; ok {
			l.cover(it, file)
		}
	}
}
