package render

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/demo"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/doctor"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// Installation prints what init or uninstall changed, and what is left for the person.
func (p *Printer) Installation(result install.Result) {
	var rows []row
	for _, file := range result.Files {
		for line := range strings.Lines(file.Diff) {
			// Tabs are the file's own indentation.
			text := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
			p.line(p.paint(map[byte]style{'+': green, '-': red, '@': dim}[line[0]], text))
		}
		s := green
		if file.Status == install.Unchanged {
			s = dim
		}
		rows = append(rows, row{s, []string{string(file.Status), file.Path}})
	}
	if result.DryRun {
		p.line(p.paint(bold, "A dry run: nothing was written."))
	}
	if len(rows) > 0 {
		p.Text("In " + result.Root + ":")
	}
	p.table(rows)
	for _, note := range result.Notes {
		p.labelled(bold, "note:", note)
	}
	for _, warning := range result.Warnings {
		p.labelled(yellow, "warning:", warning)
	}
	if len(result.Next) > 0 {
		p.line("\n", p.paint(bold, "Still to do:"))
	}
	for i, step := range result.Next {
		p.Text(fmt.Sprintf("  %d. %s", i+1, step))
	}
}

// Examination prints each finding, with its fix below it.
func (p *Printer) Examination(result doctor.Report) {
	var rows []row
	for _, finding := range result.Findings {
		s := map[report.Health]style{report.Sound: green, report.Noted: yellow, report.Broken: red}[finding.Status]
		if rows = append(rows, row{s, []string{string(finding.Status), finding.Name, finding.Detail}}); finding.Fix != "" {
			rows = append(rows, row{plain, []string{"", "", "fix: " + finding.Fix}})
		}
	}
	p.table(rows)
}

// Story prints the demo.
func (p *Printer) Story(story demo.Story) {
	for i, step := range story.Steps {
		p.line(p.paint(bold, fmt.Sprintf("%d. %s", i+1, step.Title)))
		if step.Outcome != "" {
			p.line("   ", p.paint(dim, step.Door+" says "), p.paint(outcomeStyles[step.Outcome], string(step.Outcome)))
		}
		p.indented("   ", step.Output)
		p.line()
	}
	p.Text("To have this in your own project, run: gatehouse init")
}
