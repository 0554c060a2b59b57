package audit

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
)

// This file finds the checks in a script, a task file or a workflow.

// checkCommand is a command that runs tests, a linter or a type checker.
type checkCommand struct {
	command string
	// tool is the word by which the command is known to check, or "" for any other command.
	tool string
	line int
	// toleratedAt is the line that lets it fail, or 0.
	toleratedAt int
}

// commandInLine matches the value of a script in JSON, or what follows the key of a step, with or without quotes.
var commandInLine = sync.OnceValue(func() *regexp.Regexp {
	const key, quoted = `(?:run|script|cmds?|commands?|uses)\s*[:=]\s*`, `"((?:[^"\\]|\\.)*)"`
	return regexp.MustCompile(`"[\w:.-]+":\s*` + quoted + `|^(?:- )?` + key + quoted + `$|^(?:- )?(?:` + key + `)?((?:[^\s"{]|\{\w).*)`)
})

// tolerance matches what hides a command's failure. A handler that exits with an error, or notes it in a file, does not match.
var tolerance = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*(\|\|\s*(true|:|exit 0|echo\b[^;&>]*)|;\s*(true|exit 0))\s*(#.*)?$|` +
		`\s+(--exit-zero|--issues-exit-code[= ]0|-Dmaven\.test\.failure\.ignore(=true)?)`)
})

func checksAmong(commands []checkCommand) []checkCommand {
	return slices.DeleteFunc(slices.Clone(commands), func(c checkCommand) bool { return c.tool == "" })
}

func commandsIn(file, text string) []checkCommand {
	lines := strings.Split(text, "\n")
	joined := joinContinued(lines)
	toleratedAt := toleratedBlocks(lines)
	addUncheckedLines(toleratedAt, lines, joined)
	var commands []checkCommand
	for i, line := range joined {
		line, isIgnored := cutIgnoreSign(file, line)
		for _, match := range commandInLine().FindAllStringSubmatch(line, -1) {
			written := strings.TrimSpace(strings.Join(match[1:], ""))
			c := checkCommand{command: tolerance().ReplaceAllString(written, ""), line: i + 1, toleratedAt: toleratedAt[i]}
			if isIgnored || c.command != written {
				c.toleratedAt = i + 1
			}
			if isCommand(c.command) {
				c.tool = toolOf(c.command)
				commands = append(commands, c)
			}
		}
	}
	return commands
}

// cutIgnoreSign takes off the dash with which make, just and tox let a command fail. In other files a dash begins an option or an item.
func cutIgnoreSign(file, line string) (command string, isIgnored bool) {
	switch strings.ToLower(path.Base(file)) {
	case "makefile", "gnumakefile", "justfile", ".justfile":
		command = strings.TrimLeft(line, "@- ")
		return command, strings.Contains(line[:len(line)-len(command)], "-")
	case "tox.ini":
		return strings.CutPrefix(line, "- ")
	}
	return line, false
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

func isCommand(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.HasSuffix(first, ":"), strings.HasPrefix(rest, "= "), strings.HasPrefix(first, "#"):
		return false // a key or a comment
	case first != strings.ToLower(first) && !mentionsAny(first, "=", "$", "/"):
		return false // a sentence
	}
	return first != "" && !strings.ContainsAny(first[:1], "-|>")
}

// The tools that check, by what they look at.
const (
	linters      = "lint eslint ruff flake8 pylint clippy vet rubocop"
	typeCheckers = "typecheck tsc mypy pyright phpstan"
	testTools    = "tests tox"
	otherChecks  = "check verify gatehouse"
)

// toolOf returns "" for a command that is no check.
func toolOf(command string) string {
	words := identifiersIn(strings.ToLower(command))
	first, _, _ := strings.Cut(command, " ")
	switch {
	case isOneOf(first, "echo rm cp mv mkdir chmod cat grep kill pkill git gh curl for test"):
		return "" // rm -r test/output
	case slices.Contains(words, "install") && !strings.Contains(command, "&&"):
		return "" // pip install pytest
	}
	for _, word := range words {
		if isOneOf(word, "test tests") && !mayStartTests(command) {
			continue // docker rm test-db
		}
		if isRunnerName(word) || isOneOf(word, linters+" "+typeCheckers+" "+testTools+" "+otherChecks) {
			return word
		}
	}
	return ""
}

// mayStartTests reports whether a command has a runner or a script, and so does more than name something "test".
func mayStartTests(command string) bool {
	return slices.ContainsFunc(strings.Fields(command), func(word string) bool {
		isScript := strings.HasPrefix(word, "./") || isOneOf(path.Ext(word), ".sh .py") || strings.HasPrefix(word, "$(")
		return isScript || isOneOf(word, "run -m") || runners.IsProgram(path.Base(word))
	})
}

// purposeOf is the same for tools that can do each other's work.
func purposeOf(tool string) string {
	for _, tools := range []string{linters, typeCheckers, testTools} {
		if isOneOf(tool, tools) {
			return tools
		}
	}
	if isRunnerName(tool) {
		return testTools
	}
	return tool
}

// addUncheckedLines notes the commands after "set +e" whose status is lost: another follows, and nothing reads it.
func addUncheckedLines(toleratedAt map[int]int, lines, joined []string) {
	depth := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " \t")) }
	setAt, previous := -1, -1
	for i, line := range joined {
		if line == "" || line[0] == '#' {
			continue
		}
		if setAt >= 0 && depth(i) < depth(setAt) {
			setAt, previous = -1, -1
		}
		if previous >= 0 && !mentionsAny(joined[previous]+line, "$?", "PIPESTATUS") {
			toleratedAt[previous] = setAt + 1
		}
		previous = -1
		switch {
		case line == "set +e":
			setAt = i
		case strings.HasPrefix(line, "set -e"):
			setAt = -1
		case setAt >= 0 && !mentionsAny(line, "||", "; then"):
			previous = i
		}
	}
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
	// A step may be let fail so that others still run, and a last one then fails for it.
	judged := judgedSteps(lines)
	isJudged := map[int]bool{}
	for i, at := range toleratedAt {
		id, hasID := strings.CutPrefix(strings.Trim(lines[i], " -\r"), "id: ")
		isJudged[at] = isJudged[at] || (hasID && judged[id])
	}
	maps.DeleteFunc(toleratedAt, func(_, at int) bool { return isJudged[at] })
	return toleratedAt
}

// judgedSteps returns the ids of the steps whose outcome a workflow reads, if it can fail on purpose.
func judgedSteps(lines []string) map[string]bool {
	ids := map[string]bool{}
	text := strings.Join(lines, "\n")
	if !strings.Contains(text, "exit 1") {
		return ids
	}
	for _, afterSteps := range strings.Split(text, "steps.")[1:] {
		id, field, _ := strings.Cut(afterSteps, ".")
		ids[id] = ids[id] || strings.HasPrefix(field, "outcome")
	}
	return ids
}
