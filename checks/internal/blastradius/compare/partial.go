package compare

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/report"
)

// coverPartialNames lets a changed file cover a name that fits several files.
func (l *locator) coverPartialNames() {
	for _, it := range l.where(func(it *classify.Item) bool { return len(it.Fits) > 0 }) {
		l.coverByFirstChanged(it, it.Fits)
	}
}

// coverNamesAtRoot is for a bare name, such as Dockerfile, that fits an unchanged file at the root and an edited one below.
// A generic name, such as README.md, means the file at the root.
func (l *locator) coverNamesAtRoot() {
	owed := l.where(func(it *classify.Item) bool {
		isOwedFile := it.Status == classify.Unaddressed && it.IsOneFile() && it.Change != report.Delete
		isAtRoot := isOwedFile && !strings.Contains(it.Path, "/") && l.statuses[it.Targets[0]].Existed
		return isAtRoot && !isGenericName(it.Path)
	})
	if len(owed) == 0 {
		return
	}
	byName := map[string][]string{}
	for _, it := range owed {
		byName[it.Path] = nil
	}
	for _, file := range l.filesInBase() {
		name := path.Base(file)
		if namesakes, isOwed := byName[name]; isOwed {
			byName[name] = append(namesakes, file)
		}
	}
	for _, it := range owed {
		l.coverByFirstChanged(it, byName[it.Path])
	}
}

func (l *locator) coverByFirstChanged(it *classify.Item, files []string) {
	if changed := l.changedAmong(files); len(changed) > 0 {
		l.cover(it, slices.Min(slices.Collect(maps.Keys(changed))))
	}
}
