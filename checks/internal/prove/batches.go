package prove

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// batch is some tests that one command runs.
type batch struct {
	// project is the project's own command, in the original.
	project runners.TestCommand
	// files are those that it is limited to, and names the tests in them. With no files it runs as it is.
	files, names []string
}

// circles are the tests that could notice a change in a file, from the likeliest outwards.
type circles struct {
	// near are the changed tests that reach it, and then its other own tests.
	near []batch
	// far are all the others that may reach it.
	far []batch
	// whole are the project's commands as they are.
	whole []batch
	// isEnough is set if near and far have every test that could.
	isEnough bool
	// importers are the files of tests whose imports surely lead to it.
	importers []string
}

// finder knows which tests there are.
type finder struct {
	project *project.Project
	files   *reach.Files
	changes work.Changes
}

func (f finder) circlesOf(file string) (circles, error) {
	var c circles
	own, err := runners.FindTestCommand(f.project, filepath.Dir(f.project.Abs(file)))
	if err != nil {
		return c, err
	}
	c.whole = []batch{{project: own}}
	// The top of a workspace also runs the packages that depend on this one.
	if top, _ := runners.FindTestCommand(f.project, f.project.Root); top != own && top.Command == own.Command {
		c.whole = append(c.whole, batch{project: top})
	}
	language := source.LanguageOf(file)
	if language == nil {
		return c, nil
	}
	target := f.files.Target(file)
	c.importers = slices.Collect(target.Tests())
	ownTests := target.OwnTests()
	changed := keep(ownTests, f.changes.Has)
	if len(changed) == 0 {
		changed = keep(c.importers, f.changes.Has)
	}
	names := f.goTestsIn(changed)
	// A Go package is run again whole, since only some of its tests were named.
	isLeft := func(test string) bool { return len(names) > 0 || !slices.Contains(changed, test) }
	others := keep(f.files.TestFiles(language), func(test string) bool {
		return isLeft(test) && !slices.Contains(ownTests, test) && (slices.Contains(c.importers, test) || target.MayBeRunBy(test))
	})

	first, isFirstWhole := f.batchesOf(changed, names)
	second, isSecondWhole := f.batchesOf(keep(ownTests, isLeft), nil)
	far, isFarWhole := f.batchesOf(others, nil)
	c.near = slices.Concat(first, second)
	if language.ImportsAllItUses() {
		c.far = far
		c.isEnough = isFirstWhole && isSecondWhole && isFarWhole
	}
	return c, nil
}

func keep(files []string, isKept func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isKept(file) })
}

// goTestsIn returns nothing if the files hold all the tests of their packages, or are of another language.
func (f finder) goTestsIn(files []string) []string {
	var names []string
	leavesSomeOut := false
	for _, file := range files {
		outline := f.files.Outline(file)
		if outline == nil || outline.Layout.Unit != source.FolderUnit {
			return nil
		}
		for _, d := range outline.Decls {
			if d.Role == source.Test && d.Owner == "" {
				names = append(names, d.Name)
			}
		}
		leavesSomeOut = leavesSomeOut || slices.ContainsFunc(f.files.InFolder(path.Dir(file), outline.Language), func(other string) bool {
			return source.IsCollected(other) && !slices.Contains(files, other)
		})
	}
	if !leavesSomeOut {
		return nil
	}
	return names
}

// batchesOf groups files by the command that runs them. It reports false if one of those cannot be given files.
func (f finder) batchesOf(files, names []string) ([]batch, bool) {
	var batches []batch
	hasAll := true
	for _, file := range keep(files, source.IsCollected) {
		command, _ := runners.FindTestCommand(f.project, filepath.Dir(f.project.Abs(file)))
		at := slices.IndexFunc(batches, func(b batch) bool { return b.project == command })
		if at < 0 {
			at = len(batches)
			batches = append(batches, batch{project: command, names: names})
		}
		batches[at].files = append(batches[at].files, file)
	}
	for i, b := range batches {
		if _, canPick := b.project.Only(runners.Pick{}); !canPick {
			hasAll = false
			batches[i].files = nil
			continue
		}
		steps := b.project.Suite(f.project).TestSteps()
		batches[i].files = keep(b.files, func(file string) bool {
			return slices.ContainsFunc(steps, func(step runners.Step) bool {
				return step.Holds(file) && step.CanBuild(file, f.files.Text(file)) && step.Runner().CanRun("", file)
			})
		})
	}
	return slices.DeleteFunc(batches, func(b batch) bool { return len(b.files) == 0 }), hasAll
}
