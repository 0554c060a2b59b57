package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Markdown prints a summary for a pull request.
func (p *Printer) Markdown(branch report.Branch) {
	p.markdownHeading(branch.Outcome, planProblems(branch.Plans))
	if len(branch.Plans) == 0 {
		p.line("\n", escapeMarkdown(branch.Message))
	}
	for _, plan := range branch.Plans {
		p.markdownPlan(plan)
	}
	p.markdownUnplanned(unplannedFiles(branch))
}

// markdownHeading says "pass" only if there is nothing to look at.
func (p *Printer) markdownHeading(outcome gate.Outcome, problems []string) {
	if outcome == gate.Unknown {
		problems = append([]string{"a check could not be made"}, problems...)
	}
	heading := strings.Join(problems, ", ")
	switch {
	case len(problems) == 0:
		heading = string(outcome)
	case outcome != gate.Pass:
		heading = fmt.Sprintf("%s (%s)", outcome, heading)
	}
	p.line("## gatehouse: ", heading)
}

func planProblems(plans []report.Coverage) []string {
	var statuses []string
	for _, plan := range plans {
		statuses = append(statuses, slices.Repeat([]string{"planned file unaddressed"}, len(plan.Unaddressed))...)
		statuses = append(statuses, slices.Repeat([]string{"planned file unverifiable"}, len(plan.Unverifiable))...)
		statuses = append(statuses, slices.Repeat([]string{"planned file dropped"}, len(plan.Dropped))...)
	}
	return tally(statuses)
}

func (p *Printer) markdownPlan(plan report.Coverage) {
	p.line("\n### ", markdownPath(plan.Plan), "\n")
	if !hasPlannedFiles(plan) {
		p.line(escapeMarkdown(plan.Message))
		p.markdownNotice(plan.Notice)
		return
	}
	p.line(fmt.Sprintf("%d covered, %d deferred, %d unaddressed.\n",
		len(plan.Covered), len(plan.Deferred), len(plan.Unaddressed)))
	p.line("| File | Change | Status | Reason |\n|---|---|---|---|")
	p.markdownRows("unaddressed", plan.Unaddressed)
	p.markdownRows("deferred", plan.Deferred)
	p.markdownRows("unverifiable", plan.Unverifiable)
	p.markdownRows("covered", plan.Covered)
	p.markdownRows("dropped", plan.Dropped)
	p.markdownRows("possible", plan.Possible)
	p.markdownNotice(plan.Notice)
	if len(plan.Unaddressed) > 0 {
		p.line("\nChange each unaddressed file, or defer it with `gatehouse defer FILE --plan PLAN --reason TEXT`",
			" and commit ", markdownPath(plan.CoverageFile), ".")
	}
}

func (p *Printer) markdownNotice(notice string) {
	if notice != "" {
		p.line("\n", escapeMarkdown(notice))
	}
}

func (p *Printer) markdownRows(status string, entries []report.Entry) {
	for _, entry := range entries {
		p.markdownRow(markdownPath(entry.Path), string(entry.Change), status, escapeMarkdown(remark(entry)))
	}
}

func (p *Printer) markdownRow(cells ...string) { p.line("| ", strings.Join(cells, " | "), " |") }

func (p *Printer) markdownUnplanned(entries []report.Entry) {
	if len(entries) == 0 {
		return
	}
	p.line(fmt.Sprintf("\n<details><summary>%d unplanned</summary>\n", len(entries)))
	listed, omitted := firstFiles(entries)
	for _, entry := range listed {
		if entry.Change == report.Delete {
			p.line("- ", markdownPath(entry.Path), " **deleted**")
		} else {
			p.line("- ", markdownPath(entry.Path))
		}
	}
	if omitted > 0 {
		p.line(fmt.Sprintf("- and %d more", omitted))
	}
	p.line("\n</details>")
}

// zeroWidthSpace is invisible, and keeps GitHub from seeing a link or a mention.
const zeroWidthSpace = "\u200b"

// escapeMarkdown makes text safe for a table cell: it cannot become markup, a link or a mention.
func escapeMarkdown(text string) string {
	replacements := []string{
		"://", ":" + zeroWidthSpace + "//",
		"www.", "www" + zeroWidthSpace + ".",
		"@", "@" + zeroWidthSpace,
		"<", "&lt;",
		">", "&gt;",
		"&", "&amp;",
	}
	for _, markup := range "\\`*_[]|~#!$" {
		replacements = append(replacements, string(markup), `\`+string(markup))
	}
	return strings.NewReplacer(replacements...).Replace(gate.Printable(text))
}

// markdownPath formats a path as a code span, unless the path could break out of one.
func markdownPath(name string) string {
	if strings.ContainsAny(name, "`|") || name != gate.Printable(name) {
		return escapeMarkdown(name)
	}
	return "`" + name + "`"
}
