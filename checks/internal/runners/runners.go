// Package runners knows the programs that run tests. table.go has a row for each, with all that is known of it.
//
// [Find] reads commands as an [Invocation] of a runner or a task. [Invocation.Contents] looks behind a task,
// and [Invocation.Scope] says which tests it asks for. [FindTestCommand] detects a project's own command.
package runners

import (
	"cmp"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Runner is a program that runs tests, or tasks that may. Its zero value stands for a program that is not listed.
type Runner struct {
	programs shell.WordList
	// family is the runner that it stands in for, if it runs the same tests.
	family string
	traits trait
	// verbs are the subcommands that run tests. If there are none, the program needs no subcommand.
	verbs shell.WordList
	// filterOptions pick tests by name. The first is the one that gatehouse uses.
	filterOptions shell.WordList
	// packageOptions pick a package of a workspace.
	packageOptions shell.WordList
	// valueOptions are the other options that take a value.
	valueOptions shell.WordList
	// skipArguments are the options and subcommands with which it runs no test.
	skipArguments shell.WordList
	// The other options that are known, without their dashes: see [Conditions].
	harmlessOptions, limitOptions, extraOptions shell.WordList
	// flagLetters are harmless flags that may be joined, as in -vs.
	flagLetters string
	// defaultTargets returns what its settings make it run when it is given no path.
	defaultTargets func(Folder) []string
	// ownImport is what its tests import, if no other runner can run them.
	ownImport string
	// readTask returns the shell text of one of the project's tasks, and whether there is such a task.
	readTask func(f Folder, name string) (string, bool)

	// formats are the names that package testrun gives to its output.
	formats shell.WordList
	// otherFormats are those that it may print too, and that have a row of their own.
	otherFormats shell.WordList
	// extension names the language of the tests in those formats. It is empty if they may test code in any.
	extension string
	// failureLines are samples of the lines that show a failure, if it can print them apart from the passes.
	failureLines []string
	// errorLine is a sample of the line that shows an error outside any test, which is too rare to ask of each filter.
	errorLine string
	// reportGlob is where it writes JUnit XML.
	reportGlob string

	detection detection
	settings  []Settings
}

// trait is something that several runners have in common.
type trait int

const (
	// runsTasks: the project defines what it runs, so only a task's name says what it does.
	runsTasks trait = 1 << iota
	// takesGoals: it takes a list of goals, as in "make clean test", and no paths.
	takesGoals
	// passesArguments: the words after a task's name go to the task, even without "--".
	passesArguments
	// runsEachPackage: it runs a task in each package, unless one is picked.
	runsEachPackage
	// runsEachEnvironment: it runs the tests in each environment, unless one is picked.
	runsEachEnvironment
	// printsNoTotal: it prints a result for each package, and none for all.
	printsNoTotal
	// passesDryRun: with --dry-run it reports each test as passed.
	passesDryRun
	// namesPackages: a folder means its own package, and "..." adds those below. It says "ok" even if all tests were skipped.
	namesPackages
	// countsIfInterrupted: its last line is the same if it was interrupted. The line before it tells.
	countsIfInterrupted
	// stopsAtFailedTarget: it runs no further file of tests after one that has failed.
	stopsAtFailedTarget
)

func (r Runner) has(t trait) bool { return r.traits&t != 0 }

// Options that mean the same in most programs.
const (
	// folderOptions make a program work in another folder.
	folderOptions shell.WordList = "-C --prefix --cwd --dir --directory --root --manifest-path"
	// skipOptions keep a program from doing its work.
	skipOptions shell.WordList = "--help -h --version --dry-run"
	// reportOptions name a report file.
	reportOptions shell.WordList = "--junitxml --junit-xml --log-junit --junitfile --outputFile --outputFile.junit " +
		"--test-reporter-destination"
)

func named(program string) (Runner, bool) {
	for i := range table {
		if table[i].programs.Has(program) {
			return table[i], true
		}
	}
	return Runner{}, false
}

// Output is what is known of the runners that printed an output.
type Output struct {
	// Language is that of the tests, or nil if it may be any.
	Language *source.Language
	// FailureLines are samples of the lines that show a failure. A filter that drops them makes a red run look green.
	FailureLines []string
	// ErrorLine shows an error outside any test, if none of the FailureLines does.
	ErrorLine string
	// HasNoTotal is set if there is a result for each package, and none for all.
	HasNoTotal bool
	// HidesSkips is set if a run may count neither the tests that pass nor those that are skipped.
	HidesSkips bool
	// CountsIfInterrupted is set if the last line alone does not show that the run was finished.
	CountsIfInterrupted bool
}

// OutputOf takes the format of a run, in which "+" joins those of several runners.
func OutputOf(formats string) Output {
	var output Output
	for format := range strings.SplitSeq(formats, "+") {
		for i := range table {
			runner := &table[i]
			if !runner.formats.Has(format) {
				continue
			}
			output.FailureLines = append(output.FailureLines, runner.failureLines...)
			output.ErrorLine = cmp.Or(output.ErrorLine, runner.errorLine)
			output.HasNoTotal = output.HasNoTotal || runner.has(printsNoTotal)
			output.HidesSkips = output.HidesSkips || runner.has(namesPackages)
			output.CountsIfInterrupted = output.CountsIfInterrupted || runner.has(countsIfInterrupted)
			if format == formats {
				output.Language = source.LanguageOf(runner.extension)
			}
		}
	}
	return output
}

// Settings says which keys of a settings file choose tests. A key also matches the end of a longer one.
type Settings struct {
	// files are the names of such files, in lower case.
	files shell.WordList
	// configOf names the tools whose files these are, as jest does jest.config.js and jest.unit.config.ts.
	configOf shell.WordList

	// Excludes leave tests out, Includes name the files to look in, and Selects choose tests by name or tag.
	Excludes, Includes, Selects shell.WordList
	// Commands hold the command that runs the tests, or the runner's standing options.
	Commands shell.WordList
}

// SettingsOf gathers the keys of all the runners that read a file. It reports false if none does.
func SettingsOf(file string) (Settings, bool) {
	name := strings.ToLower(path.Base(file))
	tool := ""
	if strings.Contains(name, ".config.") || strings.Contains(name, ".workspace.") {
		tool, _, _ = strings.Cut(strings.TrimPrefix(name, "."), ".")
	}
	var all Settings
	for i := range table {
		for _, settings := range table[i].settings {
			if settings.files.Has(name) || settings.configOf.Has(tool) {
				all.Excludes = all.Excludes.Plus(settings.Excludes)
				all.Includes = all.Includes.Plus(settings.Includes)
				all.Selects = all.Selects.Plus(settings.Selects)
				all.Commands = all.Commands.Plus(settings.Commands)
			}
		}
	}
	return all, all != Settings{}
}

// IsProgram reports whether a name is that of a test runner or a task runner.
func IsProgram(name string) bool {
	_, found := named(name)
	return found
}
