package blastradius

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
)

// mostFilesShown bounds the list that the person sees at approval.
const mostFilesShown = 60

const previewTopic = "plan preview"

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

// shownPreview is what the person was last told of a plan that they have not accepted yet.
const shownPreview conversation.Part[string] = "plan_preview"

// previewOnce speaks once for a proposal, however often the agent revises its plan, and not twice of the same files.
func previewOnce(e *event.Event, text string) event.Note {
	memory := e.Memory()
	preview := previewPlan(text)
	if preview == "" || preview == shownPreview.In(memory) {
		return event.Note{}
	}
	if !memory.OnceInARow(previewTopic, strconv.Itoa(memory.Turn())) {
		return event.Note{}
	}
	shownPreview.Set(memory, preview)
	return event.Note{Notice: preview}
}

// endPreview reports whether the person has been shown the files of the plan that they have now accepted.
func endPreview(e *event.Event, text string) bool {
	wasShown := shownPreview.In(e.Memory()) == previewPlan(text)
	shownPreview.Set(e.Memory(), "")
	e.Memory().Forget(previewTopic)
	return wasShown
}

// previewPlan tells the person what accepting a plan would hold the agent to.
func previewPlan(text string) string {
	parsed, err := plan.Read(text)
	if err != nil {
		return gate.Printable(fmt.Sprintf("This plan cannot be read, so it will not be checked: %v", err))
	}
	owed := slices.DeleteFunc(parsed.Files, func(entry report.Entry) bool { return compare.HasPlaceholder(entry.Path) })
	switch {
	case len(owed) > 0:
		return "If you accept this plan, the agent must change or defer: " + listFiles(owed) + "."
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
