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

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// style is the number in an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

var outcomeStyles = map[gate.Outcome]style{gate.Pass: green, gate.Block: red, gate.Unknown: yellow, report.Told: yellow}

// Printer writes to one stream.
type Printer struct {
	out    io.Writer
	colour bool
}

// To returns a printer that suits the stream.
func To(file *os.File) *Printer {
	colourWanted := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if colourWanted && isatty.IsTerminal(file.Fd()) {
		return &Printer{out: colorable.NewColorable(file), colour: true}
	}
	return &Printer{out: file}
}

// styled makes text safe to print on one line, and colours it if colour is on.
func (p *Printer) styled(s style, text string) string {
	text = gate.Printable(text)
	if !p.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *Printer) styledOutcome(outcome gate.Outcome) string {
	return p.styled(outcomeStyles[outcome], string(outcome))
}

// line prints its parts as they are. The caller must have made users' text safe.
func (p *Printer) line(parts ...string) {
	text := strings.Join(parts, "")
	_, _ = fmt.Fprintln(p.out, strings.TrimRight(text, " "))
}

func (p *Printer) indented(indent, text string) {
	for line := range strings.Lines(text) {
		p.line(indent, p.styled(plain, line))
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
	p.line(p.styled(s, label), " ", p.styled(plain, first))
	p.Text(rest)
}

// JSON prints a result for a program.
func (p *Printer) JSON(result any) {
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(result)
}

// Verdict prints a verdict's outcome and message, then its warnings and notice.
func (p *Printer) Verdict(verdict gate.Verdict) {
	p.labelled(outcomeStyles[verdict.Outcome], string(verdict.Outcome)+":", verdict.Message)
	p.warningsAndNotice(verdict)
}

// Confirmation is [Printer.Verdict] without the "pass:" label. It is for commands that change something,
// where that label would suggest that a check has passed.
func (p *Printer) Confirmation(verdict gate.Verdict) {
	if verdict.Outcome != gate.Pass {
		p.Verdict(verdict)
		return
	}
	p.Text(verdict.Message)
	p.warningsAndNotice(verdict)
}

func (p *Printer) warningsAndNotice(verdict gate.Verdict) {
	for _, warning := range verdict.Warnings {
		p.labelled(yellow, "warning:", warning)
	}
	if verdict.Notice != "" {
		p.labelled(bold, "note:", verdict.Notice)
	}
}
