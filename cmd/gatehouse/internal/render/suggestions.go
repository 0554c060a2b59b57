package render

import (
	"fmt"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Suggestions prints files with their reasons.
func (p *Printer) Suggestions(result report.Suggestions) {
	var rows []row
	for _, s := range result.Suggestions {
		rows = append(rows, newRow(dim, fmt.Sprintf("%.2f", s.Score), s.Path, s.Why))
	}
	p.table(rows)
	if len(rows) == 0 && result.Message == "" {
		p.Text("No other file usually changes with these.")
	}
	p.Text(result.Message)
}

func suggestionRows(suggestions []report.Suggestion) []row {
	var rows []row
	for _, s := range suggestions {
		rows = append(rows, newRow(yellow, "consider", "", s.Path, "", s.Why))
	}
	return rows
}

// HistoryProgress shows how many commits have been read. On a terminal it rewrites one line.
// Elsewhere it prints only once, at the start.
func (p *Printer) HistoryProgress(done, total int) {
	if p.colour {
		p.ClearLine()
		_, _ = fmt.Fprintf(p.out, "Reading history, once: %d of %d commits", done, total)
	} else if done == 0 {
		p.Text(fmt.Sprintf("Reading history, once: %d commits", total))
	}
}

// ClearLine erases the line that [Printer.HistoryProgress] printed.
func (p *Printer) ClearLine() {
	if p.colour {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
	}
}
