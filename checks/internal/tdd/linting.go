package tdd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Lint issues are reported only while the tests are green, which is the time to refactor.
// LintNotice reports them first, before an edit. After that, Lint reports those that each edit leaves.

const lintName = "lint"

// Lint lints each edited file, and reports the issues that remain after the agent was told of them.
var Lint = event.Gate{
	Name:      lintName,
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Edited },
	Check:     lintAfterEdit,
}

// LintNotice blocks one edit to list the lint issues, once the tests are green.
var LintNotice = event.Gate{
	Name:      lintName,
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Edit },
	Check:     notifyOfLintIssues,
}

func lintAfterEdit(e *event.Event) (gate.Verdict, error) {
	c := checkerFor(e)
	if !c.enabled || c.project.IsReadOnly() {
		return gate.Verdict{}, nil
	}
	linter, ok := lint.For(c.linter())
	if !ok {
		return gate.Verdict{}, nil
	}
	result, err := c.lintEditedFiles(linter)
	if err != nil || len(result.Files) == 0 {
		return gate.Verdict{}, err
	}
	// After a clean result, the next issues get a new notice.
	result.Notified = len(result.Issues) > 0 && c.data.LintResult().Notified
	if err := c.data.SaveLintResult(result); err != nil {
		return gate.Verdict{}, err
	}
	if !result.Notified || !c.lastRunIsGreen() {
		return gate.Verdict{}, nil
	}
	return gate.Verdict{
		Outcome: gate.Block,
		Message: "Lint issues remain after this edit:" + c.formatIssues(result.Issues) + "\nFix them before you go on.",
	}, nil
}

func (c *checker) lintEditedFiles(linter lint.Linter) (tddguard.LintResult, error) {
	result := tddguard.LintResult{Timestamp: state.Now(), Issues: []tddguard.LintIssue{}}
	for _, file := range c.event.Files {
		if file.Removed || !linter.Supports(file.Path) || !c.isJudged(file) {
			continue
		}
		issues, err := linter.Run(c.event.Context, c.searchPath(c.linterFeature()), c.project.Root, project.Real(file.Path))
		if err != nil {
			return tddguard.LintResult{}, err
		}
		result.Add(file.Path, issues)
	}
	return result, nil
}

func notifyOfLintIssues(e *event.Event) (gate.Verdict, error) {
	c := checkerFor(e)
	if !c.enabled || !slices.ContainsFunc(e.Files, c.isJudged) {
		return gate.Verdict{}, nil
	}
	result := c.data.LintResult()
	hasIssues := result.Errors+result.Warnings != 0
	if !hasIssues || result.Notified || !c.lastRunIsGreen() {
		return gate.Verdict{}, nil
	}
	// Without a linter at work, the result may have come with the project.
	if c.linter() == project.LinterOff {
		return gate.Verdict{}, nil
	}
	// Block only after this is saved, or every retry would be blocked too.
	result.Notified = true
	if err := c.data.SaveLintResult(result); err != nil {
		return gate.Verdict{}, err
	}
	return gate.Verdict{
		Outcome: gate.Block,
		Message: "The tests are green, so this is the time to fix the lint issues:" + c.formatIssues(result.Issues) +
			"\nThis is said once. Fix them now; if this edit does, make it again.",
	}, nil
}

func (c *checker) isJudged(file gate.File) bool {
	_, ok := c.judgedName(file.Path)
	return ok
}

func (c *checker) lastRunIsGreen() bool {
	runs, _ := c.runs()
	return len(runs) > 0 && runs[0].Status == report.Green
}

// formatIssues starts a new line for each issue.
func (c *checker) formatIssues(issues []tddguard.LintIssue) string {
	const maxShown = 20
	var list strings.Builder
	for _, issue := range firstN(issues, maxShown) {
		line := fmt.Sprintf("%s:%d:%d %s: %.300s (%s)",
			c.project.Rel(issue.File), issue.Line, issue.Column, issue.Severity, issue.Message, issue.Rule)
		list.WriteString("\n  " + gate.Printable(line))
	}
	if len(issues) > maxShown {
		fmt.Fprintf(&list, "\n  and %d more", len(issues)-maxShown)
	}
	return list.String()
}
