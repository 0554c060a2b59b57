package project

import (
	"github.com/gatehouse/gatehouse/checks/textfile"
	"path/filepath"
	"slices"
	"strings"
)

// vouchingRecords say that a plan was proposed, that the judge agreed or that tests passed,
// and are named after no conversation. So a clone could bring them.
var vouchingRecords = []string{"proposals.json", "tdd-opinions.json", "results.json", string(Runs) + "/worktree.json"}

// isForged reports whether such a record has the text that is committed, and so was not made here.
func (p *Project) isForged(name, text string) bool {
	if !slices.Contains(vouchingRecords, name) {
		return false
	}
	repo, err := p.Repo()
	if err != nil {
		return false
	}
	head, err := repo.Head()
	if err != nil || head.Commit == "" {
		return false
	}
	fromTop, _ := filepath.Rel(p.Worktree.Top, Real(p.Local(name)))
	committed, err := repo.ContentAt(head.Commit, filepath.ToSlash(fromTop))
	if err != nil || committed == "" {
		return false
	}
	// A checkout may change line endings, and reading drops a byte order mark.
	committed, _ = textfile.Decode(strings.NewReader(committed), recordLimit)
	return slices.Equal(strings.Fields(committed), strings.Fields(text))
}
