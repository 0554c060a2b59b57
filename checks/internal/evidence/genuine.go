package evidence

import (
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"slices"
	"strings"
)

// IsTestCommand reports whether a command runs tests, so that its output is not just the words that it was given.
func IsTestCommand(p *project.Project, command shell.Command) bool {
	tests := findTestCommands(p, []shell.Command{command})
	if len(tests) == 0 {
		return false
	}
	test := tests[0]
	if !test.isGuess {
		return true
	}
	if test.isIndirect {
		return test.task != ""
	}
	hasInlineScript := test.Input != "" || slices.ContainsFunc(test.Args, func(arg string) bool {
		return strings.ContainsAny(arg, "(\"' \t\n")
	})
	return !interpreters.has(test.Name) || !hasInlineScript
}
