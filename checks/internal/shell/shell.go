// Package shell finds the commands that a command line would run. It parses and
// never executes, so quoted text and here-documents are not commands.
package shell

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The limits of a command line. Nesting counts shells started inside shells.
const (
	sizeLimit    = 1 << 20
	nestingLimit = 8
	wordLimit    = 5000
	scriptLimit  = 128 << 10
)

// ErrPastLimit marks a command line that is not read, though the shell may run it.
var ErrPastLimit = errors.New("the command is past the limit")

// Past these limits a variable is Unknown. Every subshell copies the variables, and one made of others can double at every step.
const (
	variablesKept  = 100
	expansionLimit = 8 * sizeLimit
)

// Parse lists the commands of a command line that starts in dir, in order.
func Parse(line, dir string) ([]Command, error) {
	if len(line) > sizeLimit {
		return nil, fmt.Errorf("%w of %d KiB", ErrPastLimit, sizeLimit>>10)
	}
	var r reader
	r.script(line, &scope{dir: dir, variables: map[string]string{}, expanded: new(0)})
	if errors.Is(r.err, ErrPastLimit) {
		return nil, r.err
	}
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
	words    int
	// These describe the statements around the one being read.
	pipeline   int
	background bool
	outer      []Redirect
}

// spend counts words, and reports whether reading may go on.
func (r *reader) spend(words int) bool {
	if r.words += words; r.words > wordLimit {
		r.err = fmt.Errorf("%w of %d words", ErrPastLimit, wordLimit)
	}
	return r.words <= wordLimit
}

func (r *reader) script(text string, s *scope) {
	if s.depth > nestingLimit {
		r.err = fmt.Errorf("%w of %d nested shells", ErrPastLimit, nestingLimit)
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
		if !r.spend(0) {
			return
		}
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
			if r.spend(1 + len(node.Redirs)) {
				r.statement(node, s)
			}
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
		fields := s.fields(word)
		if words = append(words, fields...); !r.spend(len(fields)) {
			return
		}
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
		if script, _ := command.inlineProgram(); len(script) > scriptLimit {
			r.err = fmt.Errorf("%w of %d KiB for an inline script", ErrPastLimit, scriptLimit>>10)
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

// inlineScript returns what a shell is given with -c or on standard input.
func inlineScript(args []string, input string) (string, bool) {
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.HasSuffix(arg, "c") && i+1 < len(args) {
			return args[i+1], true
		}
	}
	return input, input != "" && len(Operands(args)) == 0
}
