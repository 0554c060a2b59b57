package evidence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

const filePrinters shell.WordList = "cat head tail grep egrep rg sed awk sort less bat"

// cuttingFilters returns the later commands that read a test command's output and are not known to pass on all of it.
func (l finishedLine) cuttingFilters(test runners.Invocation) []shell.Command {
	if l.isFromOwnFile {
		return nil
	}
	_, isInFile := test.Stdout()
	var filters []shell.Command
	for _, later := range l.commands[test.Index+1:] {
		readsPipe := test.Pipeline != 0 && later.Pipeline == test.Pipeline
		readsFile := isInFile && filePrinters.Has(later.Name)
		if (readsPipe || readsFile) && !keepsEachLine(later) {
			filters = append(filters, later)
		}
		if _, isRedirected := later.Stdout(); readsPipe && isRedirected {
			isInFile = true
		}
	}
	// Only the last filter's lines can be counted. If it kept them all, so can those of the one before it.
	for len(filters) > 0 && isBelowLimit(filters[len(filters)-1], l.result.Output) {
		filters = filters[:len(filters)-1]
	}
	return filters
}

func keepsEachLine(command shell.Command) bool {
	// echo shares the pipe without reading it, in "(go test; echo done) | tail".
	const harmless shell.WordList = "tee cat uniq echo printf"
	args := strings.Join(command.Args, "")
	shortensLines := command.Name == "cut" && (strings.HasPrefix(args, "-c1-") || strings.HasPrefix(args, "-c-"))
	return harmless.Has(command.Name) || shortensLines
}

// isBelowLimit reports whether a filter is a head or a tail that printed fewer lines than it may.
func isBelowLimit(filter shell.Command, output string) bool {
	// Hosts trim empty lines from the ends of the output.
	const trimmedLines = 4
	linesPrinted := strings.Count(strings.TrimSuffix(output, "\n"), "\n") + 1
	countsLines := filter.Name == "head" || filter.Name == "tail"
	countsFromStart := strings.Contains(strings.Join(filter.Args, ""), "+")
	return countsLines && !countsFromStart && linesPrinted+trimmedLines < headLimit(filter)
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
