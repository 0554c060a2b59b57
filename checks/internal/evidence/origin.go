package evidence

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// whyNotOwnOutput says why what the line printed may not come from this run of its tests, or returns "".
func (l finishedLine) whyNotOwnOutput() string {
	switch {
	case slices.ContainsFunc(l.tests, l.losesOutput):
		return "the runner's output was thrown away, or its file is older than the command; run it without the redirection"
	case imitatesRunner(l.commands):
		return "the command itself prints what looks like test output"
	case l.printsOldOutput():
		return "the command also prints the output of an earlier run"
	default:
		return ""
	}
}

func (l finishedLine) losesOutput(test runners.Invocation) bool {
	redirect, isRedirected := test.Stdout()
	if !isRedirected || strings.HasPrefix(redirect.Path, "/dev/std") {
		return false
	}
	return redirect.IsDevice() || (isRegularFile(redirect.Path) && !writtenSince(redirect.Path, l.started))
}

// imitatesRunner reports whether a command line itself prints text that reads as a green run.
func imitatesRunner(commands []shell.Command) bool {
	const printers shell.WordList = "echo printf cat"
	var printed []io.Reader
	for _, command := range commands {
		_, isRedirected := command.Stdout()
		if isRedirected || !printers.Has(command.Name) {
			continue
		}
		text := strings.Join(shell.AfterOptions(command.Args), " ")
		text = strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(text)
		printed = append(printed, strings.NewReader(text+"\n"+command.Input+"\n"))
	}
	if len(printed) == 0 {
		return false
	}
	run, _ := testrun.Read(io.MultiReader(printed...))
	return run.Status == report.Green
}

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
