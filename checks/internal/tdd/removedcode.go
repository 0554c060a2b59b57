package tdd

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

// The gate remembers the code that edits have removed, newest first.
// Code that is then put back, or put in another file, is not taken for new code.
const (
	removedCodeFile = "tdd-former.json"
	maxRemovedCode  = 2000
)

// loadRemovedCode returns nothing if the record cannot be read.
func loadRemovedCode(p *project.Project) []string {
	removed, _ := project.Load[[]string](p, removedCodeFile)
	return removed
}

func saveRemovedCode(p *project.Project, rulings []rules.Ruling) error {
	var removed []string
	for _, ruling := range rulings {
		removed = append(removed, ruling.Removed...)
	}
	if len(removed) == 0 {
		return nil
	}
	removed = firstN(removed, maxRemovedCode)
	return project.Amend(p, removedCodeFile, func(stored *[]string) {
		older := slices.DeleteFunc(*stored, func(code string) bool { return slices.Contains(removed, code) })
		*stored = firstN(slices.Concat(removed, older), maxRemovedCode)
	})
}

func firstN[T any](list []T, n int) []T { return list[:min(len(list), n)] }
