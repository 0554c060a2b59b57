package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/report"
)

func isOpen(finding report.WorkFinding) bool { return finding.Accepted == "" }

func findingLabel(finding report.WorkFinding) string {
	return strings.ReplaceAll(string(finding.Kind), "_", " ")
}

func tallyFindings(findings []report.WorkFinding) []string {
	var labels []string
	for _, finding := range findings {
		if isOpen(finding) {
			labels = append(labels, findingLabel(finding))
		} else {
			labels = append(labels, "finding accepted")
		}
	}
	return tally(labels)
}

func placeOf(finding report.WorkFinding) string {
	return fmt.Sprintf("%s:%d", finding.Path, finding.Line)
}

func detailOf(finding report.WorkFinding) string {
	if isOpen(finding) {
		return finding.Detail
	}
	return finding.Detail + ". Accepted: " + finding.Accepted
}

func sentenceOf(finding report.WorkFinding) string {
	if finding.Test == "" {
		return detailOf(finding)
	}
	return finding.Test + ": " + detailOf(finding)
}

func (p *Printer) findings(findings []report.WorkFinding) {
	var rows []row
	for _, finding := range findings {
		colour := dim
		if isOpen(finding) {
			colour = yellow
		}
		rows = append(rows, newRow(colour, findingLabel(finding), placeOf(finding), finding.Test, detailOf(finding)+" ["+finding.ID+"]"))
	}
	p.table(rows)
	if slices.ContainsFunc(findings, isOpen) {
		p.Text("To accept a finding that is meant: " + advice.Command("accept ID --reason TEXT"))
	}
}

func (p *Printer) markdownFindings(findings []report.WorkFinding) {
	if len(findings) == 0 {
		return
	}
	p.line("\n### Findings\n\n| Finding | Where | Test | What changed | ID |\n|---|---|---|---|---|")
	listed, omitted := firstFiles(findings)
	for _, finding := range listed {
		p.markdownRow(findingLabel(finding), markdownPath(placeOf(finding)),
			escapeMarkdown(finding.Test), escapeMarkdown(detailOf(finding)), markdownPath(finding.ID))
	}
	p.markdownOmitted(omitted)
	if slices.ContainsFunc(findings, isOpen) {
		p.line("\nTo accept a finding that is meant, run `gatehouse accept ID --reason TEXT` and commit the file that it writes.")
	}
}

func findingAnnotation(finding report.WorkFinding) annotation {
	a := annotation{level: "notice", title: findingLabel(finding), message: sentenceOf(finding), file: finding.Path, line: finding.Line}
	if isOpen(finding) {
		a.level = "warning"
		a.message += ". If that is meant: gatehouse accept " + finding.ID + " --reason TEXT"
	} else {
		a.message += " [" + finding.ID + "]"
	}
	return a
}

func suppressionRows(suppressions []report.Suppression) []row {
	var rows []row
	for _, s := range suppressions {
		rows = append(rows, newRow(dim, "new suppression", fmt.Sprintf("%s:%d", s.Path, s.Line), s.Mark))
	}
	return rows
}

func (p *Printer) markdownSuppressions(suppressions []report.Suppression) {
	if len(suppressions) == 0 {
		return
	}
	p.line("\n### New suppressions\n")
	listed, omitted := firstFiles(suppressions)
	for _, s := range listed {
		p.line("- ", markdownPath(fmt.Sprintf("%s:%d", s.Path, s.Line)), ": ", markdownPath(s.Mark))
	}
	p.markdownOmitted(omitted)
}
