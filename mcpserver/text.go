package mcpserver

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// entriesShown keeps the text of a result short; the structured result has everything.
const entriesShown = 100

func entriesText(title string, entries []report.Entry) string {
	if len(entries) == 0 {
		return ""
	}
	text := "\n" + title + ":"
	for _, entry := range entries[:min(len(entries), entriesShown)] {
		text += "\n  " + gate.Printable(strings.TrimSpace(fmt.Sprintf("%s (%s) %s", entry.Path, entry.Change, entry.Reason)))
	}
	if len(entries) > entriesShown {
		text += fmt.Sprintf("\n  and %d more", len(entries)-entriesShown)
	}
	return text
}

func suggestionsText(suggestions []report.Suggestion) string {
	if len(suggestions) == 0 {
		return ""
	}
	text := "\nThese may need a change too (advice only):"
	for _, s := range suggestions {
		text += "\n  " + gate.Printable(s.Path+": "+s.Why)
	}
	return text
}

func verdictText(verdict gate.Verdict) string {
	lines := []string{"verdict: " + string(verdict.Outcome), verdict.Message}
	for _, warning := range verdict.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	if verdict.Notice != "" {
		lines = append(lines, "Tell the user: "+verdict.Notice)
	}
	return strings.Join(lines, "\n")
}
