// Package render owns everything that the command line prints. Text from a
// plan, a reason or a file name never reaches the terminal as a control
// sequence, and colour is used only on a terminal and without NO_COLOR.
package render

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// style is an SGR parameter.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

var outcomeStyles = map[gate.Outcome]style{gate.Pass: green, gate.Block: red, gate.Unknown: yellow}

// Printer writes to one stream.
type Printer struct {
	out    io.Writer
	colour bool
}

// To returns a printer that suits the stream.
func To(file *os.File) *Printer {
	if isatty.IsTerminal(file.Fd()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		return &Printer{out: colorable.NewColorable(file), colour: true}
	}
	return &Printer{out: file}
}

func (p *Printer) paint(s style, text string) string {
	if text = gate.Printable(text); !p.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *Printer) line(parts ...string) {
	_, _ = fmt.Fprintln(p.out, strings.TrimRight(strings.Join(parts, ""), " "))
}

func (p *Printer) indented(indent, text string) {
	for line := range strings.Lines(text) {
		p.line(indent, p.paint(plain, line))
	}
}

// Text prints lines as they are.
func (p *Printer) Text(text string) { p.indented("", text) }

// Error prints why a request was refused.
func (p *Printer) Error(err error) { p.labelled(red, "gatehouse:", err.Error()) }

// Labelled prints text after a label in the outcome's colour.
func (p *Printer) Labelled(outcome gate.Outcome, label, text string) {
	p.labelled(outcomeStyles[outcome], label, text)
}

func (p *Printer) labelled(s style, label, text string) {
	first, rest, _ := strings.Cut(text, "\n")
	p.line(p.paint(s, label), " ", p.paint(plain, first))
	p.Text(rest)
}

// JSON prints a result for a program.
func (p *Printer) JSON(result any) {
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(result)
}

// Verdict prints an answer under its outcome.
func (p *Printer) Verdict(verdict gate.Verdict) {
	p.labelled(outcomeStyles[verdict.Outcome], string(verdict.Outcome)+":", verdict.Message)
	p.remarks(verdict)
}

// Confirmation prints the answer to a request for a change, where "pass" would mislead.
func (p *Printer) Confirmation(verdict gate.Verdict) {
	if verdict.Outcome != gate.Pass {
		p.Verdict(verdict)
		return
	}
	p.Text(verdict.Message)
	p.remarks(verdict)
}

func (p *Printer) remarks(verdict gate.Verdict) {
	for _, warning := range verdict.Warnings {
		p.labelled(yellow, "warning:", warning)
	}
	if verdict.Notice != "" {
		p.labelled(bold, "note:", verdict.Notice)
	}
}

// row is a line of a table. Its style is that of the first cell.
type row struct {
	style style
	cells []string
}

func (p *Printer) table(rows []row) {
	// One very long cell must not push every other row off the screen.
	const widest = 64
	widths := map[int]int{}
	for _, r := range rows {
		for i, cell := range r.cells {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(cell), widest))
		}
	}
	for _, r := range rows {
		parts, s := []string{"  "}, r.style
		for i, cell := range r.cells {
			if widths[i] > 0 {
				parts = append(parts, p.paint(s, cell), strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(cell))+2))
			}
			s = plain
		}
		p.line(parts...)
	}
}
