package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// walker visits a syntax tree in the order in which the shell would run it, and collects the commands.
type walker struct {
	commands  []Command
	err       error
	wordCount int
	// inherited has what a command gets from the statements that enclose it.
	inherited Command
}

func (w *walker) tooManyWords() bool { return w.wordCount > maxWords }

// tooManyShells also sets the error.
func (w *walker) tooManyShells(s *scope) bool {
	if s.depth > maxNestedShells {
		w.err = fmt.Errorf("%w of %d nested shells", ErrPastLimit, maxNestedShells)
	}
	return s.depth > maxNestedShells
}

func (w *walker) walkScript(text string, s *scope) {
	if w.tooManyShells(s) {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		w.err = fmt.Errorf("the command is not valid shell syntax: %w", err)
		return
	}
	s.depth++
	w.walkStatements(file.Stmts, s)
	s.depth--
}

func (w *walker) walkStatements(statements []*syntax.Stmt, s *scope) {
	wasHidden := w.inherited.ExitHidden
	defer func() { w.inherited.ExitHidden = wasHidden }()
	for i, statement := range statements {
		if w.tooManyWords() {
			return
		}
		w.inherited.ExitHidden = wasHidden || i < len(statements)-1
		w.walkStatement(statement, s)
	}
}

// walk finds the statements anywhere below a node.
func (w *walker) walk(root syntax.Node, s *scope) {
	// Returning true makes syntax.Walk visit the node's children.
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			w.walkStatement(node, s)
		case *syntax.Subshell:
			w.walkStatements(node.Stmts, s.subshell())
		case *syntax.Block:
			w.walkStatements(node.Stmts, s)
		case *syntax.BinaryCmd:
			w.walkBinary(node, s)
		case *syntax.CmdSubst:
			w.walkSubstitution(node, s)
		case *syntax.DeclClause:
			w.walkAssignments(node.Args, s)
			if node.Variant.Value == "export" {
				s.export(node.Args)
			}
		case *syntax.FuncDecl:
			return false // Defining a function runs nothing.
		default:
			return true
		}
		return false
	})
}

// mostNeeded keeps a long chain of && cheap.
const mostNeeded = 16

// walkBinary reads the two sides of &&, || or a pipe.
func (w *walker) walkBinary(binary *syntax.BinaryCmd, s *scope) {
	saved := w.inherited
	first := len(w.commands)
	w.inherited.ExitHidden = binary.Op != syntax.AndStmt
	w.walkStatement(binary.X, s)
	w.inherited = saved
	for i := first; i < len(w.commands); i++ {
		if !w.commands[i].ExitHidden && len(w.inherited.Needs) < mostNeeded {
			w.inherited.Needs = append(slices.Clip(w.inherited.Needs), i)
		}
		w.commands[i].ExitHidden = w.commands[i].ExitHidden || saved.ExitHidden
	}
	if binary.Op == syntax.OrStmt {
		w.inherited.ExitHidden = true
		w.inherited.IsFallback = true
	}
	w.walkStatement(binary.Y, s)
	w.inherited = saved
}

// hidesExitCodes reports whether a statement can succeed when a command in it fails.
func hidesExitCodes(statement *syntax.Stmt) bool {
	switch statement.Cmd.(type) {
	case *syntax.CallExpr, *syntax.BinaryCmd, *syntax.Block, *syntax.Subshell, *syntax.TimeClause:
		return statement.Negated || statement.Background
	default:
		return true
	}
}

// walkSubstitution reads $(...). Its output becomes a word, so it goes to no pipe or file around it.
func (w *walker) walkSubstitution(substitution *syntax.CmdSubst, s *scope) {
	saved := w.inherited
	w.captureOutput()
	w.walkStatements(substitution.Stmts, s.subshell())
	w.inherited = saved
}

func (w *walker) walkStatement(statement *syntax.Stmt, s *scope) {
	w.wordCount += 1 + len(statement.Redirs)
	if w.tooManyWords() {
		return
	}
	saved := w.inherited
	defer func() { w.inherited = saved }()

	if hidesExitCodes(statement) {
		w.inherited.ExitHidden = true
	}
	if statement.Background {
		w.inherited.Background = true
	}
	for _, redirect := range statement.Redirs {
		w.walk(redirect, s)
	}
	redirects := s.outputRedirects(statement)

	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if isCall && len(call.Args) > 0 {
		w.walkCall(call, redirects, s.hereDocument(statement), s)
		return
	}
	w.redirectGroup(redirects, s)
	if isCall {
		w.walkAssignments(call.Assigns, s)
		return
	}
	if w.inherited.Pipeline == 0 && isPipe(statement.Cmd) {
		w.inherited.Pipeline = len(w.commands) + 1
	}
	if w.inherited.Pipeline != 0 && isLoop(statement.Cmd) {
		w.inherited.LoopsInPipe = true
	}
	if statement.Cmd != nil {
		w.walk(statement.Cmd, s)
	}
}

func isLoop(command syntax.Command) bool {
	switch command.(type) {
	case *syntax.ForClause, *syntax.WhileClause:
		return true
	default:
		return false
	}
}

func isPipe(command syntax.Command) bool {
	binary, ok := command.(*syntax.BinaryCmd)
	return ok && (binary.Op == syntax.Pipe || binary.Op == syntax.PipeAll)
}

// redirectGroup handles redirects that belong to no single program, as in "{ a; b; } > file".
// A command with no name opens the files, and the commands inside the group append to them.
func (w *walker) redirectGroup(redirects []Redirect, s *scope) {
	if len(redirects) == 0 {
		return
	}
	w.commands = append(w.commands, Command{Dir: s.dir, partialDir: s.partialDir, Redirects: redirects})
	appending := slices.Clone(redirects)
	for i := range appending {
		appending[i].Append = true
	}
	w.inherited.Redirects = appending
}

func (w *walker) walkAssignments(assignments []*syntax.Assign, s *scope) {
	for _, assignment := range assignments {
		w.walk(assignment, s)
		s.assign(assignment)
	}
}

// walkCall reads a program with its arguments. input is its here-document.
func (w *walker) walkCall(call *syntax.CallExpr, redirects []Redirect, input string, s *scope) {
	for _, assignment := range call.Assigns {
		w.walk(assignment, s)
	}
	var words []string
	for _, word := range call.Args {
		w.walk(word, s)
		fields := s.expandToFields(word)
		w.wordCount += len(fields)
		if w.tooManyWords() {
			return
		}
		words = append(words, fields...)
	}
	if len(words) == 0 {
		w.redirectGroup(redirects, s)
		return
	}
	command := w.newCommand(words, redirects, s)
	command.Input = input
	command.Variables = s.variablesOf(call)
	command, runs := command.withoutLaunchers()
	if !runs {
		w.redirectGroup(redirects, s)
		return
	}
	w.followCommand(command, s)
}

func (w *walker) newCommand(words []string, redirects []Redirect, s *scope) Command {
	command := w.inherited.as(ProgramName(words[0]), words[1:]...)
	command.LocalPath = localPath(words[0])
	command.Dir = s.dir
	command.partialDir = s.partialDir
	command.Redirects = redirects
	command.Variables = s.exported
	return command
}

// followCommand acts on a command that changes the folder or runs more shell code. It lists any other.
func (w *walker) followCommand(command Command, s *scope) {
	// The commands of an inner shell have its launchers too.
	w.inherited.Launchers = command.Launchers
	switch command.Name {
	case "cd", "pushd", "popd":
		s.dir, s.partialDir = splitDir(command.targetDir())
		return
	case "unset":
		s.exported = s.exported.without(command.Args)
	case "eval":
		w.redirectGroup(command.Redirects, s)
		w.walkScript(strings.Join(command.Args, " "), s)
		return
	case "sh", "bash", "zsh", "dash":
		if script, ok := command.shellScript(); ok {
			w.redirectGroup(command.Redirects, s)
			w.walkScript(script, s.shellOf(command))
			return
		}
	case "pwsh", "powershell", "cmd":
		if script, ok := command.windowsScript(); ok {
			w.redirectGroup(command.Redirects, s)
			inner := s.shellOf(command)
			inner.startDir = inner.dir
			// Only environment variables reach it, under other names.
			clear(inner.variables)
			w.walkPowerShell(script, inner)
			return
		}
	}
	w.addCommand(command)
}

func (w *walker) addCommand(command Command) {
	if _, hasOwnFile := command.Stdout(); !hasOwnFile {
		command.Redirects = append(command.Redirects, w.inherited.Redirects...)
	}
	script, _ := command.inlineScript()
	if len(script) > maxInlineScriptBytes {
		w.err = fmt.Errorf("%w of %d KiB for an inline script", ErrPastLimit, maxInlineScriptBytes>>10)
	}
	if len(command.Launchers) > maxLaunchers {
		w.err = fmt.Errorf("%w of %d launchers", ErrPastLimit, maxLaunchers)
	}
	w.commands = append(w.commands, command)
}
