package evidence

import (
	"iter"
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// Green means that this change was tested. This file finds what the passing runs leave out.

// coverage is the runs that passed on the source as it is now.
type coverage struct {
	files  *reach.Files
	passed []result
	// ownTestsSuffice is that of the [Question].
	ownTestsSuffice bool
}

// gaps are the tests that a change needs, and that did not run.
type gaps struct {
	// unrun are files of tests. unreached is changed code for which no test was found, and that no run took in.
	unrun, unreached []string
	// neededBy is the changed code that the first of them tests. It is empty if that file has changed itself.
	neededBy string
	// skipped are new or changed tests that did not run, though their file did.
	skipped []SkippedTest
	// onlySkipped is changed code all of whose tests were skipped.
	onlySkipped []string
}

// SkippedTest is a new or changed test that was skipped.
type SkippedTest struct{ Path, Name string }

// mostTestsNamed ends the search for tests that did not run.
const mostTestsNamed = 20

func (c coverage) gapsOf(changed []string, texts func() []audit.Change) gaps {
	var g gaps
	var code []string
	for _, file := range changed {
		if !c.holdsTests(file) {
			code = append(code, file)
		} else if !c.ran(file) && !c.isForOtherSystem(file) {
			g.unrun = append(g.unrun, file)
		}
	}
	for _, file := range code {
		if len(g.unrun) < mostTestsNamed {
			c.addGapsOfCode(&g, file)
		}
	}
	if slices.ContainsFunc(c.passed, result.mayHaveSkips) {
		g.skipped = c.skippedAmong(texts())
		g.onlySkipped = slices.DeleteFunc(code, func(file string) bool { return !c.hasOnlySkippedTests(file) })
	}
	return g
}

// holdsTests tells a file of tests from their helpers, and from one that is gone.
func (c coverage) holdsTests(file string) bool {
	if !filekind.IsTest(file) || c.files.Text(file) == "" {
		return false
	}
	outline := c.files.Outline(file)
	return outline == nil || len(outline.Tests()) > 0
}

func (c coverage) addGapsOfCode(g *gaps, file string) {
	isLeftOut := func(test string) bool { return !c.isInProjectsRun(test) && !c.ran(test) }
	isReached := c.anyStep(func(r result, step runners.Step) bool { return c.takesIn(r, step, file) })
	// After a whole run there is nothing to search for.
	if isReached && !slices.ContainsFunc(c.files.TestFiles(source.LanguageOf(file)), isLeftOut) {
		return
	}
	for test := range c.neededTests(file) {
		isReached = isReached || (c.ran(test) && !c.files.HasInlineTests(file))
		if !isLeftOut(test) || slices.Contains(g.unrun, test) || !c.isOrdinary(test) {
			continue
		}
		if len(g.unrun) == 0 {
			g.neededBy = file
		}
		g.unrun = append(g.unrun, test)
	}
	if !isReached {
		g.unreached = append(g.unreached, file)
	}
}

func (c coverage) neededTests(file string) iter.Seq[string] {
	target := c.files.Target(file)
	if !c.ownTestsSuffice {
		return target.Tests()
	}
	if own := target.OwnTests(); len(own) > 0 {
		return slices.Values(own)
	}
	// For code with no tests of its own, any that reaches it will do.
	for test := range target.Tests() {
		if c.ran(test) {
			return slices.Values([]string{test})
		}
	}
	return target.Tests()
}

// isOrdinary is false for tests that run only when they are asked for. A change needs those only if it touches them.
func (c coverage) isOrdinary(test string) bool {
	return c.holdsTests(test) && (runners.Step{}).CanBuild(test, c.files.Text(test))
}

func (c coverage) isForOtherSystem(test string) bool {
	return runners.IsForOtherSystem(test, c.files.Text(test))
}

func (c coverage) anyStep(accepts func(result, runners.Step) bool) bool {
	for _, r := range c.passed {
		if slices.ContainsFunc(r.testSteps(), func(step runners.Step) bool { return accepts(r, step) }) {
			return true
		}
	}
	return false
}

// isInProjectsRun reports whether the project's own command has run where a test is. If that leaves it out, it means to.
func (c coverage) isInProjectsRun(test string) bool {
	return c.anyStep(func(r result, step runners.Step) bool {
		return step.IsProjects && project.Contains(step.Dir, test) && c.sharesModule(r, step, test)
	})
}

// takesIn reports whether a step ran whatever tests some code may have.
func (c coverage) takesIn(r result, step runners.Step, file string) bool {
	switch {
	case !step.IsWhole() || !c.sharesModule(r, step, file):
		return false
	case step.IsProjects && project.Contains(step.Dir, file):
		return true
	case step.Runner().IsEndToEnd():
		return false
	case len(step.Flat) > 0:
		return step.HoldsFolder(path.Dir(file))
	default:
		return c.files.Target(file).IsTestedBy(step.Scope)
	}
}

// sharesModule reports whether a step's runner can get to a file at all: it is in its language, and in no nested Go module or crate.
func (c coverage) sharesModule(r result, step runners.Step, file string) bool {
	if !step.Runner().CanRun(r.Format, file) {
		return false
	}
	var manifest string
	switch {
	case step.Program == "go" && path.Ext(file) == ".go":
		manifest = "go.mod"
	case step.TestsOnlyOwnCrate(c.files.Text(path.Join(step.Dir, "Cargo.toml"))) && (filekind.IsTest(file) || c.files.HasInlineTests(file)):
		manifest = "Cargo.toml"
	default:
		return true
	}
	module, _ := c.files.FolderAbove(file, manifest)
	return slices.ContainsFunc(step.Places(), func(place string) bool { return project.Contains(module, place) })
}

// ran reports whether some run included all the tests of a file.
func (c coverage) ran(test string) bool {
	return slices.ContainsFunc(c.passed, func(r result) bool { return c.ranIn(r, test) })
}

func (c coverage) ranIn(r result, test string) bool {
	if r.surelyLacks(test) {
		return false
	}
	isListed := slices.ContainsFunc(r.Modules, func(module testrun.Module) bool { return namesFile(module.ID, test) })
	return slices.ContainsFunc(r.testSteps(), func(step runners.Step) bool {
		switch {
		case isListed && project.Contains(step.Dir, test) && !step.PicksTests():
			return true
		case !step.IsWhole() || !c.sharesModule(r, step, test):
			return false
		default:
			return step.Holds(test) && (step.Kind != runners.RunnerStep || step.CanBuild(test, c.files.Text(test)))
		}
	})
}

// testSteps takes a run whose command is not known to be all that its scope says.
func (r result) testSteps() []runners.Step {
	if len(r.Suite.Steps) == 0 {
		return []runners.Step{{Kind: runners.ScriptStep, Scope: r.Scope}}
	}
	return r.Suite.TestSteps()
}
