package render

import (
	"fmt"

	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/demo"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// Installation prints what init changed, and what is left for the person.
func (p *Printer) Installation(result install.Result) {
	var rows []row
	for _, file := range result.Files {
		s := green
		if file.Status == install.Unchanged {
			s = dim
		}
		rows = append(rows, row{s, []string{string(file.Status), file.Path}})
	}
	p.table(rows)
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
