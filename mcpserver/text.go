package mcpserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func entriesText(title string, entries []report.Entry) string {
	if len(entries) == 0 {
		return ""
	}
	text := "\n" + title + ":"
	for _, entry := range entries[:min(len(entries), maxListEntries)] {
		line := fmt.Sprintf("%s (%s) %s", entry.Path, entry.Change, entry.Reason)
		if entry.As != "" {
			line += "as " + entry.As
		}
		text += "\n  " + gate.Printable(strings.TrimSpace(line))
	}
	if len(entries) > maxListEntries {
		text += fmt.Sprintf("\n  and %d more", len(entries)-maxListEntries)
	}
	return text
}

func doneElsewhere(covered []report.Entry) []report.Entry {
	return slices.DeleteFunc(slices.Clone(covered), func(entry report.Entry) bool { return entry.As == "" })
}

func suggestionsText(suggestions []report.Suggestion) string {
	if len(suggestions) == 0 {
		return ""
	}
	text := "\nThese may need a change too (advice only):"
	for _, suggestion := range suggestions {
		text += "\n  " + gate.Printable(suggestion.Path+": "+suggestion.Why)
	}
	return text
}

func phaseText(result report.Phase) string { return verdictText(result.Verdict) }

func verdictText(verdict gate.Verdict) string {
	lines := []string{"verdict: " + string(verdict.Outcome), verdict.Message}
	for _, warning := range verdict.Warnings[:min(len(verdict.Warnings), maxListEntries)] {
		lines = append(lines, "Warning: "+warning)
	}
	if len(verdict.Warnings) > maxListEntries {
		lines = append(lines, fmt.Sprintf("and %d more warnings", len(verdict.Warnings)-maxListEntries))
	}
	if verdict.Notice != "" {
		lines = append(lines, "Tell the user: "+verdict.Notice)
	}
	return strings.Join(lines, "\n")
}
