package shell

import (
	"slices"
	"strings"
	"unicode"
)

// AfterOptions drops the options at the start of args. An option in withValue takes the next word with it.
func AfterOptions(args []string, withValue ...string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(withValue, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// Operands returns the arguments that are neither options nor the values of the options in withValue.
func Operands(args []string, withValue ...string) []string {
	var operands []string
	rest := AfterOptions(args, withValue...)
	for len(rest) > 0 {
		operands = append(operands, rest[0])
		rest = AfterOptions(rest[1:], withValue...)
	}
	return operands
}

// HasOption reports whether any of the options is among the arguments.
func (c Command) HasOption(options ...string) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(options, arg) })
}

// Option returns the value of the first of these options, given as "-o value" or "-o=value".
func (c Command) Option(options ...string) (string, bool) {
	for i, arg := range c.Args {
		name, value, hasEquals := strings.Cut(arg, "=")
		if !slices.Contains(options, name) {
			continue
		}
		if hasEquals {
			return value, true
		}
		if i+1 < len(c.Args) {
			return c.Args[i+1], true
		}
	}
	return "", false
}

// HasFlag reports whether an option without a value is given: by its long name, or by its letter alone or among others, as in -fdx.
func (c Command) HasFlag(letter rune, long string) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		letters, isOption := strings.CutPrefix(arg, "-")
		areLetters := isOption && !strings.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
		return arg == long || (areLetters && strings.ContainsRune(letters, letter))
	})
}

// OptionValues lists the values of all of these options before any "--". Commas separate values too.
func (c Command) OptionValues(options ...string) []string {
	var values []string
	for i, arg := range c.Args {
		if arg == "--" {
			break
		}
		name, _, _ := strings.Cut(arg, "=")
		if !slices.Contains(options, name) {
			continue
		}
		value, _ := Command{Args: c.Args[i:]}.Option(name)
		if value != "" && !strings.HasPrefix(value, "-") {
			values = append(values, strings.Split(value, ",")...)
		}
	}
	return values
}
