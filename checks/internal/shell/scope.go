package shell

import (
	"maps"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Past these limits the value of a variable is Unknown.
const (
	// maxVariables is small, because every subshell copies the variables.
	maxVariables = 100
	// maxExpandedBytes stops a variable that doubles at every step, as in "a=$a$a".
	maxExpandedBytes = 8 * maxLineBytes
)

// scope is what a shell remembers from one command to the next.
type scope struct {
	// dir and partialDir are the current folder, as in [Command].
	dir        string
	partialDir string
	// startDir is the folder in which the shell's process started.
	startDir  string
	variables map[string]string
	// exported are the variables that its commands get.
	exported Variables
	// depth counts the scripts around this one, such as those of "bash -c" and eval.
	depth int
	// expandedBytes is the size of all values that have replaced variables. All scopes of a line share it.
	expandedBytes *int
}

func newScope(dir string) *scope {
	return &scope{dir: dir, startDir: dir, variables: map[string]string{}, expandedBytes: new(0)}
}

// subshell returns a copy whose changes do not reach s.
func (s *scope) subshell() *scope {
	inner := *s
	inner.variables = maps.Clone(s.variables)
	return &inner
}

// splitDir takes a folder that is absolute, empty, or begins with Unknown, and returns it as [Command] holds it.
func splitDir(folder string) (dir, partialDir string) {
	if strings.HasPrefix(folder, Unknown) {
		return "", folder
	}
	return folder, ""
}

// shellOf returns the scope of a shell that a command starts.
func (s *scope) shellOf(command Command) *scope {
	inner := s.subshell()
	inner.dir = command.Dir
	inner.partialDir = command.partialDir
	inner.exported = command.Variables
	return inner
}

func (s *scope) assign(assignment *syntax.Assign) {
	// A "naked" assignment has no equals sign, as in "export name".
	if assignment.Name != nil && !assignment.Naked {
		s.set(assignment.Name.Value, s.assignedValue(assignment))
	}
}

func (s *scope) assignedValue(assignment *syntax.Assign) string {
	switch {
	case assignment.Append || assignment.Array != nil:
		return Unknown
	case assignment.Value == nil:
		return ""
	default:
		return s.expand(assignment.Value)
	}
}

func (s *scope) set(name, value string) {
	_, exists := s.variables[name]
	if exists || len(s.variables) < maxVariables {
		s.variables[name] = value
	}
	if _, isExported := s.exported[name]; isExported {
		s.exported = s.exported.with(name, value)
	}
}

// valueOf returns the text that replaces $name or ${name}.
func (s *scope) valueOf(use *syntax.ParamExp) string {
	if use.Param == nil || hasOperator(use) {
		return Unknown
	}
	return s.lookUp(use.Param.Value)
}

func (s *scope) lookUp(name string) string {
	value, known := s.variables[name]
	if !known && name == "PWD" {
		value = s.dir
		known = s.dir != ""
	}
	*s.expandedBytes += len(value)
	if !known || *s.expandedBytes > maxExpandedBytes {
		return Unknown
	}
	return value
}

// hasOperator reports whether the value is changed on the way.
func hasOperator(use *syntax.ParamExp) bool {
	isRewritten := use.Exp != nil || use.Repl != nil // ${a:-b}, ${a/b/c}
	isPart := use.Slice != nil || use.Index != nil   // ${a:1}, ${a[1]}
	isAboutValue := use.Length || use.Excl           // ${#a}, ${!a}
	return isRewritten || isPart || isAboutValue
}
