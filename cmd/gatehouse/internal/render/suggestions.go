package render

import (
	"fmt"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Suggestions prints files with their reasons.
func (p *Printer) Suggestions(result report.Suggestions) {
	var rows []row
	for _, s := range result.Suggestions {
		rows = append(rows, row{dim, []string{fmt.Sprintf("%.2f", s.Score), s.Path, s.Why}})
	}
	if p.table(rows); len(rows) == 0 && result.Message == "" {
		p.Text("No other file goes with these.")
	}
	p.Text(result.Message)
}

func adviceRows(advice []report.Suggestion) (rows []row) {
	for _, s := range advice {
		rows = append(rows, row{yellow, []string{"consider", "", s.Path, "", s.Why}})
	}
	return rows
}

// Reading shows how far the reading of history has come: in place on a terminal, and elsewhere only that it has begun.
func (p *Printer) Reading(done, total int) {
	if p.colour {
		p.ClearLine()
		_, _ = fmt.Fprintf(p.out, "Reading history, once: %d of %d commits", done, total)
	} else if done == 0 {
		p.Text(fmt.Sprintf("Reading history, once: %d commits", total))
	}
}

// ClearLine takes back what [Printer.Reading] showed.
func (p *Printer) ClearLine() {
	if p.colour {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
	}
}
