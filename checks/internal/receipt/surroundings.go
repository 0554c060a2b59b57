package receipt

import (
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

// surroundings shows the audit the files that the work has not changed.
type surroundings struct {
	*reach.Files
	project *project.Project
}

// newSurroundings takes a past commit, or "" for the working tree.
func newSurroundings(p *project.Project, commit string) surroundings {
	if commit != "" {
		return surroundings{Files: reach.TreeAt(p, commit).Open(), project: p}
	}
	return surroundings{Files: reach.TreeOf(p, "").Open(), project: p}
}

func (s surroundings) IsTestDriven() bool { return tddguard.IsOn(s.project) }

// TestsOf takes all the tests of a small project for a file that none imports, since a test may start it as a program.
func (s surroundings) TestsOf(file string) []*source.File {
	const maxFiles = 12
	tests, all := s.Target(file).OwnTests(), s.TestFiles(source.LanguageOf(file))
	switch {
	case source.IsTestPath(file):
		// Shared set-up applies to the tests below it.
		tests = slices.DeleteFunc(slices.Clone(all), func(test string) bool { return !project.Contains(path.Dir(file), test) })
	case len(tests) == 0 && len(all) <= maxFiles:
		tests = all
	}
	var outlines []*source.File
	for _, test := range tests[:min(len(tests), maxFiles)] {
		if outline := s.Outline(test); outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}
