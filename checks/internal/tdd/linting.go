package tdd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findings is tdd-guard's lint.json.
type findings struct {
	Timestamp string       `json:"timestamp"`
	Files     []string     `json:"files"`
	Issues    []lint.Issue `json:"issues"`
	Errors    int          `json:"errorCount"`
	Warnings  int          `json:"warningCount"`
	Notified  bool         `json:"hasNotifiedAboutLintIssues"`
}

// Lint runs the linter after an edit. It speaks up only once the agent has been told, and only on green.
var Lint = event.Gate{
	Name:      "lint",
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Edited },
	Check: func(e *event.Event) (gate.Verdict, error) {
		g := open(e)
		if !g.on || g.p.IsReadOnly() {
			return gate.Verdict{}, nil
		}
		linter, chosen := lint.Named(g.linterName())
		found := findings{Timestamp: state.Now(), Issues: []lint.Issue{}}
		for _, file := range e.Files {
			if _, judged := g.judged(file.Path); !chosen || !judged || file.Removed || !linter.Reads(file.Path) {
				continue
			}
			issues, err := linter.Run(e.Context, g.p.Root, file.Path)
			if err != nil {
				return gate.Verdict{}, err
			}
			found.add(file.Path, issues)
		}
		if len(found.Files) == 0 {
			return gate.Verdict{}, nil
		}
		var last findings
		_ = getJSON(g.data, lintFile, &last)
		found.Notified = last.Notified && len(found.Issues) > 0
		if err := putJSON(g.data, lintFile, found); err != nil || !found.Notified || !g.isGreen() {
			return gate.Verdict{}, err
		}
		return gate.Verdict{Outcome: gate.Block, Message: "Lint issues remain after this edit:" + g.list(found) + "\nFix them before you go on."}, nil
	},
}

// LintNotice holds one edit when the tests are green and the linter is not content.
var LintNotice = event.Gate{
	Name:      "lint",
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Edit },
	Check: func(e *event.Event) (gate.Verdict, error) {
		g := open(e)
		if !g.on || !slices.ContainsFunc(e.Files, func(file gate.File) bool { _, judged := g.judged(file.Path); return judged }) {
			return gate.Verdict{}, nil
		}
		var found findings
		if _ = getJSON(g.data, lintFile, &found); found.Notified || found.Errors+found.Warnings == 0 || !g.isGreen() {
			return gate.Verdict{}, nil
		}
		// If it cannot be noted that the agent was told, the retry would be held too.
		found.Notified = true
		if err := putJSON(g.data, lintFile, found); err != nil {
			return gate.Verdict{}, err
		}
		return gate.Verdict{Outcome: gate.Block, Message: "The tests are green, so this is the time to fix the lint issues:" + g.list(found) +
			"\nThis is said once. Fix them now; if this edit does, make it again."}, nil
	},
}

func (f *findings) add(file string, issues []lint.Issue) {
	f.Files = append(f.Files, file)
	for _, issue := range issues {
		if slices.Contains(f.Issues, issue) {
			continue
		}
		if f.Issues = append(f.Issues, issue); issue.Severity == "error" {
			f.Errors++
		} else {
			f.Warnings++
		}
	}
}

func (g *guard) isGreen() bool {
	runs, _ := g.runs()
	return len(runs) > 0 && runs[0].Status == report.Green
}

func (g *guard) list(f findings) string {
	const shown = 20
	var list strings.Builder
	for _, issue := range f.Issues[:min(len(f.Issues), shown)] {
		list.WriteString("\n  " + gate.Printable(fmt.Sprintf("%s:%d:%d %s: %.300s (%s)", g.p.Rel(issue.File), issue.Line, issue.Column, issue.Severity, issue.Message, issue.Rule)))
	}
	if len(f.Issues) > shown {
		fmt.Fprintf(&list, "\n  and %d more", len(f.Issues)-shown)
	}
	return list.String()
}
