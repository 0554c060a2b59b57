package switchguard

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

const unseenRun = "records a test run that is not known to come from a test runner (gatehouse test with no command is not asked about)"

// describeTestCommand is about "gatehouse test -- COMMAND", which believes whatever the command prints.
func describeTestCommand(e *event.Event, command shell.Command) string {
	dash := slices.Index(command.Args, "--")
	if dash < 0 {
		return ""
	}
	var words []string
	for _, word := range command.Args[dash+1:] {
		// Quote would spell the stand-in for unknown text as an escape.
		words = append(words, shell.Quote(strings.ReplaceAll(word, shell.Unknown, "_")))
	}
	inner, err := shell.Parse(strings.Join(words, " "), command.Dir)
	if err != nil || (len(words) > 0 && !onlyRunTests(e, inner)) {
		return unseenRun
	}
	return ""
}

// describeRecord lets "gatehouse record" read a pipe from a test runner, and nothing else.
func describeRecord(e *event.Event, command shell.Command, files []string, earlier []shell.Command) string {
	// An input redirect takes the place of the pipe.
	readsPipe := command.Pipeline != 0 && len(files) == 0 && !strings.Contains(e.Command, "<")
	sources := slices.DeleteFunc(slices.Clone(earlier), func(other shell.Command) bool {
		return other.Pipeline != command.Pipeline
	})
	if readsPipe && onlyRunTests(e, sources) {
		return ""
	}
	return unseenRun
}

// onlyRunTests reports whether all that the commands print comes from test runners.
func onlyRunTests(e *event.Event, commands []shell.Command) bool {
	runsTests := false
	for _, command := range commands {
		if runners.IsTestCommand(e.In(command.Dir).Project(), command) {
			runsTests = true
		} else if !passesInputOn(command) {
			return false
		}
	}
	return runsTests
}

func passesInputOn(command shell.Command) bool {
	isPlainCat := command.Name == "cat" && len(command.Args) == 0
	return command.Input == "" && (command.Name == "tee" || isPlainCat)
}
