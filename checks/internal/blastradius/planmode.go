package blastradius

import (
	"fmt"
	"strconv"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
)

// mostFilesShown bounds the list that the person sees at approval.
const mostFilesShown = 60

const tableRequest = "End your plan with a Markdown table that has the columns File and Change, and a row for each file " +
	"that you will change: its path from the project's root in backticks, and CREATE, MODIFY or DELETE."

// PlanMode asks an agent in plan mode, once a turn, to end its plan with a table of files.
var PlanMode = event.Recorder{
	Name:     Name,
	Concerns: isWritingPlan,
	Record:   askForTable,
}

// isWritingPlan accepts tool calls too, because plan mode can begin in the middle of a turn.
func isWritingPlan(e *event.Event) bool {
	switch e.Kind {
	case gate.PlanModeEntered:
		return true
	case gate.Prompted, gate.DocumentRead, gate.Edited, gate.Ran, gate.Delegated:
		return e.InPlanMode
	}
	return false
}

func askForTable(e *event.Event) (event.Note, error) {
	if !e.Memory().OnceInARow("table of files", strconv.Itoa(e.Memory().Turn())) {
		return event.Note{}, nil
	}
	return event.Note{Warnings: []string{tableRequest}}, nil
}

// previewOnce says nothing if the person has just been shown the same files.
func previewOnce(e *event.Event, text string) event.Note {
	preview := previewPlan(text)
	if preview == "" || !e.Memory().OnceInARow("plan preview", preview) {
		return event.Note{}
	}
	return event.Note{Notice: preview}
}

// previewPlan tells the person what accepting a plan would hold the agent to.
func previewPlan(text string) string {
	parsed, err := plan.Read(text)
	switch {
	case err != nil:
		return gate.Printable(fmt.Sprintf("This plan cannot be read, so it will not be checked: %v", err))
	case len(parsed.Files) > 0:
		return "If you accept this plan, the agent must change or defer: " + listFiles(parsed.Files) + "."
	case parsed.Unreadable:
		return "No file to change could be read in this plan, so it will not be checked. " +
			"Ask the agent to end it with a table like this:\n\n" + exampleTable
	}
	return ""
}

// listFiles names a plan's files in a sentence. It shows more of them than [listInSentence].
func listFiles(entries []report.Entry) string { return gate.NameSome(pathsOf(entries), mostFilesShown) }

func pathsOf(entries []report.Entry) []string {
	var paths []string
	for _, entry := range entries {
		paths = append(paths, plan.Normalize(entry.Path))
	}
	return paths
}
