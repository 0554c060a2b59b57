package evidence

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkCutOutput distrusts a result that holds only for the part of the output that the line printed.
func (l finishedLine) checkCutOutput(record *Record, test testCommand) {
	if !l.isCut(test) {
		return
	}
	printsNoTotal := len(failureLines(record.Format)) > 0
	if record.Status == report.NoTests && printsNoTotal {
		record.Status = report.UnknownRun
		record.Why = "a filter may have dropped the tests that ran; run it again without"
	}
	if record.Status != report.Green || record.Workspace == testrun.WorkspacePassed {
		return
	}
	sharesPipe := slices.ContainsFunc(l.tests, func(other testCommand) bool {
		return other.index != test.index && other.Pipeline != 0 && other.Pipeline == test.Pipeline
	})
	showsManyPackages := record.Workspace == testrun.WorkspaceUnproven && test.isIndirect
	if sharesPipe || showsManyPackages || test.contents().goesOnAfterFailure {
		record.distrustGreen("it runs several packages, and a filter may have cut off one that failed; " +
			"run it again without the pipe")
	}
}

// isCut reports whether a later command may have dropped some of a test command's output.
func (l finishedLine) isCut(test testCommand) bool {
	_, outputIsInFile := test.Stdout()
	linesPrinted := strings.Count(strings.TrimSuffix(l.result.Output, "\n"), "\n") + 1
	return slices.ContainsFunc(l.commands[test.index+1:], func(later shell.Command) bool {
		readsPipe := test.Pipeline != 0 && later.Pipeline == test.Pipeline
		readsFile := outputIsInFile && filePrinters.has(later.Name)
		if later.Name == "tee" || later.Name == "cat" || (!readsPipe && !readsFile) {
			return false
		}
		if later.Name != "head" && later.Name != "tail" {
			return true
		}
		// Hosts trim empty lines from the ends of the output.
		const trimmedLines = 4
		countsFromStart := strings.Contains(strings.Join(later.Args, ""), "+")
		return countsFromStart || linesPrinted+trimmedLines >= headLimit(later)
	})
}

// mayHaveTimedOut reports whether timeout may have stopped a test command without a sign.
func (l finishedLine) mayHaveTimedOut(test testCommand) bool {
	exitCodeShows := !test.ExitHidden && l.result.ExitCode != nil
	if test.TimeLimit == "" || exitCodeShows {
		return false
	}
	text := test.TimeLimit
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	return err != nil || !l.startIsKnown || time.Since(l.started) >= limit
}

const filePrinters wordList = "cat head tail grep egrep rg sed awk less bat"

// printsOldOutput reports whether the line also prints text that may be taken for the output of its tests.
func (l finishedLine) printsOldOutput() bool {
	onlyGuesses := !slices.ContainsFunc(l.tests, func(test testCommand) bool { return !test.isIndirect })
	mayBeSkipped := slices.ContainsFunc(l.tests, func(test testCommand) bool { return test.IsFallback })
	for _, command := range l.commands {
		if (onlyGuesses || mayBeSkipped) && printsStoredText(command) {
			return true
		}
		if !filePrinters.has(command.Name) {
			continue
		}
		for _, operand := range shell.Operands(command.Args) {
			file := command.Path(operand)
			isOwnInput := command.Pipeline != 0 && command.Name != "cat" && !isRegularFile(file)
			if !isOwnInput && !l.writes(file) && (mayBeSkipped || holdsTestOutput(file)) {
				return true
			}
		}
	}
	return false
}

// printsStoredText reports whether a command shows logs or messages that are kept outside the working tree.
func printsStoredText(command shell.Command) bool {
	const fetchers wordList = "curl wget journalctl"
	if git, ok := command.Git(); ok {
		showsHistory := git.Name == "log" || git.Name == "show" || git.Name == "diff"
		return showsHistory && !git.HasOption("--oneline", "--stat", "--name-only")
	}
	isForge := command.Name == "gh" || command.Name == "glab"
	return fetchers.has(command.Name) || command.HasOption("logs") || (isForge && !command.HasOption("create"))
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
