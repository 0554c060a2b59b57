package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// pathFromArguments stands for a path that a script takes from its command line.
const pathFromArguments = Unknown + "argv"

// The tokens of an expression that matter for a path. All else, such as "+", is skipped.
const (
	importToken = `require\([^()]*\)`
	stringToken = `[fr]?(?:"[^"]*"|'[^']*'|` + "`[^`]*`" + `)`
	// nameToken includes a "(" or "()" that makes it a call, or a "=" that makes it a keyword argument.
	nameToken      = `[$\w][\w.]*(?:\(\)?|=)?`
	separatorToken = `[,/]`
)

var (
	assignmentPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\w+)\s*=` + argument)
	})
	tokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(importToken + `|` + stringToken + `|` + nameToken + `|` + separatorToken)
	})
	// interpolationPattern matches a variable inside a string: {a}, ${a}, #{a} or $a.
	interpolationPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[$#]?\{[^{}]*\}|\$\w+`)
	})
)

// scriptVariables holds the assignments to each variable of an inline script, in order.
type scriptVariables map[string][]scriptAssignment

type scriptAssignment struct {
	// offset is where it is in the script.
	offset int
	// path is the value, read as a path.
	path string
}

func findScriptVariables(script string) scriptVariables {
	variables := scriptVariables{}
	for _, match := range assignmentPattern().FindAllStringSubmatchIndex(script, -1) {
		offset := match[0]
		name := script[match[2]:match[3]]
		expression := script[match[4]:match[5]]
		assignment := scriptAssignment{offset: offset, path: variables.evaluatePath(expression, offset)}
		variables[name] = append(variables[name], assignment)
	}
	return variables
}

// valueAt returns the last value that a variable was given before offset. If there is
// none, it returns the first one after it: a function may use a variable that is set further down.
func (v scriptVariables) valueAt(name string, offset int) string {
	assignments := v[strings.Trim(name, "$#{}")]
	if len(assignments) == 0 {
		return Unknown
	}
	next, _ := slices.BinarySearchFunc(assignments, offset, func(a scriptAssignment, offset int) int {
		return a.offset - offset
	})
	return assignments[max(0, next-1)].path
}

// evaluatePath reads the expression at offset as a path, with Unknown for each part that is known only
// when the script runs. It is a guess: join("a", "b"), Path("a") / "b" and "a/" + "b" all give a/b.
func (v scriptVariables) evaluatePath(expression string, offset int) string {
	if len(expression) > maxPathBytes {
		return Unknown
	}
	path := ""
	for _, token := range tokenPattern().FindAllString(expression, -1) {
		isImport := strings.HasPrefix(token, "require(")
		isKeyword := strings.HasSuffix(token, "=")
		if isImport || isKeyword {
			continue
		}
		switch {
		case strings.ContainsAny(token, quotes):
			path += v.evaluateString(token, offset)
		case token == "," || token == "/":
			path += "/"
		case strings.HasSuffix(token, "cwd()"):
			path += "."
		case strings.Contains(token, "("):
			path = v.appendCall(path, token, offset)
		case strings.Contains(strings.ToLower(token), "argv"):
			return pathFromArguments
		default:
			path += v.valueAt(token, offset)
		}
		if len(path) > maxPathBytes {
			return Unknown
		}
	}
	return path
}

const quotes = "\"'`"

// evaluateString removes the quotes of a string and fills in its variables.
func (v scriptVariables) evaluateString(token string, offset int) string {
	openingQuote := strings.IndexAny(token, quotes)
	text := token[openingQuote+1 : len(token)-1]
	// Perl puts the mode before the name, as in ">file".
	text = strings.TrimLeft(text, "> ")
	return interpolationPattern().ReplaceAllStringFunc(text, func(name string) string {
		return v.valueAt(name, offset)
	})
}

// appendCall continues a path with a call such as "folder.joinpath(". The call's
// arguments are the next tokens, and are taken to be further parts of the path.
func (v scriptVariables) appendCall(path, call string, offset int) string {
	object, _, _ := strings.Cut(call, ".")
	if _, isVariable := v[object]; isVariable {
		path += v.valueAt(object, offset)
	}
	hasArguments := !strings.HasSuffix(call, ")")
	switch {
	case !hasArguments && path == "":
		return Unknown
	case hasArguments && path != "":
		return path + "/"
	default:
		return path
	}
}
