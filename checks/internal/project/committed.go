package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

// isCommitted reports whether a record has the text that is committed, and so was not made here.
func (p *Project) isCommitted(name, text string) bool {
	repo, err := p.Repo()
	if err != nil {
		return false
	}
	head, err := repo.Head()
	if err != nil || head.Commit == "" {
		return false
	}
	fromTop, _ := filepath.Rel(p.Worktree.Top, Real(p.Local(name)))
	spellings := []string{filepath.ToSlash(fromTop)}
	ignoresCase := Exists(p.Abs(strings.ToUpper(LocalFolder)))
	if ignoresCase {
		// What cannot be read here is taken for not committed.
		spellings, _ = repo.SpellingsAt(head.Commit, spellings[0])
	}
	return slices.ContainsFunc(spellings, func(file string) bool {
		committed, _ := repo.ContentAt(head.Commit, file)
		// A checkout may change line endings, and reading drops a byte order mark.
		committed, _ = textfile.Decode(strings.NewReader(committed), recordLimit)
		return committed != "" && slices.Equal(strings.Fields(committed), strings.Fields(text))
	})
}
