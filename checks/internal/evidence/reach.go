package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// includes reports whether a run asked for every test that another did.
func (s Scope) includes(other Scope) bool {
	if s.Filter != "" && s.Filter != other.Filter {
		return false
	}
	for _, inner := range other.Places() {
		isInside := func(outer string) bool { return project.Contains(outer, inner) }
		if !slices.ContainsFunc(s.Places(), isInside) {
			return false
		}
	}
	return true
}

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

// language is that of the tests that the run's runner runs, or nil if it may be any.
func (r result) language() *source.Language {
	switch r.Format {
	case "go", "gotestsum", "rtk-go":
		return source.LanguageOf(".go")
	case "jest", "vitest", "mocha", "node", "bun", "deno", "rtk-js":
		return source.LanguageOf(".js")
	case "pytest", "unittest", "rtk-pytest":
		return source.LanguageOf(".py")
	case "cargo", "nextest", "rtk-cargo":
		return source.LanguageOf(".rs")
	case "rspec", "minitest", "rtk-rspec", "rtk-minitest":
		return source.LanguageOf(".rb")
	case "phpunit", "rtk-phpunit":
		return source.LanguageOf(".php")
	case "surefire", "gradle":
		return source.LanguageOf(".java")
	}
	return nil
}

// runsOtherLanguage reports whether the run surely left out the tests of a file's language.
func (r result) runsOtherLanguage(file string) bool {
	own := r.language()
	other := source.LanguageOf(file)
	return own != nil && other != nil && own != other
}
