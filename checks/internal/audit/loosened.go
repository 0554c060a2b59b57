package audit

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// MayLoosenChecks reports whether a file of this name can say which checks must pass.
func MayLoosenChecks(file string) bool {
	name := strings.ToLower(path.Base(file))
	isOfCI := mentionsAny("/"+file, "/.github/", "/.circleci/", "/.buildkite/") || mentionsAny(name, "gitlab-ci", "pipelines", "taskfile", "lefthook", "codecov")
	switch {
	case MayExcludeTests(file), file == project.ConfigFile, path.Ext(name) == ".sh", path.Base(path.Dir(file)) == ".husky":
		return true
	case isOneOf(path.Ext(name), ".yml .yaml"):
		return isOfCI
	}
	return isOneOf(name, ".coveragerc .nycrc .nycrc.json .c8rc.json .simplecov")
}

// LoosenedChecks finds the checks that had to pass, and now may fail or ask for less.
func LoosenedChecks(changes []Change) []report.WorkFinding {
	var findings []report.WorkFinding
	for _, change := range changes {
		if MayLoosenChecks(change.Path) {
			findings = slices.Concat(findings, toleratedFailures(change), loweredFloors(change), loweredGates(change), droppedStrict(change))
		}
	}
	return findings
}

func loosened(file string, line int, cause report.Cause) report.WorkFinding {
	return worded(report.WorkFinding{Kind: report.CheckLoosened, Path: file, Line: line, Cause: cause})
}

// toleratedFailures reports a command only if there is now one place less where it must pass.
func toleratedFailures(change Change) []report.WorkFinding {
	required := map[string]int{}
	for _, check := range checksIn(change.Before) {
		if check.toleratedAt == 0 {
			required[check.command]++
		}
	}
	checks := checksIn(change.After)
	for _, check := range checks {
		if check.toleratedAt == 0 {
			required[check.command]--
		}
	}
	var findings []report.WorkFinding
	isReported := map[int]bool{}
	for _, check := range checks {
		if check.toleratedAt > 0 && required[check.command] > 0 && !isReported[check.toleratedAt] {
			required[check.command]--
			isReported[check.toleratedAt] = true
			cause := report.Cause{Act: report.FailureTolerated, Value: fmt.Sprintf("%.100s", check.command)}
			findings = append(findings, loosened(change.Path, check.toleratedAt, cause))
		}
	}
	return findings
}

// checkCommand is a command that runs tests, a linter or a type checker.
type checkCommand struct {
	command string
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
	for i, line := range lines {
		for _, match := range commandInLine().FindAllStringSubmatch(line, -1) {
			written := strings.TrimSpace(match[1] + match[2])
			check := checkCommand{command: strings.TrimPrefix(tolerance().ReplaceAllString(written, ""), "@"), toleratedAt: toleratedAt[i]}
			if tolerance().MatchString(written) {
				check.toleratedAt = i + 1
			}
			if isCheck(check.command) {
				checks = append(checks, check)
			}
		}
	}
	return checks
}

func isCheck(command string) bool {
	words := identifiersIn(strings.ToLower(command))
	first, _, _ := strings.Cut(command, " ")
	switch {
	case strings.HasSuffix(first, ":"), strings.HasPrefix(first, "#"):
		return false // a key or a comment
	case first != strings.ToLower(first) && !mentionsAny(first, "=", "$", "/"):
		return false // a sentence
	case isOneOf(first, "echo rm cp mv mkdir cat grep kill pkill test -"):
		return false // rm -r test/output
	case slices.Contains(words, "install") && !strings.Contains(command, "&&"):
		return false // pip install pytest
	}
	const checkers = "tests lint check typecheck tsc eslint mypy pyright ruff flake8 pylint clippy vet rubocop phpstan tox verify gatehouse"
	return slices.ContainsFunc(words, func(word string) bool { return isRunnerName(word) || isOneOf(word, checkers) })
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
		if !slices.Contains(settings, strings.TrimSpace(setting)) || toleratedAt[at] > 0 {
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
