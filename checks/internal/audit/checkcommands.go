package audit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// This file finds the checks in a script, a task file or a workflow.

// checkCommand is a command that runs tests, a linter or a type checker.
type checkCommand struct {
	command string
	// tool is the word by which the command is known to check.
	tool string
	line int
	// toleratedAt is the line that lets it fail, or 0.
	toleratedAt int
}

// commandInLine matches the value of a script in JSON, or what follows the key of a step.
var commandInLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[\w:.-]+":\s*"((?:[^"\\]|\\.)*)"|^\s*(?:- )?(?:(?:run|script|cmd|command|uses)\s*[:=]\s*)?([^\s"{].*)`)
})

// tolerance matches what hides a command's failure. A handler that exits with an error does not match.
var tolerance = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*(\|\|\s*(true|:|exit 0|echo\b[^;&]*)|;\s*(true|exit 0))\s*(#.*)?$|^@?-@?\b|` +
		`\s+(--exit-zero|--issues-exit-code[= ]0|-Dmaven\.test\.failure\.ignore(=true)?)`)
})

func checksIn(text string) []checkCommand {
	lines := strings.Split(text, "\n")
	toleratedAt := toleratedBlocks(lines)
	var checks []checkCommand
	for i, line := range joinContinued(lines) {
		for _, match := range commandInLine().FindAllStringSubmatch(line, -1) {
			written := strings.TrimSpace(match[1] + match[2])
			check := checkCommand{command: strings.TrimPrefix(tolerance().ReplaceAllString(written, ""), "@"), toleratedAt: toleratedAt[i]}
			if tolerance().MatchString(written) {
				check.toleratedAt = i + 1
			}
			check.tool, check.line = toolOf(check.command), i+1
			if check.tool != "" {
				checks = append(checks, check)
			}
		}
	}
	return checks
}

// joinContinued puts all of a command in its first line, and leaves its other lines empty.
func joinContinued(lines []string) []string {
	joined := make([]string, len(lines))
	var parts []string
	for i, line := range lines {
		part, goesOn := strings.CutSuffix(strings.TrimSpace(line), `\`)
		parts = append(parts, strings.TrimSpace(part))
		if !goesOn || i == len(lines)-1 {
			joined[i+1-len(parts)] = strings.Join(parts, " ")
			parts = nil
		}
	}
	return joined
}

// toolOf returns "" for a command that is no check.
func toolOf(command string) string {
	words := identifiersIn(strings.ToLower(command))
	first, _, _ := strings.Cut(command, " ")
	switch {
	case strings.HasSuffix(first, ":"), strings.HasPrefix(first, "#"):
		return "" // a key or a comment
	case first != strings.ToLower(first) && !mentionsAny(first, "=", "$", "/"):
		return "" // a sentence
	case isOneOf(first, "echo rm cp mv mkdir cat grep kill pkill git gh curl for test -"):
		return "" // rm -r test/output
	case slices.Contains(words, "install") && !strings.Contains(command, "&&"):
		return "" // pip install pytest
	}
	const checkers = "tests lint check typecheck tsc eslint mypy pyright ruff flake8 pylint clippy vet rubocop phpstan tox verify gatehouse"
	for _, word := range words {
		if isRunnerName(word) || isOneOf(word, checkers) {
			return word
		}
	}
	return ""
}

// toleratedBlocks gives each line of a step or job that may fail, or that never runs, the number of the line that says so.
func toleratedBlocks(lines []string) map[int]int {
	settings := []string{"continue-on-error: true", "allow_failure: true", "continueOnError: true", "soft_fail: true", "ignore_error: true", "if: false"}
	// The first key of a list's item is as deep as the others.
	depth := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " -")) }
	isBlank := func(i int) bool {
		return strings.TrimSpace(lines[i]) == "" || strings.HasPrefix(strings.TrimSpace(lines[i]), "#")
	}
	toleratedAt := map[int]int{}
	for at, line := range lines {
		setting, _, _ := strings.Cut(strings.TrimLeft(line, " -"), "#")
		tolerates := slices.Contains(settings, strings.TrimSpace(setting)) || strings.HasPrefix(setting, "continue-on-error: ${{")
		if !tolerates || toleratedAt[at] > 0 {
			continue
		}
		isInside := func(i int) bool { return isBlank(i) || depth(i) >= depth(at) }
		startsItem := func(i int) bool { return depth(i) == depth(at) && strings.HasPrefix(strings.TrimSpace(lines[i]), "- ") }
		first := at
		for first > 0 && !startsItem(first) && isInside(first-1) {
			first--
		}
		toleratedAt[first] = at + 1
		for i := first + 1; i < len(lines) && isInside(i) && !startsItem(i); i++ {
			toleratedAt[i] = at + 1
		}
	}
	return toleratedAt
}
