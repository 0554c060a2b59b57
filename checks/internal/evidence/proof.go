package evidence

import (
	"slices"
	"strconv"
	"strings"
	"time"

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
		record.distrustGreen(l.whyUnproven(record.Run, test, contents))
		mayHaveOthers := contents.HasManyPackages() || (runners.OutputOf(record.Format).HasNoTotal && record.Why == "")
		if record.Status == report.NoTests && mayHaveOthers && len(l.cuttingFilters(test)) > 0 {
			record.Status = report.UnknownRun
			record.Why = "a filter may have dropped the tests that ran; run it again without the filter"
		}
	}
}

// whyUnproven returns "" if a green output proves that the command passed.
func (l finishedLine) whyUnproven(run testrun.Run, test runners.Invocation, contents runners.Contents) string {
	const advice = "; run it by itself, without a pipe or after set -o pipefail"
	holdsVerdict := func(filter shell.Command) bool { return l.keepsVerdict(filter, run, test, contents) }
	switch {
	case l.passedByExitCode(test) && !contents.GoesOnAfterFailure:
		return ""
	case run.Doubt != "":
		return run.Doubt + ", and the exit code is hidden" + advice
	case l.result.Partial && !l.isFromOwnFile:
		return "the host gave only the end of its output; run it again and wait for it in one call"
	case len(l.tests) == 1 && runsOneGoPackage(test):
		return "" // Its "ok" is the verdict.
	case l.mayHaveTimedOut(test) && !l.printsTotalOnlyAtEnd(run, test, contents):
		return "timeout may have stopped it early, and its exit code is hidden" + advice
	case test.IsCaptured && !l.isFromOwnFile:
		return "its output went into a variable, and may not be whole" + advice
	case run.IsCut && !l.endsWithVerdict(run, test, contents):
		return "the host left out a part of its output, and its exit code is hidden" + advice
	case !all(l.cuttingFilters(test), holdsVerdict):
		return "its output went through a filter that could hide a failure" + advice
	default:
		return ""
	}
}

// keepsVerdict reports whether a failure would be sure to show in what a filter leaves.
func (l finishedLine) keepsVerdict(filter shell.Command, run testrun.Run, test runners.Invocation, contents runners.Contents) bool {
	switch filter.Name {
	case "tail":
		return l.endsWithVerdict(run, test, contents)
	case "grep", "egrep", "rg":
		_, _, printsWholeLines := parseGrep(filter.Args)
		isKept := func(line string) bool { return grepKeeps(filter, line) }
		return printsWholeLines && l.hasOneVerdict(run, test, contents) && all(runners.OutputOf(run.Format).FailureLines, isKept)
	default:
		return false
	}
}

// endsWithVerdict reports whether a command is known to end with its first failure, or with a result for all of it.
func (l finishedLine) endsWithVerdict(run testrun.Run, test runners.Invocation, contents runners.Contents) bool {
	output := l.result.Output
	switch {
	case l.sharesOutput(test) || contents.GoesOnAfterFailure:
		return false
	case run.Workspace == testrun.WorkspacePassed || endsWithNoxResults(output):
		return true
	case test.Name == "git":
		// git commits, or finds nothing to commit, only after its hooks have passed.
		foundNothing := test.Index == len(l.commands)-1 && strings.Contains(lastLine(output), " to commit")
		return foundNothing || strings.Contains(output, " file changed") || strings.Contains(output, " files changed")
	case run.Format == "dotnet":
		// VSTest has a total for each project, and none for all.
		namesOneProject := len(test.Operands) == 1 && strings.HasSuffix(test.Operands[0], "proj")
		return namesOneProject || strings.Contains(output, "Test summary: ") || strings.Contains(output, "Test run summary: ")
	case run.Workspace == testrun.WorkspaceUnproven && test.IsIndirect:
		return false // make all
	default:
		return !contents.HasManyPackages() && !contents.HasUnreadScript
	}
}

// hasOneVerdict reports whether all of the line's results come from one run of one runner.
func (l finishedLine) hasOneVerdict(run testrun.Run, test runners.Invocation, contents runners.Contents) bool {
	switch {
	case len(l.tests) > 1 || len(contents.Runners) > 1:
		return false
	case test.LoopsInPipe || contents.GoesOnAfterFailure:
		return false
	case run.Workspace == testrun.WorkspacePassed:
		return true
	case run.Workspace == testrun.WorkspaceUnproven && len(contents.Runners) == 0:
		return false
	default:
		return !contents.HasManyPackages() && !contents.HasUnreadScript
	}
}

// sharesOutput reports whether another run of tests goes into the same pipe.
func (l finishedLine) sharesOutput(test runners.Invocation) bool {
	return test.LoopsInPipe || slices.ContainsFunc(l.tests, func(other runners.Invocation) bool {
		return other.Index != test.Index && other.Pipeline != 0 && other.Pipeline == test.Pipeline
	})
}

// printsTotalOnlyAtEnd reports whether the total of a command under timeout shows that it was not stopped.
func (l finishedLine) printsTotalOnlyAtEnd(run testrun.Run, test runners.Invocation, contents runners.Contents) bool {
	// After "timeout -s INT", a runner prints the total of the tests that it got to.
	choosesSignal := slices.ContainsFunc(test.Launchers, func(launcher shell.Launcher) bool {
		return launcher.Name == "timeout" && len(launcher.Args) > 1
	})
	hasTotal := run.Workspace == testrun.WorkspacePassed || !runners.OutputOf(run.Format).HasNoTotal
	return !choosesSignal && hasTotal && l.hasOneVerdict(run, test, contents)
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

// endsWithNoxResults reports whether the end of an output has nox's result for every session.
func endsWithNoxResults(output string) bool {
	// A run of one session has no list of results.
	hasResults := strings.Contains(output, "nox > Ran ") || strings.Contains(lastLine(output), " was successful")
	return strings.HasPrefix(lastLine(output), "nox > ") && hasResults
}

func lastLine(output string) string {
	output = strings.TrimSpace(output)
	return output[strings.LastIndexByte(output, '\n')+1:]
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !holds(element) })
}
