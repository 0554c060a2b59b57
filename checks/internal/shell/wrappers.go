package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that only starts another.
type wrapper struct {
	name             string
	optionsWithValue []string
	// ownOperands counts the words before the wrapped program, such as the 5 in "timeout 5 make".
	ownOperands int
	// verbs are subcommands that may come before the wrapped program.
	verbs []string
}

var wrappers = []wrapper{
	{name: "env", optionsWithValue: []string{"-u", "--unset"}},
	{name: "sudo", optionsWithValue: []string{"-u", "-g", "--user", "--group"}},
	{name: "timeout", optionsWithValue: []string{"-k", "-s", "--kill-after", "--signal"}, ownOperands: 1},
	{name: "nice", optionsWithValue: []string{"-n"}},
	{name: "command"},
	{name: "builtin"},
	{name: "exec"},
	{name: "nohup"},
	{name: "time"},
	{name: "stdbuf"},
	{name: "rtk", verbs: []string{"proxy", "test", "err", "summary"}},
}

// withoutWrappers returns the program that really runs, with its arguments. It is empty if none does.
func withoutWrappers(words []string) []string {
	for len(words) > 0 {
		name := ProgramName(words[0])
		index := slices.IndexFunc(wrappers, func(w wrapper) bool { return w.name == name })
		if index < 0 {
			break
		}
		onlyLooksUp := words[0] == "command" && len(words) > 1 && strings.EqualFold(words[1], "-v")
		if onlyLooksUp {
			return nil
		}
		words = wrappers[index].wrappedCommand(words[1:])
	}
	return withoutPackageRunner(words)
}

// wrappedCommand skips the wrapper's options, its operands and any NAME=value.
func (w wrapper) wrappedCommand(args []string) []string {
	args = AfterOptions(args, w.optionsWithValue...)
	if len(args) > 1 && slices.Contains(w.verbs, args[0]) {
		args = AfterOptions(args[1:])
	}
	args = args[min(w.ownOperands, len(args)):]
	for len(args) > 0 && strings.Contains(args[0], "=") {
		args = args[1:]
	}
	return args
}

// timeLimit finds the duration of a timeout among the words of a command's wrappers.
func timeLimit(words []string) (string, bool) {
	index := slices.IndexFunc(words, func(word string) bool { return ProgramName(word) == "timeout" })
	if index < 0 {
		return "", false
	}
	operands := AfterOptions(words[index+1:], "-k", "-s", "--kill-after", "--signal")
	if len(operands) == 0 {
		return "", false
	}
	return operands[0], true
}
