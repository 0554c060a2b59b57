// Package shell finds the commands that a command line would run. It parses and
// never executes, so quoted text and here-documents are not commands.
package shell

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The limits of a command line. Nesting counts shells started inside shells.
const (
	SizeLimit    = 1 << 20
	NestingLimit = 8
)

// Command is one program with its arguments, after wrappers such as env and sudo.
type Command struct {
	// Name is the program without its folder or .exe.
	Name string
	// Args holds Unknown in place of whatever only running the shell could tell.
	Args []string
	// Dir is where it runs, after any cd before it; empty if that cannot be told.
	Dir string
	// Redirected is set if output goes to a file.
	Redirected bool
}

// Parse lists the commands of a command line that starts in dir, in order.
func Parse(line, dir string) ([]Command, error) {
	if len(line) > SizeLimit {
		return nil, fmt.Errorf("the command is longer than the limit of %d KiB", SizeLimit>>10)
	}
	var r reader
	r.script(line, &scope{dir: dir, variables: map[string]string{}})
	return r.commands, r.err
}

// scope is what a shell remembers from one command to the next.
type scope struct {
	dir       string
	variables map[string]string
	depth     int
}

func (s *scope) subshell() *scope {
	return &scope{dir: s.dir, variables: maps.Clone(s.variables), depth: s.depth}
}

type reader struct {
	commands []Command
	err      error
}

func (r *reader) script(text string, s *scope) {
	if s.depth > NestingLimit {
		r.err = fmt.Errorf("the command nests shells deeper than the limit of %d", NestingLimit)
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		r.err = fmt.Errorf("the command is not valid shell syntax: %w", err)
		return
	}
	s.depth++
	r.statements(file.Stmts, s)
	s.depth--
}

func (r *reader) statements(statements []*syntax.Stmt, s *scope) {
	for _, statement := range statements {
		r.walk(statement, s)
	}
}

func (r *reader) walk(root syntax.Node, s *scope) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell:
			r.statements(node.Stmts, s.subshell())
		case *syntax.CmdSubst:
			r.statements(node.Stmts, s.subshell())
		case *syntax.FuncDecl:
			// Defining a function runs nothing.
		case *syntax.DeclClause:
			r.assign(node.Args, s)
		case *syntax.Stmt:
			call, ok := node.Cmd.(*syntax.CallExpr)
			if ok {
				r.call(node, call, s)
			} else if redirectsToFile(node) {
				r.commands = append(r.commands, Command{Dir: s.dir, Redirected: true})
			}
			return !ok
		default:
			return true
		}
		return false
	})
}

func (r *reader) assign(assignments []*syntax.Assign, s *scope) {
	for _, assignment := range assignments {
		r.walk(assignment, s)
		if assignment.Name != nil && !assignment.Naked {
			s.variables[assignment.Name.Value] = Unknown
			if assignment.Value != nil && !assignment.Append {
				s.variables[assignment.Name.Value] = s.expand(assignment.Value)
			}
		}
	}
}

func (r *reader) call(statement *syntax.Stmt, call *syntax.CallExpr, s *scope) {
	if len(call.Args) == 0 {
		r.assign(call.Assigns, s)
		return
	}
	for _, assignment := range call.Assigns {
		r.walk(assignment, s)
	}
	for _, redirect := range statement.Redirs {
		r.walk(redirect, s)
	}
	var words []string
	for _, word := range call.Args {
		r.walk(word, s)
		words = append(words, s.fields(word)...)
	}
	if words = unwrap(words); len(words) == 0 {
		return
	}
	command := Command{Name: programName(words[0]), Args: words[1:], Dir: s.dir, Redirected: redirectsToFile(statement)}
	switch command.Name {
	case "cd", "pushd", "popd":
		s.dir = command.newDir()
	case "eval":
		r.script(strings.Join(command.Args, " "), s)
	case "sh", "bash", "zsh", "dash":
		if script, ok := inlineScript(command.Args, s.input(statement)); ok {
			r.script(script, s.subshell())
			return
		}
		fallthrough
	default:
		r.commands = append(r.commands, command)
	}
}

func redirectsToFile(statement *syntax.Stmt) bool {
	return slices.ContainsFunc(statement.Redirs, func(redirect *syntax.Redirect) bool {
		return strings.Contains(redirect.Op.String(), ">") && redirect.Op != syntax.DplOut && redirect.Word.Lit() != "/dev/null"
	})
}

// inlineScript returns what a shell is given with -c or on standard input.
func inlineScript(args []string, input string) (string, bool) {
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.HasSuffix(arg, "c") && i+1 < len(args) {
			return args[i+1], true
		}
	}
	return input, input != "" && len(Operands(args)) == 0
}

func (c Command) newDir() string {
	operands := Operands(c.Args)
	switch {
	case c.Name == "popd" || slices.Contains(c.Args, "-"):
		return ""
	case len(operands) == 0:
		home, _ := os.UserHomeDir()
		return home
	}
	return c.Path(operands[0])
}

// Path returns the absolute path that an argument names, or "" if that cannot be told.
func (c Command) Path(arg string) string {
	switch {
	case strings.Contains(arg, Unknown):
		return ""
	case filepath.IsAbs(arg):
		return filepath.Clean(arg)
	case c.Dir == "":
		return ""
	}
	return filepath.Join(c.Dir, arg)
}
