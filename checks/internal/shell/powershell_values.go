package shell

import (
	"os"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/powershell"
)

// cmdletArgument is one argument of a PowerShell command: a value, or a list of them such as a,b.
type cmdletArgument struct {
	values []string
	// isParameter is set for an unquoted -Name.
	isParameter bool
}

func (s *scope) arguments(words []powershell.Word) []cmdletArgument {
	var arguments []cmdletArgument
	for _, word := range words {
		values := s.wordValues(word)
		if word.FollowsComma && len(arguments) > 0 {
			last := &arguments[len(arguments)-1]
			last.values = append(last.values, values...)
			continue
		}
		arguments = append(arguments, cmdletArgument{values: values, isParameter: strings.HasPrefix(word.Keyword(), "-")})
	}
	return arguments
}

func flatten(arguments []cmdletArgument) []string {
	var words []string
	for _, argument := range arguments {
		words = append(words, argument.values...)
	}
	return words
}

// wordValues is [scope.wordValue], except that it gives each item of a list such as @('a', 'b').
func (s *scope) wordValues(word powershell.Word) []string {
	if len(word.Parts) == 1 && word.Parts[0].Kind == powershell.Splat {
		return listItems(s.powerShellVariable(word.Parts[0].Text))
	}
	if len(word.Parts) == 1 && word.Parts[0].Kind == powershell.Group {
		call, ok := onlyCall(word.Parts[0].Script)
		if ok && call.Kind == powershell.Expression && isList(call.Words) {
			return flatten(s.arguments(call.Words))
		}
	}
	return []string{s.wordValue(word)}
}

// listItems splits the value of a variable, which has an item on each line.
func listItems(value string) []string {
	const maxItems = 100
	if strings.Count(value, "\n") >= maxItems {
		return []string{Unknown}
	}
	return strings.Split(value, "\n")
}

func isList(words []powershell.Word) bool {
	return !slices.ContainsFunc(words[1:], func(word powershell.Word) bool { return !word.FollowsComma })
}

func onlyCall(script powershell.Script) (powershell.Call, bool) {
	if len(script) != 1 || len(script[0].Calls) != 1 {
		return powershell.Call{}, false
	}
	call := script[0].Calls[0]
	return call, len(call.Words) > 0
}

// wordValue fills in a word's variables, with Unknown for what is known only when it runs.
func (s *scope) wordValue(word powershell.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		switch part.Kind {
		case powershell.Text:
			text.WriteString(part.Text)
		case powershell.Variable:
			text.WriteString(s.powerShellVariable(part.Text))
		case powershell.Group:
			text.WriteString(s.groupValue(part.Script))
		default:
			return Unknown
		}
	}
	return text.String()
}

func (s *scope) powerShellVariable(name string) string {
	switch name {
	case "null":
		return ""
	case "true", "false":
		return name
	case "pwd":
		return s.lookUp("PWD")
	case "home":
		home, _ := os.UserHomeDir()
		return home
	default:
		return s.lookUp(name)
	}
}

func (s *scope) groupValue(script powershell.Script) string {
	if len(script) != 1 {
		return Unknown
	}
	return s.pipelineValue(script[0].Calls)
}

// pipelineValue knows a value, a list of them, and the cmdlets that only make a path.
func (s *scope) pipelineValue(calls []powershell.Call) string {
	if len(calls) != 1 || len(calls[0].Words) == 0 {
		return Unknown
	}
	call := calls[0]
	if call.Kind == powershell.Expression {
		return s.expressionValue(call)
	}
	hasParameters := slices.ContainsFunc(call.Words, func(word powershell.Word) bool {
		return strings.HasPrefix(word.Keyword(), "-")
	})
	if hasParameters {
		return Unknown
	}
	switch cmdletName(call.Words[0].Keyword()) {
	case "get-location":
		return s.lookUp("PWD")
	case "join-path", "resolve-path":
		return strings.Join(flatten(s.arguments(call.Words[1:])), "/")
	default:
		return Unknown
	}
}

// expressionValue returns a value, or the items of a list on a line each. Anything that is computed is Unknown.
func (s *scope) expressionValue(call powershell.Call) string {
	isComputed := func(word powershell.Word) bool {
		return word.IsBare && strings.Trim(word.Keyword(), "0123456789") != ""
	}
	if !isList(call.Words) || slices.ContainsFunc(call.Words, isComputed) {
		return Unknown
	}
	return strings.Join(flatten(s.arguments(call.Words)), "\n")
}

// providerPath reads a path as cmdlets do, which on every system take a backslash for a slash and ~ for the home folder.
func providerPath(path string) string { return hostpath.ExpandHome(strings.ReplaceAll(path, `\`, "/")) }

// dotNetFileCall reads a call such as [IO.File]::WriteAllText($path, $text).
func (s *scope) dotNetFileCall(call powershell.Call) (Command, bool) {
	first := call.Words[0]
	className, method, _ := strings.Cut(first.Keyword(), "::")
	isFileClass := className == "[io.file]" || className == "[system.io.file]"
	if !isFileClass || len(first.Parts) != 2 {
		return Command{}, false
	}
	inner, ok := onlyCall(first.Parts[1].Script)
	if !ok {
		return Command{}, false
	}
	arguments := flatten(s.arguments(inner.Words))
	pathIsComputed := len(inner.Words) > 1 && !inner.Words[1].FollowsComma
	if pathIsComputed {
		return Command{}, false
	}
	path := providerPath(arguments[0])
	text := Unknown
	if strings.HasSuffix(method, "text") && len(arguments) > 1 && isList(inner.Words) {
		text = arguments[1]
	}
	// .NET does not follow Set-Location.
	command := Command{Dir: s.startDir}
	switch method {
	case "writealltext", "writealllines", "writeallbytes":
		return command.printing(text).into([]string{path}, false), true
	case "appendalltext", "appendalllines":
		return command.printing(text).into([]string{path}, true), true
	case "delete":
		return command.as("rm", path), true
	default:
		return Command{}, false
	}
}
