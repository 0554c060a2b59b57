package rules

import "github.com/gatehouse/gatehouse/checks/internal/source"

// suite is the test code of some files.
type suite struct {
	testsByName map[string][]*source.Decl
	// statements has the key of each statement, in a test or in a helper.
	statements map[string]bool
}

func newSuite(files ...*source.File) *suite {
	s := &suite{testsByName: map[string][]*source.Decl{}, statements: map[string]bool{}}
	s.add(files)
	return s
}

func (s *suite) add(files []*source.File) {
	for _, f := range files {
		for _, d := range f.Decls {
			if !d.ForTests {
				continue
			}
			if d.Role == source.Test {
				s.testsByName[d.Name] = append(s.testsByName[d.Name], d)
			}
			for _, statement := range f.Statements(d.Body) {
				s.statements[statement.Key()] = true
			}
		}
	}
}

// contains reports whether every statement of a test is somewhere in the suite.
func (s *suite) contains(language *source.Language, test *source.Decl) bool {
	for _, statement := range language.Statements(test.Body) {
		if !s.statements[statement.Key()] {
			return false
		}
	}
	return true
}
