// Package shell finds the commands that a command line would run. It parses and
// never executes, so quoted text and here-documents are not commands.
package shell

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// The limits of a command line. Nesting counts shells started inside shells.
const (
	SizeLimit    = 1 << 20
	NestingLimit = 8
)

// Past these limits a variable is Unknown. Every subshell copies the variables, and one made of others can double at every step.
const (
	variablesKept  = 100
	expansionLimit = 8 * SizeLimit
)

// Command is one program with its arguments, after wrappers such as env and sudo.
type Command struct {
	// Name is the program without its folder or .exe.
	Name string
	// Args holds Unknown in place of whatever only running the shell could tell.
	Args []string
	// Dir is where it runs, after any cd before it; empty if that cannot be told.
	Dir string
	// Redirects are the files that its output goes to.
	Redirects []Redirect
	// Input is its here-document or here-string.
	Input string
	// Pipeline is the same for the commands of one pipe, and 0 for a command in none.
	Pipeline int
	// Background is set if the shell does not wait for it.
	Background bool

	// dirEnd is as much of an untold Dir as is known.
	dirEnd string
}

// Redirect is output that goes to a file.
type Redirect struct {
	// Path is absolute; empty if it cannot be told.
	Path string
	// Stdout is set unless only another stream goes there.
	Stdout, Append bool

	word string
}

// Parse lists the commands of a command line that starts in dir, in order.
func Parse(line, dir string) ([]Command, error) {
	if len(line) > SizeLimit {
		return nil, fmt.Errorf("the command is longer than the limit of %d KiB", SizeLimit>>10)
	}
	var r reader
	r.script(line, &scope{dir: dir, variables: map[string]string{}, expanded: new(0)})
	return r.commands, r.err
}

// scope is what a shell remembers from one command to the next.
type scope struct {
	dir, dirEnd string
	variables   map[string]string
	depth       int
	// expanded counts the bytes that variables have stood for in the whole command line.
	expanded *int
}

func (s *scope) subshell() *scope {
	inner := *s
	inner.variables = maps.Clone(s.variables)
	return &inner
}

type reader struct {
	commands []Command
	err      error
	// These describe the statements around the one being read.
	pipeline   int
	background bool
	outer      []Redirect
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
			pipeline, outer := r.pipeline, r.outer
			r.pipeline, r.outer = 0, nil
			r.statements(node.Stmts, s.subshell())
			r.pipeline, r.outer = pipeline, outer
		case *syntax.FuncDecl:
			// Defining a function runs nothing.
		case *syntax.DeclClause:
			r.assign(node.Args, s)
		case *syntax.Stmt:
			r.statement(node, s)
		default:
			return true
		}
		return false
	})
}

func (r *reader) statement(statement *syntax.Stmt, s *scope) {
	defer func(pipeline int, background bool, outer []Redirect) {
		r.pipeline, r.background, r.outer = pipeline, background, outer
	}(r.pipeline, r.background, r.outer)
	r.background = r.background || statement.Background
	for _, redirect := range statement.Redirs {
		r.walk(redirect, s)
	}
	redirects := s.redirects(statement)
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		r.call(call, redirects, s.input(statement), s)
		return
	}
	r.enclose(redirects, s)
	switch command := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		r.assign(command.Assigns, s)
	case *syntax.BinaryCmd:
		if r.pipeline == 0 && (command.Op == syntax.Pipe || command.Op == syntax.PipeAll) {
			r.pipeline = len(r.commands) + 1
		}
		r.walk(command, s)
	default:
		r.walk(command, s)
	}
}

// enclose opens the files of a compound command, to which the commands inside it append.
func (r *reader) enclose(redirects []Redirect, s *scope) {
	if len(redirects) == 0 {
		return
	}
	r.commands = append(r.commands, Command{Dir: s.dir, dirEnd: s.dirEnd, Redirects: redirects})
	r.outer = slices.Clone(redirects)
	for i := range r.outer {
		r.outer[i].Append = true
	}
}

func (r *reader) assign(assignments []*syntax.Assign, s *scope) {
	for _, assignment := range assignments {
		r.walk(assignment, s)
		if assignment.Name == nil || assignment.Naked {
			continue
		}
		value := Unknown
		if assignment.Value != nil && !assignment.Append {
			value = s.expand(assignment.Value)
		}
		if delete(s.variables, assignment.Name.Value); len(s.variables) < variablesKept {
			s.variables[assignment.Name.Value] = value
		}
	}
}

func (r *reader) call(call *syntax.CallExpr, redirects []Redirect, input string, s *scope) {
	for _, assignment := range call.Assigns {
		r.walk(assignment, s)
	}
	var words []string
	for _, word := range call.Args {
		r.walk(word, s)
		words = append(words, s.fields(word)...)
	}
	if words = unwrap(words); len(words) == 0 {
		r.enclose(redirects, s)
		return
	}
	command := Command{
		Name: ProgramName(words[0]), Args: words[1:], Dir: s.dir, dirEnd: s.dirEnd,
		Redirects: redirects, Input: input, Pipeline: r.pipeline, Background: r.background,
	}
	switch command.Name {
	case "cd", "pushd", "popd":
		if s.dir, s.dirEnd = command.newDir(), ""; strings.HasPrefix(s.dir, Unknown) {
			s.dir, s.dirEnd = "", s.dir
		}
	case "eval":
		r.enclose(redirects, s)
		r.script(strings.Join(command.Args, " "), s)
	case "sh", "bash", "zsh", "dash":
		if script, ok := inlineScript(command.Args, input); ok {
			r.enclose(redirects, s)
			r.script(script, s.subshell())
			return
		}
		fallthrough
	default:
		if _, own := command.Stdout(); !own {
			command.Redirects = append(command.Redirects, r.outer...)
		}
		r.commands = append(r.commands, command)
	}
}

func (s *scope) redirects(statement *syntax.Stmt) []Redirect {
	var found []Redirect
	for _, redirect := range statement.Redirs {
		operator := redirect.Op.String()
		if !strings.Contains(operator, ">") {
			continue
		}
		// After >&, a number or a dash is a stream and anything else a file.
		if target := s.expand(redirect.Word); redirect.Op != syntax.DplOut || strings.Trim(target, "0123456789-") != "" {
			found = append(found, Redirect{
				Path:   Command{Dir: s.dir}.Path(target),
				Stdout: redirect.N == nil || redirect.N.Value == "1",
				Append: strings.Contains(operator, ">>") || redirect.Op == syntax.RdrInOut,
				word:   target,
			})
		}
	}
	return found
}

// Stdout returns the file that standard output goes to, if it goes to one.
func (c Command) Stdout() (Redirect, bool) {
	for _, redirect := range slices.Backward(c.Redirects) {
		if redirect.Stdout {
			return redirect, true
		}
	}
	return Redirect{}, false
}

// IsDevice reports whether the output goes to something like /dev/null.
func (r Redirect) IsDevice() bool {
	name := cmp.Or(r.word, r.Path)
	return strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/dev/shm/") && !strings.Contains(name, "..")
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
	return c.place(operands[0])
}

// Path returns the absolute path that an argument names, or "" if that cannot be told.
func (c Command) Path(arg string) string {
	switch arg = hostpath.Native(arg); {
	case strings.Contains(arg, Unknown):
		return ""
	case filepath.IsAbs(arg):
		return filepath.Clean(arg)
	case c.Dir == "":
		return ""
	}
	return filepath.Join(c.Dir, arg)
}
