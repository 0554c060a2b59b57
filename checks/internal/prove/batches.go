package prove

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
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
	// isUnrelated marks tests that no import leads from. Some may fail already, so the runner alone runs them all to the end.
	isUnrelated bool
}

// isWhole reports whether the project's command is run as it is.
func (b batch) isWhole() bool { return len(b.files) == 0 && !b.isUnrelated }

// circles are the tests that could notice a change in a file, from the likeliest outwards.
type circles struct {
	// near are the changed tests that reach it, and then its other own tests.
	near []batch
	// far are all the others that may reach it.
	far []batch
	// unrelated could reach it only in a way that no import shows, as through a setting, a name in a string or a doctest.
	unrelated []batch
	// whole are the project's commands as they are.
	whole []batch
	// isEnough is set if there is no need for whole.
	isEnough bool
	// shouldLoad is set if tests seem to use the file, or something that is built from it.
	shouldLoad bool
}

// finder knows which tests there are.
type finder struct {
	project *project.Project
	files   *reach.Files
	changes work.Changes
}

func (f finder) commandFor(file string) (runners.TestCommand, error) {
	return runners.FindTestCommand(f.project, filepath.Dir(f.project.Abs(file)))
}

func (f finder) circlesOf(file string) (circles, error) {
	var c circles
	own, err := f.commandFor(file)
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
	importers := keep(slices.Collect(target.Tests()), f.holdsTests)
	ownTests := keep(target.OwnTests(), f.holdsTests)
	changed := keep(ownTests, f.changes.Has)
	if len(changed) == 0 {
		changed = keep(importers, f.changes.Has)
	}
	// These may reach it in a way that no import shows, such as a program or a package's name.
	possible := keep(f.files.TestFiles(language), func(test string) bool {
		return !slices.Contains(importers, test) && f.holdsTests(test) && target.MayBeRunBy(test)
	})
	names := f.goTestsIn(changed)
	// A Go package is run again whole, since only some of its tests were named.
	isLeft := func(test string) bool { return len(names) > 0 || !slices.Contains(changed, test) }
	isFar := func(test string) bool { return isLeft(test) && !slices.Contains(ownTests, test) }

	first, hasFirst := f.batchesOf(changed, names)
	second, hasSecond := f.batchesOf(keep(ownTests, isLeft), nil)
	far, hasFar := f.batchesOf(keep(slices.Concat(importers, possible), isFar), nil)
	mayUseBuild := len(possible) > 0 && f.isBuilt(file)
	c.near, c.far = slices.Concat(first, second), far
	unrelated, hasUnrelated := f.unrelatedTo(language, slices.Concat(ownTests, importers, possible), own)
	c.unrelated = unrelated
	canPickAll := !slices.Contains([]bool{hasFirst, hasSecond, hasFar, hasUnrelated}, false)
	switch {
	case !canPickAll: // make test, which takes no files
	case !language.ImportsShowTests(): // Ruby loads a class by its name
	case mayUseBuild: // a test imports dist/cart.js
	case own.Prepares(): // pretest writes what a test reads
	default:
		c.isEnough = true
	}
	isImported := slices.ContainsFunc(importers, func(test string) bool { return !f.mocks(test, file) })
	c.shouldLoad = isImported || mayUseBuild || f.mayBeRenamed(file)
	return c, nil
}

// unrelatedTo returns the tests of a command that are left after the related ones. It reports false if the runner cannot be started alone.
func (f finder) unrelatedTo(language *source.Language, related []string, command runners.TestCommand) ([]batch, bool) {
	// Only in Go do the names of files show all the tests that there are.
	if language.Layout.Unit != source.FolderUnit {
		_, canPick := command.Only(runners.Pick{})
		return []batch{{project: command, isUnrelated: true}}, canPick
	}
	batches, hasAll := f.batchesOf(keep(f.files.TestFiles(language), func(test string) bool {
		return !slices.Contains(related, test) && f.holdsTests(test)
	}), nil)
	for i := range batches {
		batches[i].isUnrelated = true
	}
	return batches, hasAll
}

func keep[T any](all []T, isKept func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !isKept(one) })
}

// holdsTests is false for a helper or a fixture. A project may give its tests any name, as in test/cart.js.
func (f finder) holdsTests(file string) bool {
	if source.IsCollected(file) {
		return true
	}
	outline := f.files.Outline(file)
	return outline != nil && !filekind.InTestData(file) && len(outline.Tests()) > 0
}

// mocks recognises vi.mock("./cart") and its like, after which the file is not loaded.
func (f finder) mocks(test, file string) bool {
	call := `(?i)mock\w*(\.module)?\(\s*(import\()?['"][^'"]*` + regexp.QuoteMeta(source.Stem(file))
	return regexp.MustCompile(call).MatchString(f.files.Text(test))
}

// isBuilt reports whether a file's npm package has a folder of built code.
func (f finder) isBuilt(file string) bool {
	top, isInPackage := f.files.FolderAbove(file, "package.json")
	return isInPackage && slices.ContainsFunc([]string{"dist", "build", "lib", "out"}, func(name string) bool {
		folder := path.Join(top, name)
		isInside := func(other string) bool { return project.Contains(folder, other) }
		return project.IsDir(f.project.Abs(folder)) && !slices.ContainsFunc(f.files.In(source.LanguageOf(file)), isInside)
	})
}

// mayBeRenamed reports whether setuptools may install a file's folder under another name, which then leads to the original.
func (f finder) mayBeRenamed(file string) bool {
	if path.Ext(file) != ".py" || slices.Contains(strings.Split(file, "/"), "src") {
		return false
	}
	return slices.ContainsFunc([]string{"pyproject.toml", "setup.py", "setup.cfg"}, func(name string) bool {
		top, _ := f.files.FolderAbove(file, name)
		return regexp.MustCompile(`package[-_]dir`).MatchString(f.files.Text(path.Join(top, name)))
	})
}

// goTestsIn returns nothing if the files hold all the tests of their packages, or are of another language.
func (f finder) goTestsIn(files []string) []string {
	var names []string
	leavesSomeOut := false
	isLeftOut := func(other string) bool { return source.IsCollected(other) && !slices.Contains(files, other) }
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
		leavesSomeOut = leavesSomeOut || slices.ContainsFunc(f.files.InFolder(path.Dir(file), outline.Language), isLeftOut)
	}
	if !leavesSomeOut {
		return nil
	}
	return names
}

// batchesOf groups files by the command that runs them. It reports false if one of those cannot be given files.
func (f finder) batchesOf(files, names []string) ([]batch, bool) {
	var commands []runners.TestCommand
	filesOf := map[runners.TestCommand][]string{}
	for _, file := range files {
		command, _ := f.commandFor(file) // no command can be given files either
		if filesOf[command] == nil {
			commands = append(commands, command)
		}
		filesOf[command] = append(filesOf[command], file)
	}
	var batches []batch
	hasAll := true
	for _, command := range commands {
		if _, canPick := command.Only(runners.Pick{}); !canPick {
			hasAll = false
			continue
		}
		steps := command.Suite(f.project).TestSteps()
		picked := keep(filesOf[command], func(file string) bool {
			return slices.ContainsFunc(steps, func(step runners.Step) bool {
				return step.Holds(file) && step.CanBuild(file, f.files.Text(file)) && step.Runner().CanRun("", file)
			})
		})
		if len(picked) > 0 {
			batches = append(batches, batch{project: command, files: picked, names: names})
		}
	}
	return batches, hasAll
}
