package evidence

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkCutOutput distrusts a result that holds only for the part of the output that the line printed.
func (l finishedLine) checkCutOutput(record *Record, test runners.Invocation) {
	filters := l.cuttingFilters(test)
	if len(filters) == 0 {
		return
	}
	contents := test.Contents()
	if record.Status == report.NoTests && (runners.OutputOf(record.Format).HasNoTotal || contents.HasManyPackages()) {
		record.Status = report.UnknownRun
		record.Why = "a filter may have dropped the tests that ran; run it again without the filter"
	}
	if record.Status == report.Green && l.mayHidePart(test, contents, filters, record.Workspace) {
		record.distrustGreen("it runs several packages, and a filter may have cut off one that failed; " +
			"run it again without the pipe, or after set -o pipefail")
	}
}

// mayHidePart reports whether filters may have dropped the whole of a package or a step that failed.
func (l finishedLine) mayHidePart(test runners.Invocation, contents runners.Contents, filters []shell.Command, workspace testrun.Workspace) bool {
	sharesPipe := slices.ContainsFunc(l.tests, func(other runners.Invocation) bool {
		return other.Index != test.Index && other.Pipeline != 0 && other.Pipeline == test.Pipeline
	})
	if sharesPipe || test.LoopsInPipe || contents.GoesOnAfterFailure {
		return true
	}
	showsManyPackages := workspace == testrun.WorkspaceUnproven

	// A task that stops at a failure says so at its end, which only tail is sure to keep.
	keepsEnd := !slices.ContainsFunc(filters, func(filter shell.Command) bool { return filter.Name != "tail" })
	hasHead := slices.ContainsFunc(filters, func(filter shell.Command) bool { return filter.Name == "head" })
	mayHaveSteps := len(contents.Runners) == 0 && (hasHead || showsManyPackages)
	if !keepsEnd && (len(contents.Runners) > 1 || mayHaveSteps) {
		return true
	}

	if workspace == testrun.WorkspacePassed || (keepsEnd && endsWithNoxResults(l.result.Output)) {
		return false
	}
	if test.Name == "git" {
		return !showsGitSuccess(l.result.Output)
	}
	return contents.HasManyPackages() || (showsManyPackages && test.IsIndirect)
}

// endsWithNoxResults reports whether the end of an output has nox's result for every session.
func endsWithNoxResults(output string) bool {
	output = strings.TrimSpace(output)
	lastLine := output[strings.LastIndexByte(output, '\n')+1:]
	// A run of one session has no list of results.
	hasResults := strings.Contains(output, "nox > Ran ") || strings.Contains(lastLine, " was successful")
	return strings.HasPrefix(lastLine, "nox > ") && hasResults
}

// showsGitSuccess reports whether git made a commit, which it does only if all of its hooks pass.
func showsGitSuccess(output string) bool {
	return strings.Contains(output, " file changed") || strings.Contains(output, " files changed")
}

// cuttingFilters returns the later commands that may have dropped some of a test command's output.
func (l finishedLine) cuttingFilters(test runners.Invocation) []shell.Command {
	_, outputIsInFile := test.Stdout()
	var filters []shell.Command
	for _, later := range l.commands[test.Index+1:] {
		readsPipe := test.Pipeline != 0 && later.Pipeline == test.Pipeline
		readsFile := outputIsInFile && filePrinters.Has(later.Name)
		if (readsPipe || readsFile) && l.mayHaveCut(later) {
			filters = append(filters, later)
		}
	}
	return filters
}

func (l finishedLine) mayHaveCut(filter shell.Command) bool {
	switch filter.Name {
	case "tee", "cat":
		return false
	case "head", "tail":
		// Hosts trim empty lines from the ends of the output.
		const trimmedLines = 4
		linesPrinted := strings.Count(strings.TrimSuffix(l.result.Output, "\n"), "\n") + 1
		countsFromStart := strings.Contains(strings.Join(filter.Args, ""), "+")
		return countsFromStart || linesPrinted+trimmedLines >= headLimit(filter)
	default:
		return true
	}
}

// checkTimeout distrusts the packages that ended before timeout stopped the others.
func (l finishedLine) checkTimeout(record *Record, test runners.Invocation) {
	if !l.mayHaveTimedOut(test) || record.Workspace == testrun.WorkspacePassed || runsOneGoPackage(test) {
		return
	}
	contents := test.Contents()
	if runners.OutputOf(record.Format).HasNoTotal || contents.HasManyPackages() || len(contents.Runners) > 1 {
		record.distrustGreen("timeout may have stopped it early, and its exit code is hidden; run it without a pipe")
	}
}

// mayHaveTimedOut reports whether timeout may have stopped a test command without a sign.
func (l finishedLine) mayHaveTimedOut(test runners.Invocation) bool {
	exitCodeShows := !test.ExitHidden && l.result.ExitCode != nil
	if test.TimeLimit() == "" || exitCodeShows || l.passedUnderPipefail(test) {
		return false
	}
	text := test.TimeLimit()
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	return err != nil || !l.startIsKnown || time.Since(l.started) >= limit
}

const filePrinters shell.WordList = "cat head tail grep egrep rg sed awk less bat"

// printsOldOutput reports whether the line also prints text that may be taken for the output of its tests.
func (l finishedLine) printsOldOutput() bool {
	onlyGuesses := !slices.ContainsFunc(l.tests, func(test runners.Invocation) bool { return !test.IsIndirect })
	mayBeSkipped := slices.ContainsFunc(l.tests, func(test runners.Invocation) bool { return test.IsFallback })
	for _, command := range l.commands {
		if (onlyGuesses || mayBeSkipped) && printsStoredText(command) {
			return true
		}
		if !filePrinters.Has(command.Name) {
			continue
		}
		for _, operand := range shell.Operands(command.Args) {
			file := command.Path(operand)
			isOwnInput := command.Pipeline != 0 && command.Name != "cat" && !isRegularFile(file)
			if isOwnInput || l.writes(file) {
				continue
			}
			if mayBeSkipped || holdsTestOutput(file) {
				return true
			}
		}
	}
	return false
}

// printsStoredText reports whether a command shows logs or messages that are kept outside the working tree.
func printsStoredText(command shell.Command) bool {
	const fetchers shell.WordList = "curl wget journalctl"
	if git, ok := command.Git(); ok {
		showsHistory := git.Name == "log" || git.Name == "show" || git.Name == "diff"
		return showsHistory && !git.HasOption("--oneline", "--stat", "--name-only")
	}
	if command.Name == "gh" || command.Name == "glab" {
		return !command.HasOption("create")
	}
	return fetchers.Has(command.Name) || command.HasOption("logs")
}

// writes reports whether the line sends output to a file.
func (l finishedLine) writes(file string) bool {
	return slices.ContainsFunc(shell.Writes(l.commands), func(write shell.Write) bool { return write.Path == file })
}

func holdsTestOutput(file string) bool {
	const maxSize = 4 << 20
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if info.Size() > maxSize {
		return true
	}
	run, _ := readRunFile(file)
	return run.Status == report.Green || isFailure(run.Status)
}
