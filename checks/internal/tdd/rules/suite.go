package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// suite is the test code of some files.
type suite struct {
	testsByName map[string][]*source.Decl
	// steps has the key of each step, in a test or in a helper.
	steps map[uint64]bool
}

func newSuite(files ...*source.File) *suite {
	s := &suite{testsByName: map[string][]*source.Decl{}, steps: map[uint64]bool{}}
	s.add(files)
	return s
}

func (s *suite) add(files []*source.File) {
	for _, f := range files {
		for _, code := range f.TestCode() {
			if code.IsTest() {
				s.testsByName[code.Name] = append(s.testsByName[code.Name], code.Decl)
			}
			for _, step := range code.Steps {
				s.steps[step.Key] = true
			}
		}
	}
}

// contains reports whether every step of a test is somewhere in the suite.
func (s *suite) contains(test *source.TestCode) bool {
	return !slices.ContainsFunc(test.Steps, func(step source.Step) bool { return !s.steps[step.Key] })
}
