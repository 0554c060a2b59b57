package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/powershell"
)

// walkPowerShell is [walker.walkScript] for PowerShell. It does not follow script files, functions,
// Start-Process, the branches of switch, a loop's variable or parameters in a hash table.
func (w *walker) walkPowerShell(text string, s *scope) {
	if w.tooManyShells(s) {
		return
	}
	// The parser also counts variables, brackets and calls.
	script, err := powershell.Parse(text, 3*maxWords)
	switch {
	case errors.Is(err, powershell.ErrTooLong):
		w.wordCount = maxWords + 1
	case errors.Is(err, powershell.ErrTooDeep):
		w.err = fmt.Errorf("%w of %d nested brackets", ErrPastLimit, powershell.MaxDepth)
	case err != nil:
		w.err = fmt.Errorf("the command is not valid PowerShell: %w", err)
	default:
		s.depth++
		w.walkPipelines(script, s)
		s.depth--
	}
}

func (w *walker) walkPipelines(script powershell.Script, s *scope) {
	saved := w.inherited
	defer func() { w.inherited = saved }()
	// Only the last pipeline, and those that && joins to it, must succeed for the script to succeed.
	firstDecisive := len(script) - 1
	for firstDecisive > 0 && script[firstDecisive].After == "&&" {
		firstDecisive--
	}
	for i, pipeline := range script {
		if w.tooManyWords() {
			return
		}
		isFallback := pipeline.After == "||"
		w.inherited = saved
		w.inherited.IsFallback = saved.IsFallback || isFallback
		w.inherited.Background = saved.Background || pipeline.Background
		decidesExit := i >= firstDecisive && !isFallback && !pipeline.Background
		w.inherited.ExitHidden = saved.ExitHidden || !decidesExit
		if pipeline.Assigns == "" {
			w.walkPipeline(pipeline.Calls, s)
		} else {
			w.walkPowerShellAssignment(pipeline, s)
		}
	}
}

func (w *walker) walkPowerShellAssignment(pipeline powershell.Pipeline, s *scope) {
	w.captureOutput()
	w.walkPipeline(pipeline.Calls, s)
	value := Unknown
	if !pipeline.Amends {
		value = s.pipelineValue(pipeline.Calls)
	}
	s.set(pipeline.Assigns, value)
	if name, ok := strings.CutPrefix(pipeline.Assigns, "env:"); ok {
		s.exported = s.exported.with(strings.ToUpper(name), value)
	}
}

// captureOutput is for commands whose output becomes a value, and so goes to no pipe or file around them.
func (w *walker) captureOutput() {
	w.inherited = Command{
		Background: w.inherited.Background,
		IsFallback: w.inherited.IsFallback,
		ExitHidden: true,
		IsCaptured: true,
	}
}

func (w *walker) walkPipeline(calls []powershell.Call, s *scope) {
	saved := w.inherited
	defer func() { w.inherited = saved }()
	if len(calls) > 1 && saved.Pipeline == 0 {
		// The count of words is never the same twice, unlike that of the commands, some of which are not listed.
		w.inherited.Pipeline = maxWords + w.wordCount + 1
	}
	lastToHideExit := lastToHideExitCode(calls)
	for i, call := range calls {
		w.wordCount += max(1, len(call.Words)+len(call.Redirects))
		if w.tooManyWords() {
			return
		}
		w.inherited.ExitHidden = saved.ExitHidden || i < lastToHideExit
		if i == 1 {
			call = s.withPipedPaths(calls[0], call)
		}
		w.walkPowerShellCall(call, s)
	}
}

// lastToHideExitCode finds the last call that hides the exit codes before it. A cmdlet has no
// exit code of its own, so it hides none, unless it stops the pipe early.
func lastToHideExitCode(calls []powershell.Call) int {
	for i, call := range slices.Backward(calls) {
		if !readsWholePipe(call) {
			return i
		}
	}
	return 0
}

func (w *walker) walkPowerShellCall(call powershell.Call, s *scope) {
	saved := w.inherited
	defer func() { w.inherited = saved }()
	if call.Kind == powershell.Definition || len(call.Words) == 0 {
		return
	}
	redirects := s.powerShellRedirects(call)
	if w.walkBareGroup(call, redirects, s) {
		return
	}
	w.captureOutput()
	w.walkParts(call, powershell.Group, s)
	w.inherited = saved

	switch call.Kind {
	case powershell.Control:
		w.walkControl(call, s)
	case powershell.Expression:
		w.walkExpression(call, redirects, s)
	default:
		w.walkPowerShellCommand(call, redirects, s)
	}
}

// walkBareGroup reads "(a; b)" and "& { a; b }", whose output is that of the commands inside.
func (w *walker) walkBareGroup(call powershell.Call, redirects []Redirect, s *scope) bool {
	if len(call.Words) != 1 || len(call.Words[0].Parts) != 1 {
		return false
	}
	part := call.Words[0].Parts[0]
	isGroup := part.Kind == powershell.Group && call.Kind == powershell.Expression
	isCalledBlock := part.Kind == powershell.Block && call.Kind == powershell.Command
	if !isGroup && !isCalledBlock {
		return false
	}
	// Brackets can turn a failure into a success.
	w.inherited.ExitHidden = true
	w.redirectGroup(redirects, s)
	w.walkPipelines(part.Script, s)
	inner, isSingle := onlyCall(part.Script)
	isPlain := isSingle && inner.Kind != powershell.Control
	if w.inherited.Pipeline != 0 && !isPlain {
		// The next command does not get just the output of the last one inside.
		w.addCommand(w.newCommand([]string{"cat"}, nil, s))
	}
	return true
}

// walkParts reads the groups or the blocks among a call's words.
func (w *walker) walkParts(call powershell.Call, kind powershell.PartKind, s *scope) {
	for _, word := range call.Words {
		for _, part := range word.Parts {
			if part.Kind == kind {
				w.walkPipelines(part.Script, s)
			}
		}
	}
}

func (w *walker) walkControl(call powershell.Call, s *scope) {
	w.inherited.ExitHidden = true
	isLoop := slices.Contains([]string{"foreach", "for", "while", "do"}, call.Words[0].Keyword())
	if isLoop && w.inherited.Pipeline != 0 {
		w.inherited.LoopsInPipe = true
	}
	w.walkParts(call, powershell.Block, s)
}

// walkExpression lists a value that is printed as a command that prints it.
func (w *walker) walkExpression(call powershell.Call, redirects []Redirect, s *scope) {
	if command, ok := s.dotNetFileCall(call); ok {
		w.addCommand(command)
		return
	}
	goesNowhere := w.inherited.IsCaptured && w.inherited.Pipeline == 0 && len(redirects) == 0
	if !goesNowhere {
		command := w.newCommand([]string{"echo"}, redirects, s)
		w.addCommand(command.printing(s.expressionValue(call) + "\n"))
	}
}

// blockRunners run the blocks that they are given.
var blockRunners = []string{"foreach-object", "where-object", "invoke-command", "measure-command", "pwsh", "powershell"}

func (w *walker) walkPowerShellCommand(call powershell.Call, redirects []Redirect, s *scope) {
	arguments := s.arguments(call.Words)
	words := flatten(arguments)
	if len(words) == 0 {
		return
	}
	name := cmdletName(words[0])
	words[0] = strings.ReplaceAll(words[0], `\`, "/")
	if strings.Contains(words[0], "node_modules/.bin/") {
		// On Windows, npm writes a script that starts each program.
		words[0] = strings.TrimSuffix(words[0], ".ps1")
	}
	command := w.newCommand(words, redirects, s)
	// PowerShell finds a program in any letter case.
	command.Name = ProgramName(strings.ToLower(words[0]))
	command, runs := command.withoutLaunchers()
	if !runs {
		return
	}
	command.Name = ProgramName(strings.ToLower(command.Name))
	switch name {
	case "exit", "break", "continue":
	case "invoke-expression":
		w.redirectGroup(redirects, s)
		w.walkPowerShell(strings.Join(Operands(command.Args), " "), s)
	default:
		w.followCommand(command.asPOSIX(name, arguments[1:]), s)
	}
	if slices.Contains(blockRunners, name) {
		w.captureOutput()
		w.walkParts(call, powershell.Block, s)
	}
}

func (s *scope) powerShellRedirects(call powershell.Call) []Redirect {
	var redirects []Redirect
	for _, written := range call.Redirects {
		target := providerPath(s.wordValue(written.Target))
		if target == "" || strings.EqualFold(target, "nul") {
			target = "/dev/null"
		}
		redirects = append(redirects, Redirect{
			Path:   absolutePath(s.dir, target),
			Stdout: written.Stdout,
			Append: written.Append,
			target: target,
		})
	}
	return redirects
}
