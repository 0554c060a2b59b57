package evidence

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkProof leaves a run green only if, for each test command, its own exit code shows that it passed,
// or its output is whole, or what is left of the output holds the verdict on all of it.
func (l finishedLine) checkProof(record *Record) {
	for _, test := range l.tests {
		contents := test.Contents()
		record.distrustGreen(proof{finishedLine: l, run: record.Run, test: test, contents: contents}.whyLacking())
		mayHaveOthers := contents.HasManyPackages() || (runners.OutputOf(record.Format).HasNoTotal && record.Why == "")
		if record.Status == report.NoTests && mayHaveOthers && len(l.cuttingFilters(test)) > 0 {
			record.Status = report.UnknownRun
			record.Why = "a filter may have dropped the tests that ran; run it again without the filter"
		}
	}
}

// whyErrorMayRemain is for a grep that shows failed tests, but not an error outside them. That is enough until there has been one.
func (l finishedLine) whyErrorMayRemain(p *project.Project, record Record) string {
	errorLine := runners.OutputOf(record.Format).ErrorLine
	dropsError := func(filter shell.Command) bool { return filter.Name != "tail" && !grepKeeps(filter, errorLine) }
	if errorLine == "" || l.passedByExitCode(l.lastTest()) || !slices.ContainsFunc(l.cuttingFilters(l.lastTest()), dropsError) {
		return ""
	}
	results, _ := loadResults(p) // what cannot be read is told when the run is judged
	for i, earlier := range results {
		hadOnlyError := earlier.failed() && earlier.Failed == 0
		if hadOnlyError && earlier.Format == record.Format && !earlier.isCleared(results[:i]) {
			return "an earlier run had an error outside its tests, which this filter would hide" + runItAlone
		}
	}
	return ""
}

const runItAlone = "; run it by itself, without a pipe or after set -o pipefail"

// proof is what there is to show that one test command of a line passed.
type proof struct {
	finishedLine
	run      testrun.Run
	test     runners.Invocation
	contents runners.Contents
}

func (p proof) whyLacking() string {
	switch {
	case p.passedByExitCode(p.test) && !p.contents.GoesOnAfterFailure:
		return ""
	case p.run.Doubt != "":
		return p.run.Doubt + ", and the exit code is hidden" + runItAlone
	case p.result.Partial && !p.isFromOwnFile:
		return "the host gave only the end of its output; run it again and wait for it in one call"
	case len(p.tests) == 1 && runsOneGoPackage(p.test):
		return "" // Its "ok" is the verdict.
	case p.mayHaveTimedOut(p.test) && !p.hasTotalOnlyIfFinished():
		return "timeout may have stopped it early, and its exit code is hidden" + runItAlone
	case p.test.IsCaptured && !p.isFromOwnFile:
		return "its output went into a variable, and may not be whole" + runItAlone
	case p.run.IsCut && !p.endsWithVerdict():
		return "the host left out a part of its output, and its exit code is hidden" + runItAlone
	case !all(p.cuttingFilters(p.test), p.keepsVerdict):
		return "its output went through a filter that could hide a failure" + runItAlone
	default:
		return ""
	}
}

// keepsVerdict reports whether a failure would be sure to show in what a filter leaves.
func (p proof) keepsVerdict(filter shell.Command) bool {
	switch filter.Name {
	case "tail":
		hidesInterruption := headLimit(filter) == 1 && runners.OutputOf(p.run.Format).CountsIfInterrupted
		return p.endsWithVerdict() && !hidesInterruption
	case "grep", "egrep", "rg":
		_, _, printsWholeLines := parseGrep(filter.Args)
		isKept := func(line string) bool { return grepKeeps(filter, line) }
		return printsWholeLines && p.isOneRun() && all(runners.OutputOf(p.run.Format).FailureLines, isKept)
	default:
		return false
	}
}

func (p proof) endsWithVerdict() bool {
	// dotnet's VSTest has a total for each project, and none for all.
	namesOneProject := len(p.test.Operands) == 1 && strings.HasSuffix(p.test.Operands[0], "proj")
	hasDotnetTotal := namesOneProject || p.shows("Test summary: ") || p.shows("Test run summary: ")
	return p.stepsHideNoFailure() && (p.run.Format != "dotnet" || hasDotnetTotal)
}

// stepsHideNoFailure reports whether the command is known to stop at its first failure, or to end with a result for all.
func (p proof) stepsHideNoFailure() bool {
	sharesPipe := slices.ContainsFunc(p.tests, func(other runners.Invocation) bool {
		return other.Index != p.test.Index && other.Pipeline != 0 && other.Pipeline == p.test.Pipeline
	})
	switch {
	case sharesPipe || p.test.LoopsInPipe || p.contents.GoesOnAfterFailure:
		return false
	case p.run.Workspace == testrun.WorkspacePassed:
		return true
	case strings.HasPrefix(p.lastLine(), "nox > "):
		// A run of one session has no list of results.
		return p.shows("nox > Ran ") || strings.Contains(p.lastLine(), " was successful")
	case p.test.Name == "git":
		// git commits, or finds nothing to commit, only after its hooks have passed.
		foundNothing := p.test.Index == len(p.commands)-1 && strings.Contains(p.lastLine(), " to commit")
		return foundNothing || p.shows(" file changed") || p.shows(" files changed")
	case p.run.Workspace == testrun.WorkspaceUnproven && p.test.IsIndirect:
		return false // make all
	default:
		return !p.contents.HasManyPackages() && !p.contents.HasUnreadScript
	}
}

// isOneRun reports whether one runner, or one task runner's total, speaks for the whole line.
func (p proof) isOneRun() bool {
	mayHaveSteps := p.run.Workspace == testrun.WorkspaceUnproven && len(p.contents.Runners) == 0
	hasSeveral := len(p.tests) > 1 || len(p.contents.Runners) > 1 || mayHaveSteps
	return !hasSeveral && p.stepsHideNoFailure()
}

func (p proof) hasTotalOnlyIfFinished() bool {
	// After "timeout -s INT", a runner prints the total of the tests that it got to.
	choosesSignal := slices.ContainsFunc(p.test.Launchers, func(launcher shell.Launcher) bool {
		return launcher.Name == "timeout" && len(launcher.Args) > 1
	})
	hasTotal := p.run.Workspace == testrun.WorkspacePassed || !runners.OutputOf(p.run.Format).HasNoTotal
	return !choosesSignal && hasTotal && p.isOneRun()
}

func (p proof) shows(text string) bool { return strings.Contains(p.result.Output, text) }

func (p proof) lastLine() string {
	output := strings.TrimSpace(p.result.Output)
	return output[strings.LastIndexByte(output, '\n')+1:]
}

// mayHaveTimedOut reports whether timeout may have stopped a test command.
func (l finishedLine) mayHaveTimedOut(test runners.Invocation) bool {
	text := test.TimeLimit()
	if text == "" {
		return false
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	return err != nil || !l.startIsKnown || time.Since(l.started) >= limit
}

// runsOneGoPackage reports whether the "ok" of one package speaks for the whole command.
func runsOneGoPackage(inv runners.Invocation) bool {
	if inv.Name != "go" || len(inv.Operands) != 1 || inv.LoopsInPipe {
		return false
	}
	operand := inv.Operands[0]
	isPattern := strings.Contains(operand, "...") || strings.ContainsAny(operand, "*{"+shell.Unknown)
	return strings.HasPrefix(operand, ".") && !isPattern
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !holds(element) })
}
