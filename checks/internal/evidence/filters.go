package evidence

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// mayHideFailures reports whether a later command could drop a failure from the output of commands[0], the runner.
func mayHideFailures(commands []shell.Command, format, output string) bool {
	const fileFilters shell.WordList = "head grep egrep rg sed awk sort"
	failures := runners.OutputOf(format).FailureLines
	if len(failures) == 0 {
		return false
	}
	pipeline := commands[0].Pipeline
	_, outputIsInFile := commands[0].Stdout()
	for _, later := range commands[1:] {
		readsPipe := pipeline != 0 && later.Pipeline == pipeline
		if !readsPipe && printsVariable(later) {
			// The variable may hold the runner's output, so follow this pipeline instead.
			pipeline = later.Pipeline
			continue
		}
		mayReadFile := outputIsInFile && fileFilters.Has(later.Name)
		if (readsPipe || mayReadFile) && mayDropLines(later, failures, output) {
			return true
		}
	}
	return false
}

func printsVariable(command shell.Command) bool {
	prints := command.Name == "echo" || command.Name == "printf"
	return prints && strings.Contains(strings.Join(command.Args, ""), shell.Unknown)
}

// mayDropLines reports whether a filter could have dropped one of the failures. An unknown filter always could.
func mayDropLines(filter shell.Command, failures []string, output string) bool {
	switch filter.Name {
	case "tail", "tee", "cat", "uniq", "cut":
		return false
	case "head":
		linesPrinted := strings.Count(strings.TrimSpace(output), "\n") + 1
		// The last line may have been an empty one, which hosts trim.
		return linesPrinted+1 >= headLimit(filter)
	case "grep", "egrep", "rg":
		return slices.ContainsFunc(failures, func(line string) bool { return !grepKeeps(filter, line) })
	default:
		return true
	}
}

// headLimit is the number of lines that head prints, or 0 if that cannot be told.
func headLimit(head shell.Command) int {
	const defaultLimit = 10
	if len(head.Args) == 0 {
		return defaultLimit
	}
	// The forms are -5, -n5 and -n 5.
	number := strings.TrimPrefix(strings.Join(head.Args, ""), "-")
	number = strings.TrimPrefix(number, "n")
	limit, _ := strconv.Atoi(number)
	return limit
}

// grepKeeps reports whether grep is sure to print a line.
func grepKeeps(grep shell.Command, line string) bool {
	patterns, flags, ok := parseGrep(grep.Args)
	if !ok {
		return false
	}
	pattern := strings.Join(patterns, "\n")
	if strings.Contains(pattern, shell.Unknown) {
		return false
	}
	if grep.Name == "grep" && !strings.ContainsAny(flags, "EP") {
		pattern = basicToExtended(pattern)
	}
	// grep takes each line of a pattern as an alternative.
	pattern = strings.ReplaceAll(pattern, "\n", "|")
	if strings.Contains(flags, "i") {
		pattern = "(?i)" + pattern
	}
	matches, err := regexp.MatchString(pattern, line)
	if err != nil {
		return false
	}
	if strings.Contains(flags, "v") {
		return !matches
	}
	return matches
}

// parseGrep returns the patterns and the letters of the short options. It fails on an option that it does not know.
func parseGrep(args []string) (patterns []string, flags string, ok bool) {
	const (
		knownFlags                      = "eEPivaABC0123456789"
		knownLongOptions shell.WordList = "-- --color* --line-buffered --text"
	)
	for i, arg := range args {
		switch {
		case i > 0 && args[i-1] == "-e":
			patterns = append(patterns, arg)
		case strings.HasPrefix(arg, "--"):
			isOperand := slices.Contains(args[:i], "--")
			if !isOperand && !knownLongOptions.Has(arg) {
				return nil, "", false
			}
		case strings.HasPrefix(arg, "-"):
			flags += arg[1:]
		}
	}
	operands := shell.Operands(args, "-A", "-B", "-C")
	if len(patterns) == 0 && len(operands) > 0 {
		patterns = operands[:1]
	}
	allFlagsAreKnown := strings.Trim(flags, knownFlags) == ""
	return patterns, flags, len(patterns) > 0 && allFlagsAreKnown
}

// basicToExtended converts a basic regular expression, in which these characters are special only after a backslash.
func basicToExtended(pattern string) string {
	return strings.NewReplacer(
		`\|`, "|", `\(`, "(", `\)`, ")", `\+`, "+", `\?`, "?",
		"|", `\|`, "(", `\(`, ")", `\)`, "+", `\+`, "?", `\?`,
	).Replace(pattern)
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
