package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/report"
)

// sheet is a report before it is laid out. The first row of each table is its header.
type sheet struct {
	summary  string
	warnings []string
	tables   [][][]string
}

// Catches prints what was caught, for a terminal.
func (p *Printer) Catches(catches report.Catches) { p.sheet(sheetOfCatches(catches)) }

// CatchesMarkdown prints what was caught, for a page.
func (p *Printer) CatchesMarkdown(catches report.Catches) { p.markdownSheet(sheetOfCatches(catches)) }

// History prints the findings of past commits, for a terminal.
func (p *Printer) History(history report.History) { p.sheet(sheetOfHistory(history)) }

// HistoryMarkdown prints the findings of past commits, for a page.
func (p *Printer) HistoryMarkdown(history report.History) { p.markdownSheet(sheetOfHistory(history)) }

// ProgressBar is [Printer.Progress] for work whose size is known.
func (p *Printer) ProgressBar(done, total int) {
	const width = 40
	p.Progress(fmt.Sprintf("[%-*s] %d of %d", width, strings.Repeat("#", width*done/total), done, total))
}

func sheetOfCatches(catches report.Catches) sheet {
	since := catches.Since.Local().Format("2006-01-02 15:04")
	if len(catches.Catches) == 0 {
		return sheet{summary: "Nothing was caught in this clone since " + since + "."}
	}
	var all report.Tallies
	left := [][]string{{"Left", "Branch", "Problem"}}
	for _, c := range slices.Backward(catches.Catches) {
		all.Add("", c.Fate)
		if c.Fate == report.Left {
			left = append(left, []string{c.Time.Local().Format(time.DateOnly), c.Branch, c.Message})
		}
	}
	kinds := [][]string{{"Kind", "Caught", "Put right", "Accepted", "Left"}}
	for _, t := range catches.Kinds {
		kinds = append(kinds, tallyRow(t.Kind, t.Total, t.PutRight, t.Accepted, t.Left))
	}
	total := all[0]
	summary := fmt.Sprintf("%d caught since %s: %d put right, %d accepted, %d left.", total.Total, since, total.PutRight, total.Accepted, total.Left)
	return sheet{summary: summary, tables: [][][]string{kinds, left}}
}

func sheetOfHistory(history report.History) sheet {
	kinds := [][]string{{"Kind", "Found", "Accepted"}}
	for _, t := range history.Kinds {
		kinds = append(kinds, tallyRow(t.Kind, t.Total, t.Accepted))
	}
	findings := [][]string{{"Commit", "Finding", "Where", "What changed"}}
	notChecked := 0
	for _, commit := range history.Commits {
		notChecked += len(commit.NotChecked)
		for _, finding := range commit.Findings {
			findings = append(findings, []string{commit.Commit[:9], findingLabel(finding), placeOf(finding), sentenceOf(finding)})
		}
	}
	s := sheet{warnings: history.Warnings, tables: [][][]string{kinds, findings}}
	s.summary = fmt.Sprintf("--strict would have failed %d of %s.", history.Failing, counted(history.Examined, "commit"))
	if notChecked > 0 {
		s.warnings = append(s.warnings, counted(notChecked, "changed file")+" could not be read or scanned; --json names them")
	}
	return s
}

func tallyRow(kind string, counts ...int) []string {
	cells := []string{strings.ReplaceAll(kind, "_", " ")}
	for _, count := range counts {
		cells = append(cells, strconv.Itoa(count))
	}
	return cells
}

// sheet prints the totals last, where a long list leaves them in sight.
func (p *Printer) sheet(s sheet) {
	for _, table := range slices.Backward(s.tables) {
		if len(table) == 1 {
			continue
		}
		var rows []row
		for _, cells := range table {
			rows = append(rows, newRow(plain, cells...))
		}
		p.table(rows)
		p.line()
	}
	p.line(p.styled(bold, s.summary))
	for _, warning := range s.warnings {
		p.labelled(yellow, "warning:", warning)
	}
}

func (p *Printer) markdownSheet(s sheet) {
	p.line("## gatehouse report\n\n", escapeMarkdown(s.summary))
	for _, warning := range s.warnings {
		p.line("\nWarning: ", escapeMarkdown(warning))
	}
	for _, table := range s.tables {
		if len(table) == 1 {
			continue
		}
		p.line()
		p.markdownRow(table[0]...)
		p.line(strings.Repeat("|---", len(table[0])), "|")
		listed, omitted := firstFiles(table[1:])
		for _, cells := range listed {
			for i, cell := range cells {
				cells[i] = escapeMarkdown(cell)
			}
			p.markdownRow(cells...)
		}
		p.markdownOmitted(omitted)
	}
}
