package tddguard

import "slices"

// LintResult is lint.json: what the linter found after the last edit.
type LintResult struct {
	Timestamp string      `json:"timestamp"`
	Files     []string    `json:"files"`
	Issues    []LintIssue `json:"issues"`
	Errors    int         `json:"errorCount"`
	Warnings  int         `json:"warningCount"`
	// Notified is set once the agent has been told that there are issues.
	Notified bool `json:"hasNotifiedAboutLintIssues"`
}

// LintIssue is one finding of a linter.
type LintIssue struct {
	File     string   `json:"file"`
	Line     int64    `json:"line"`
	Column   int64    `json:"column"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Rule     string   `json:"rule,omitempty"`
}

// Severity says how serious an issue is.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Add records that a file was linted. An issue that is already listed is not counted again.
func (r *LintResult) Add(file string, issues []LintIssue) {
	r.Files = append(r.Files, file)
	for _, issue := range issues {
		if slices.Contains(r.Issues, issue) {
			continue
		}
		r.Issues = append(r.Issues, issue)
		if issue.Severity == SeverityError {
			r.Errors++
		} else {
			r.Warnings++
		}
	}
}

// LintResult reads lint.json. A file that cannot be read gives no issues.
func (d Data) LintResult() LintResult {
	var result LintResult
	_ = d.readJSON(lintFile, &result)
	return result
}

// SaveLintResult replaces lint.json.
func (d Data) SaveLintResult(result LintResult) error { return d.writeJSON(lintFile, result) }
