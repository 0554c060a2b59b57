package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Scope says which tests a run asked for.
type Scope = runners.Scope

// reaches reports whether a run included the tests of a file: those of its folder, or a file of tests named after it.
func (r result) reaches(file string) bool {
	if r.Filter != "" {
		return false
	}
	isNamedAfterFile := func(target string) bool {
		return source.IsTestPath(target) && source.TestedStem(target) == source.Stem(file)
	}
	return r.Spans(file) || slices.ContainsFunc(r.Targets, isNamedAfterFile)
}

// runsOtherLanguage reports whether the run surely left out the tests of a file's language.
func (r result) runsOtherLanguage(file string) bool {
	own := runners.OutputOf(r.Format).Language
	other := source.LanguageOf(file)
	return own != nil && other != nil && own != other
}
