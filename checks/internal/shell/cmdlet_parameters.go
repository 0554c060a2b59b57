package shell

import (
	"cmp"
	"slices"
	"strings"
)

// signature lists a cmdlet's parameters in lower case, with spaces between them.
type signature struct {
	// positional parameters take a value, and their names may be left out.
	positional string
	named      string
	switches   string
}

const (
	commonNamed    = " erroraction errorvariable warningaction informationaction progressaction outvariable ea wa"
	commonSwitches = " verbose debug whatif confirm wi"
)

// parameterAliases gives the usual name for each other name of a parameter.
var parameterAliases = map[string]string{
	"literalpath": "path", "filepath": "path", "lp": "path", "pspath": "path", "type": "itemtype",
	"ea": "erroraction", "wa": "warningaction", "wi": "whatif", "head": "totalcount",
}

// parameters holds the values of a call's parameters by their full names. A switch that is on has no values.
type parameters map[string][]string

func (p parameters) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, isGiven := p[name]
		return isGiven
	})
}

func (p parameters) one(name string) string { return strings.Join(p[name], " ") }

// paths leaves out what is on a drive that holds no files, such as Env:NAME.
func (p parameters) paths(name string) []string {
	var paths []string
	// A variable that holds a list has an item on each line.
	for value := range strings.SplitSeq(strings.Join(p[name], "\n"), "\n") {
		drive, _, hasDrive := strings.Cut(strings.ToLower(value), ":")
		holdsNoFiles := hasDrive && slices.Contains([]string{"env", "variable", "alias", "function", "hkcu", "hklm"}, drive)
		if holdsNoFiles || value == "" {
			continue
		}
		path := providerPath(value)
		if strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		paths = append(paths, path)
	}
	return paths
}

// bind gives each argument to its parameter. It reports false if PowerShell would not know to which.
func (s signature) bind(arguments []cmdletArgument) (parameters, bool) {
	bound := parameters{}
	var unnamed [][]string
	for len(arguments) > 0 {
		argument := arguments[0]
		arguments = arguments[1:]
		if !argument.isParameter {
			unnamed = append(unnamed, argument.values)
			continue
		}
		written, attached, _ := strings.Cut(argument.values[0][1:], ":")
		name, isKnown := s.fullName(strings.ToLower(written))
		isSwitch := slices.Contains(strings.Fields(s.switches+commonSwitches), name)
		switch {
		case !isKnown:
			return nil, false
		case isSwitch && attached == "false":
		case isSwitch:
			bound[name] = nil
		case attached != "":
			bound[name] = append([]string{attached}, argument.values[1:]...)
		case len(arguments) > 0:
			bound[name] = arguments[0].values
			arguments = arguments[1:]
		default:
			return nil, false
		}
	}
	for name := range strings.FieldsSeq(s.positional) {
		if !bound.has(name) && len(unnamed) > 0 {
			bound[name] = unnamed[0]
			unnamed = unnamed[1:]
		}
	}
	return bound, len(unnamed) == 0
}

// fullName finds the parameter whose name is written, or is the only one to begin with it.
func (s signature) fullName(written string) (string, bool) {
	own := s.positional + " " + s.named + " " + s.switches
	// A cmdlet's own parameters come before the common ones.
	for _, list := range []string{own, commonNamed + commonSwitches} {
		var matches []string
		for name := range strings.FieldsSeq(list) {
			usualName := cmp.Or(parameterAliases[name], name)
			if name == written {
				return usualName, true
			}
			if strings.HasPrefix(name, written) && !slices.Contains(matches, usualName) {
				matches = append(matches, usualName)
			}
		}
		if len(matches) > 0 {
			return matches[0], len(matches) == 1
		}
	}
	return "", false
}
