package render

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/demo"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/doctor"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

var (
	// diffStyles are chosen by the first character of a line.
	diffStyles   = map[byte]style{'+': green, '-': red, '@': dim}
	healthStyles = map[report.Health]style{report.Sound: green, report.Noted: yellow, report.Broken: red}
)

// Installation prints what init or uninstall changed, and what is left for the person.
func (p *Printer) Installation(result install.Result) {
	var rows []row
	for _, file := range result.Files {
		p.diff(file.Diff)
		statusStyle := green
		if file.Status == install.Unchanged {
			statusStyle = dim
		}
		rows = append(rows, newRow(statusStyle, string(file.Status), file.Path))
	}
	if result.DryRun {
		p.line(p.styled(bold, "A dry run: nothing was written."))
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
		p.line("\n", p.styled(bold, "Still to do:"))
	}
	for i, step := range result.Next {
		p.Text(fmt.Sprintf("  %d. %s", i+1, step))
	}
}

func (p *Printer) diff(diff string) {
	for line := range strings.Lines(diff) {
		text := strings.TrimRight(line, "\r\n")
		// A tab would be printed as one space, which hides the indentation.
		text = strings.ReplaceAll(text, "\t", "    ")
		p.line(p.styled(diffStyles[line[0]], text))
	}
}

// Doctor prints each finding, with its fix below it.
func (p *Printer) Doctor(result doctor.Report) {
	var rows []row
	for _, finding := range result.Findings {
		rows = append(rows, newRow(healthStyles[finding.Status], string(finding.Status), finding.Name, finding.Detail))
		if finding.Fix != "" {
			rows = append(rows, newRow(plain, "", "", "fix: "+finding.Fix))
		}
	}
	p.table(rows)
}

// Demo prints the steps of the demo.
func (p *Printer) Demo(transcript demo.Transcript) {
	for i, step := range transcript.Steps {
		p.line(p.styled(bold, fmt.Sprintf("%d. %s", i+1, step.Title)))
		if step.Outcome != "" {
			p.line("   ", p.styled(dim, step.AnsweredBy+" says "), p.styledOutcome(step.Outcome))
		}
		p.indented("   ", step.Output)
		p.line()
	}
	p.Text("To have this in your own project, run: " + advice.Command("init"))
}
