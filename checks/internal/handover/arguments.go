package handover

import (
	"slices"
	"strconv"
	"strings"
)

// options are the spellings of one or more options, with spaces between them.
type options string

func (o options) names() []string { return strings.Fields(string(o)) }

// arguments are a command's words, read as getopt does.
type arguments struct {
	operands []string
	options  []option
}

// option is one use of an option. A switch that is given no value has the value "true".
type option struct{ name, value string }

// parseArguments reads "--name value", "--name=value", and short options alone or joined, as in "-dB main" and "-dBmain".
func parseArguments(words []string, withValue options) arguments {
	var a arguments
	valueNames := withValue.names()
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if word == "--" {
			a.operands = append(a.operands, words...)
			break
		}
		if word == "-" || !strings.HasPrefix(word, "-") {
			a.operands = append(a.operands, word)
			continue
		}
		name, value, hasValue := a.cutOption(word, valueNames)
		// az writes a switch's value as the next word.
		takesNext := len(words) > 0 && (slices.Contains(valueNames, name) || isTrueOrFalse(words[0]))
		switch {
		case hasValue:
		case takesNext:
			value = words[0]
			words = words[1:]
		default:
			value = "true"
		}
		a.options = append(a.options, option{name, value})
	}
	return a
}

// cutOption returns the last option of a word, and adds the switches that are joined before it.
func (a *arguments) cutOption(word string, valueNames []string) (name, value string, hasValue bool) {
	if strings.HasPrefix(word, "--") {
		return strings.Cut(word, "=")
	}
	for i := 1; ; i++ {
		name = "-" + word[i:i+1]
		rest := word[i+1:]
		if rest == "" || rest[0] == '=' || slices.Contains(valueNames, name) {
			return name, strings.TrimPrefix(rest, "="), rest != ""
		}
		a.options = append(a.options, option{name, "true"})
	}
}

func isTrueOrFalse(word string) bool {
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
}

// values returns every value given to these options, in order.
func (a arguments) values(o options) []string {
	var values []string
	names := o.names()
	for _, given := range a.options {
		if slices.Contains(names, given.name) {
			values = append(values, given.value)
		}
	}
	return values
}

// value returns the last value given to these options, or "".
func (a arguments) value(o options) string {
	values := a.values(o)
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// isOn reports whether any of these switches is on.
func (a arguments) isOn(o options) bool {
	return slices.ContainsFunc(o.names(), func(name string) bool {
		on, _ := strconv.ParseBool(a.value(options(name)))
		return on
	})
}

// isOff reports whether one of these switches is turned off, as in --draft=false, and none is on.
func (a arguments) isOff(o options) bool { return a.value(o) != "" && !a.isOn(o) }

// namedValues reads words of the form "name=value" or "name".
func namedValues(words []string) map[string]string {
	values := map[string]string{}
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		values[name] = value
	}
	return values
}
