package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that only starts another.
type wrapper struct {
	name string
	// valued lists its options that take a value, and operands counts its own operands.
	valued   []string
	operands int
}

var wrappers = []wrapper{
	{name: "env", valued: []string{"-u", "--unset"}},
	{name: "sudo", valued: []string{"-u", "-g", "--user", "--group"}},
	{name: "timeout", valued: []string{"-k", "-s", "--kill-after", "--signal"}, operands: 1},
	{name: "nice", valued: []string{"-n"}},
	{name: "command"},
	{name: "builtin"},
	{name: "exec"},
	{name: "nohup"},
	{name: "time"},
	{name: "stdbuf"},
}

func unwrap(words []string) []string {
	for len(words) > 0 {
		at := slices.IndexFunc(wrappers, func(w wrapper) bool { return w.name == ProgramName(words[0]) })
		if at < 0 {
			break
		}
		if words[0] == "command" && len(words) > 1 && strings.EqualFold(words[1], "-v") {
			return nil
		}
		words = AfterOptions(words[1:], wrappers[at].valued...)
		words = words[min(wrappers[at].operands, len(words)):]
		for len(words) > 0 && strings.Contains(words[0], "=") {
			words = words[1:]
		}
	}
	return words
}

// ProgramName drops a program's folder and .exe.
func ProgramName(word string) string {
	return strings.TrimSuffix(word[strings.LastIndexAny(word, `/\`)+1:], ".exe")
}

// AfterOptions drops the options at the start of args. Those in valued take the next word too.
func AfterOptions(args []string, valued ...string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(valued, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// Operands returns the arguments that are neither options nor the values of those in valued.
func Operands(args []string, valued ...string) []string {
	var operands []string
	for args = AfterOptions(args, valued...); len(args) > 0; args = AfterOptions(args[1:], valued...) {
		operands = append(operands, args[0])
	}
	return operands
}

// Git returns a git command as its subcommand, running where -C says. It reports false for any other program.
func (c Command) Git() (Command, bool) {
	rest := AfterOptions(c.Args, "-C", "-c", "--git-dir", "--work-tree")
	if c.Name != "git" || len(rest) == 0 {
		return Command{}, false
	}
	for i, option := range c.Args[:len(c.Args)-len(rest)] {
		if option == "-C" {
			c.Dir = c.Path(c.Args[i+1])
		}
	}
	return Command{Name: rest[0], Args: rest[1:], Dir: c.Dir}, true
}

// HasOption reports whether any of the options is among the arguments.
func (c Command) HasOption(options ...string) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(options, arg) })
}

// Option returns the value of the first of these options, given as "-o value" or "-o=value".
func (c Command) Option(options ...string) (string, bool) {
	for i, arg := range c.Args {
		switch name, value, joined := strings.Cut(arg, "="); {
		case !slices.Contains(options, name):
		case joined:
			return value, true
		case i+1 < len(c.Args):
			return c.Args[i+1], true
		}
	}
	return "", false
}

// readers change no file, unless their output is redirected.
var readers = []string{
	"cat", "cut", "diff", "du", "echo", "false", "file", "grep", "head", "jq", "less", "ls", "printf", "pwd", "rg",
	"sleep", "stat", "tail", "test", "[", "tr", "tree", "true", "uniq", "wc", "which", "gh", "glab",
}

// MayEdit reports whether the command could be editing files. Moving between
// commits with git is not editing.
func (c Command) MayEdit() bool {
	if slices.ContainsFunc(c.Redirects, func(r Redirect) bool { return !r.IsDevice() }) {
		return true
	}
	if git, ok := c.Git(); ok {
		return slices.Contains([]string{"mv", "rm", "apply"}, git.Name)
	}
	return !slices.Contains(readers, c.Name)
}
