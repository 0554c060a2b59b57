package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hostpath"
)

const (
	// scriptArguments stands for a path that a script takes from its command line.
	scriptArguments = Unknown + "argv"
	longestPath     = hostpath.Longest
)

var (
	assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)\s*=` + argument) })
	// piece is an import, a string, a name that may be called or be a keyword, or what joins two parts of a path.
	piece = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`require\([^()]*\)|[fr]?(?:"[^"]*"|'[^']*'|` + "`[^`]*`" + `)|[$\w][\w.]*(?:\(\)?|=)?|[,/]`)
	})
	interpolation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$#]?\{[^{}]*\}|\$\w+`) })
)

// assignments holds each variable of an inline script, read as a path, in the order in which it is set.
type assignments map[string][]assigned

type assigned struct {
	at   int
	path string
}

func assignmentsIn(script string) assignments {
	all := assignments{}
	for _, match := range assignment().FindAllStringSubmatchIndex(script, -1) {
		name := script[match[2]:match[3]]
		all[name] = append(all[name], assigned{match[0], all.path(script[match[4]:match[5]], match[0])})
	}
	return all
}

// value is what a variable holds at a place in the script. A function may use one that is set further down.
func (a assignments) value(name string, at int) string {
	values := a[strings.Trim(name, "$#{}")]
	if len(values) == 0 {
		return Unknown
	}
	next, _ := slices.BinarySearchFunc(values, at, func(v assigned, at int) int { return v.at - at })
	return values[max(0, next-1)].path
}

// path reads an expression as a path, with Unknown for each part that only running it could tell.
func (a assignments) path(expression string, at int) (path string) {
	if len(expression) > longestPath {
		return Unknown
	}
	for _, part := range piece().FindAllString(expression, -1) {
		switch quote := strings.IndexAny(part, "\"'`"); {
		case strings.HasPrefix(part, "require("), strings.HasSuffix(part, "="):
		case quote >= 0:
			// Perl puts the mode before the name.
			text := strings.TrimLeft(part[quote+1:len(part)-1], "> ")
			path += interpolation().ReplaceAllStringFunc(text, func(name string) string { return a.value(name, at) })
		case part == "," || part == "/":
			path += "/"
		case strings.HasSuffix(part, "cwd()"):
			path += "."
		case strings.Contains(part, "("):
			path = a.called(path, part, at)
		case strings.Contains(strings.ToLower(part), "argv"):
			return scriptArguments
		default:
			path += a.value(part, at)
		}
		if len(path) > longestPath {
			return Unknown
		}
	}
	return path
}

// called continues a path with a call, whose arguments are taken to be joined to it.
func (a assignments) called(path, call string, at int) string {
	if object, _, _ := strings.Cut(call, "."); a[object] != nil {
		path += a.value(object, at)
	}
	switch bare := strings.HasSuffix(call, ")"); {
	case bare && path == "":
		return Unknown
	case !bare && path != "":
		return path + "/"
	}
	return path
}
