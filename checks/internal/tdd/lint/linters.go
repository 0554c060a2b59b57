package lint

import (
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

var linters = []Linter{
	{
		id:          project.ESLint,
		extensions:  []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"},
		binFolder:   "node_modules/.bin",
		arguments:   func(file string) []string { return []string{file, "--format", "json"} },
		configFiles: []string{"eslint.config.*", ".eslintrc*", "package.json"},
		parseReport: parseESLint,
	},
	{
		id:          project.GolangciLint,
		extensions:  []string{".go"},
		binFolder:   "bin",
		arguments:   golangciArguments,
		configFiles: []string{".golangci.*"},
		parseReport: parseGolangci,
	},
	{
		id:          project.RuboCop,
		extensions:  []string{".rb", ".rake"},
		binFolder:   "bin",
		arguments:   func(file string) []string { return []string{file, "--format", "json", "--force-exclusion"} },
		configFiles: []string{".rubocop*", ".config", "gemfile", "gems.rb"},
		parseReport: parseRuboCop,
	},
}

func parseESLint(report gjson.Result, file string) []tddguard.LintIssue {
	const errorLevel = 2
	var issues []tddguard.LintIssue
	for _, message := range report.Get("#.messages|@flatten").Array() {
		// A file that the project does not lint gets a warning with no rule and no line.
		if !message.Get("line").Exists() {
			continue
		}
		issues = append(issues, tddguard.LintIssue{
			File:     file,
			Line:     message.Get("line").Int(),
			Column:   message.Get("column").Int(),
			Severity: severity(message.Get("severity").Int() == errorLevel),
			Message:  message.Get("message").Str,
			Rule:     message.Get("ruleId").Str,
		})
	}
	return issues
}

// golangciArguments lint the file's whole package, because one Go file alone does not compile.
func golangciArguments(string) []string {
	return []string{
		"run", "--output.json.path=stdout", "--output.text.path=stderr", "--path-mode=abs", "--allow-parallel-runners", ".",
	}
}

func parseGolangci(report gjson.Result, _ string) []tddguard.LintIssue {
	var issues []tddguard.LintIssue
	for _, issue := range report.Get("Issues").Array() {
		issues = append(issues, tddguard.LintIssue{
			File:     issue.Get("Pos.Filename").Str,
			Line:     issue.Get("Pos.Line").Int(),
			Column:   issue.Get("Pos.Column").Int(),
			Severity: tddguard.SeverityError,
			Message:  issue.Get("Text").Str,
			Rule:     issue.Get("FromLinter").Str,
		})
	}
	return issues
}

func parseRuboCop(report gjson.Result, file string) []tddguard.LintIssue {
	var issues []tddguard.LintIssue
	for _, offense := range report.Get("files.#.offenses|@flatten").Array() {
		level := offense.Get("severity").Str
		issues = append(issues, tddguard.LintIssue{
			File:     file,
			Line:     offense.Get("location.line").Int(),
			Column:   offense.Get("location.column").Int(),
			Severity: severity(level == "error" || level == "fatal"),
			Message:  offense.Get("message").Str,
			Rule:     offense.Get("cop_name").Str,
		})
	}
	return issues
}

func severity(isError bool) tddguard.Severity {
	if isError {
		return tddguard.SeverityError
	}
	return tddguard.SeverityWarning
}
