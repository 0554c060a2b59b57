package tdd

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

// The gate remembers the code that edits have removed, newest first.
// Code that is then put back, or put in another file, is not taken for new code.
const maxRemovedCode = 2000

var formerCode = project.Record[[]string]{Name: "tdd-former.json"}

// loadRemovedCode returns nothing if the record cannot be read.
func loadRemovedCode(p *project.Project) []string {
	removed, _ := formerCode.Load(p)
	return removed
}

// codeToRemember returns the fingerprints of a removed file's code. Once the event has filled the record, it outlines no more files.
func (c *checker) codeToRemember(removal rules.Edit) []string {
	if c.rememberedCount >= maxRemovedCode {
		return nil
	}
	code := rules.Fingerprints(removal.Path, removal.Before)
	c.rememberedCount += len(code)
	return code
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
	isRemoved := make(map[string]bool, len(removed))
	for _, code := range removed {
		isRemoved[code] = true
	}
	return formerCode.Amend(p, func(stored *[]string) {
		older := slices.DeleteFunc(*stored, func(code string) bool { return isRemoved[code] })
		*stored = firstN(slices.Concat(removed, older), maxRemovedCode)
	})
}

func firstN[T any](list []T, n int) []T { return list[:min(len(list), n)] }
