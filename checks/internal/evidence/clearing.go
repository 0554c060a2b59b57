package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// A failure belongs to its suite. It is cleared only by that suite or a wider one passing, or by its tests being seen to pass.

// isCleared reports whether some later runs have put a failed run right.
func (r result) isCleared(later []result) bool {
	var settled []string
	for _, other := range later {
		if other.repeats(r) && (other.Status == report.Green || other.failed()) {
			// If it failed too, its own failure stands in this one's place.
			return true
		}
		settled = append(settled, other.Settled...)
	}
	isOpen := func(title string) bool { return !slices.Contains(settled, title) }
	return r.NamesAllFailures && !slices.ContainsFunc(r.Failing, isOpen)
}

// repeats reports whether a run asked for all that could have made an earlier one fail.
func (r result) repeats(failed result) bool {
	if len(r.Suite.Steps) == 0 || len(failed.Suite.Steps) == 0 {
		// Nothing is known of one of the commands, as for output that was piped in.
		return r.Includes(failed.Scope) && r.Format == failed.Format
	}
	needed := failed.Suite.Steps
	if failed.Failed > 0 || failed.Status == report.BuildError {
		// The runner has said what failed, so it was no other step.
		needed = failed.stepsOfFormat()
	}
	for _, step := range needed {
		includesIt := func(own runners.Step) bool { return r.comparable(own, step, failed).Includes(step) }
		if !slices.ContainsFunc(slices.Concat(r.Suite.Steps, r.passedMembers()), includesIt) {
			return false
		}
	}
	return !slices.ContainsFunc(failed.Modules, func(module testrun.Module) bool { return hasFailure(module) && r.surelyLacks(module.ID) })
}

func (r result) passedMembers() []runners.Step {
	if r.Status != report.Green {
		return nil
	}
	return r.Suite.Members
}

// comparable returns a step of the run, less the differences from a failed step that are shown not to matter.
func (r result) comparable(own, step runners.Step, failed result) runners.Step {
	ranAsMany := r.Passed > 0 && r.Passed+r.Failed >= failed.Passed+failed.Failed
	// The failed run may only have lacked a variable, such as the address of its database.
	if ranAsMany && own.Repeats(step.Conditions) {
		own.Variables = step.Variables
	}
	// A script that was mended still counts, unless the tests that failed may have been taken out of it.
	if ranAsMany || failed.Failed == 0 {
		own.Text = step.Text
	}
	return own
}

// stepsOfFormat are the steps that can have printed the run's output.
func (r result) stepsOfFormat() []runners.Step {
	steps := r.Suite.TestSteps()
	isOther := func(step runners.Step) bool { return !step.Runner().Prints(r.Format) }
	if own := slices.DeleteFunc(slices.Clone(steps), isOther); len(own) > 0 {
		return own
	}
	return steps
}

func hasFailure(module testrun.Module) bool {
	isFailed := func(test testrun.Test) bool { return test.State == testrun.Failed }
	return module.Error != "" || slices.ContainsFunc(module.Tests, isFailed)
}

// surelyLacks reports whether the run accounts for all of its tests by file, and a file is not among them.
// A runner's own settings may leave out what its command line does not.
func (r result) surelyLacks(file string) bool {
	counted := 0
	for _, module := range r.Modules {
		if source.LanguageOf(module.ID) == nil || namesFile(module.ID, file) {
			return false
		}
		counted += module.Passed
	}
	countsAllTests := counted > 0 && counted == r.Passed
	listsAllFiles := r.Files > 0 && r.Files == len(r.Modules)
	return (countsAllTests || listsAllFiles) && source.LanguageOf(file) != nil
}

// isOfWrongRunner reports whether a run only failed to load tests that another runner has run.
func (r result) isOfWrongRunner(all []result) bool {
	if !r.LoadsNothing || r.Suite.Task != "" || len(r.Suite.Steps) != 1 {
		return false
	}
	language := r.language()
	isOwn := func(step runners.Step) bool { return step.Program == r.Suite.Steps[0].Program }
	return language != nil && slices.ContainsFunc(all, func(other result) bool {
		isOtherRunner := other.Format != r.Format && !slices.ContainsFunc(other.Suite.Steps, isOwn)
		return isOtherRunner && other.Status == report.Green && other.language() == language
	})
}

// language is that of the run's tests, or nil. A format such as TAP does not tell it, but the runner may.
func (r result) language() *source.Language {
	var runner runners.Runner
	if steps := r.Suite.TestSteps(); len(steps) == 1 {
		runner = steps[0].Runner()
	}
	return runner.Language(r.Format)
}

// loadsNothing reports whether a failed run got to no test's checks.
func (r Record) loadsNothing() bool {
	isOwnFailure := func(failure Failure) bool {
		return failure.Test.State == testrun.Failed && !source.IsUnresolved(failure.Message)
	}
	return isFailure(r.Status) && r.Passed == 0 && !slices.ContainsFunc(r.Failures(), isOwnFailure)
}

// namesAllFailures reports whether nothing failed but the tests that the run names.
func (r Record) namesAllFailures() bool {
	hasError := func(module testrun.Module) bool { return module.Error != "" }
	if r.Status != report.Red || slices.ContainsFunc(r.Modules, hasError) {
		return false
	}
	return r.Failed > 0 && r.Failed == len(r.Report().FailingTests)
}

// mayHaveStoppedEarly reports whether a failure may have kept some of the suite's tests from running.
func (r result) mayHaveStoppedEarly() bool {
	steps := r.Suite.TestSteps()
	return r.failed() && (len(steps) > 1 || slices.ContainsFunc(steps, func(step runners.Step) bool { return step.StopsEarly }))
}

func (r result) isGreenBefore(other result) bool {
	return r.Status == report.Green && r.Time.Before(other.Time)
}
