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

// changeDir moves to dir, which is absolute, empty, or begins with Unknown.
func (s *scope) changeDir(dir string) {
	if strings.HasPrefix(dir, Unknown) {
		s.dir = ""
		s.partialDir = dir
		return
	}
	s.dir = dir
	s.partialDir = ""
}

func (s *scope) assign(assignment *syntax.Assign) {
	// A "naked" assignment has no equals sign, as in "export name".
	if assignment.Name == nil || assignment.Naked {
		return
	}
	value := Unknown
	if assignment.Value != nil && !assignment.Append {
		value = s.expand(assignment.Value)
	}
	s.set(assignment.Name.Value, value)
}

func (s *scope) set(name, value string) {
	_, exists := s.variables[name]
	if exists || len(s.variables) < maxVariables {
		s.variables[name] = value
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

// hasOperator reports whether the value is changed on the way, as in ${a:-b}, ${a/b/c} or ${#a}.
func hasOperator(use *syntax.ParamExp) bool {
	return use.Exp != nil || use.Repl != nil || use.Slice != nil || use.Index != nil || use.Length || use.Excl
}
