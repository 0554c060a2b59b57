package compare

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// Range is the work in which names are looked up.
type Range struct{ work.Range }

// lookup asks git about a range. It keeps the first error, after which its answers mean nothing.
type lookup struct {
	Range
	err error
}

func (l *lookup) inBase(files ...string) map[string]git.Entry {
	entries, err := l.Repo.Entries(l.Base, files)
	l.err = cmp.Or(l.err, err)
	return entries
}

func (l *lookup) filesInBase() []string {
	files, err := l.Repo.FilesAt(l.Base)
	l.err = cmp.Or(l.err, err)
	return files
}

func (l *lookup) possiblyChanged() []string {
	files, err := l.PossiblyChangedFiles()
	l.err = cmp.Or(l.err, err)
	return files
}

func (l *lookup) isIgnored(path string) bool {
	ignored, err := l.Repo.Ignored([]string{path})
	l.err = cmp.Or(l.err, err)
	return len(ignored) > 0
}
