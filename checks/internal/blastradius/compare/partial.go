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
func (l *locator) coverPartialNames() error {
	for i := range l.items {
		it := &l.items[i]
		if len(it.Fits) == 0 {
			continue
		}
		if err := l.coverByFirstChanged(it, it.Fits); err != nil {
			return err
		}
	}
	return l.coverNamesAtRoot()
}

// coverNamesAtRoot is for a bare name, such as Dockerfile, that fits an unchanged file at the root and an edited one below.
// A generic name, such as README.md, means the file at the root.
func (l *locator) coverNamesAtRoot() error {
	owed := l.where(func(it *classify.Item) bool {
		isOwedFile := it.Status == classify.Unaddressed && it.IsOneFile() && it.Change != report.Delete
		isAtRoot := isOwedFile && !strings.Contains(it.Path, "/") && l.statuses[it.Targets[0]].Existed
		return isAtRoot && !isGenericName(it.Path)
	})
	if len(owed) == 0 {
		return nil
	}
	before, err := l.Repo.FilesAt(l.Base)
	if err != nil {
		return err
	}
	byName := map[string][]string{}
	for _, it := range owed {
		byName[it.Path] = nil
	}
	for _, file := range before {
		name := path.Base(file)
		if namesakes, isOwed := byName[name]; isOwed {
			byName[name] = append(namesakes, file)
		}
	}
	for _, it := range owed {
		if err := l.coverByFirstChanged(it, byName[it.Path]); err != nil {
			return err
		}
	}
	return nil
}

func (l *locator) coverByFirstChanged(it *classify.Item, files []string) error {
	changed, err := l.changedAmong(files)
	if len(changed) > 0 {
		l.cover(it, slices.Min(slices.Collect(maps.Keys(changed))))
	}
	return err
}
