package blastradius

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	// mostFilesInList keeps a block message inside what hosts show of it.
	mostFilesInList     = 200
	mostFilesInSentence = 8
	reasonHint          = "<why it can wait>"
	exampleTable        = "| File | Change |\n|---|---|\n| `src/login.go` | MODIFY |\n| `src/token.go` | CREATE |"
)

func blockMessage(a *activePlan, items classify.Items, q Query) report.PlanBlock {
	owed := items.With(classify.Unaddressed)
	block := remedy(a, owed, q)
	block.Header = fmt.Sprintf("BLAST RADIUS COVERAGE INCOMPLETE: %d of %d affected files are unaddressed.", len(owed), len(items))
	for _, it := range owed[:min(len(owed), mostFilesInList)] {
		block.Files += fmt.Sprintf("  - %s (expected: %s)\n", gate.Printable(it.Path), it.Change)
	}
	if len(owed) > mostFilesInList {
		block.Files += fmt.Sprintf("  and %d more\n", len(owed)-mostFilesInList)
	}
	block.Coverage = coverageLine(items)
	return block
}

func coverageLine(items classify.Items) string {
	return fmt.Sprintf("Coverage: %d covered, %d deferred, %d unaddressed",
		len(items.With(classify.Covered)), len(items.With(classify.Deferred)), len(items.With(classify.Unaddressed)))
}

// remedy begins with the files that need only a commit, so that finished work is not deferred.
func remedy(a *activePlan, owed classify.Items, q Query) report.PlanBlock {
	var uncommitted, unchanged []string
	for _, it := range owed {
		if it.Uncommitted {
			uncommitted = append(uncommitted, it.Path)
		} else {
			unchanged = append(unchanged, it.Path)
		}
	}
	if len(uncommitted) == 0 {
		return changeOrDefer("Change each file", a, unchanged[0], q)
	}
	format := "Commit it: %s is changed but not committed, and only commits count here."
	if len(uncommitted) > 1 {
		format = "Commit them: %s are changed but not committed, and only commits count here."
	}
	text := fmt.Sprintf(format, listInSentence(uncommitted))
	if len(unchanged) > 0 {
		return changeOrDefer(text+"\nChange each other file", a, unchanged[0], q)
	}
	return report.PlanBlock{Remedy: text, RemedyLeads: q.isHandOver}
}

// changeOrDefer ends the remedy with the tool call and the command that defer a file.
func changeOrDefer(opening string, a *activePlan, file string, q Query) report.PlanBlock {
	arguments := fmt.Sprintf(`"path": %s, "reason": %q`, jsonString(file), reasonHint)
	command := fmt.Sprintf("%s --reason %q", advice.Command("defer", file), reasonHint)
	if q.Plan != "" {
		arguments += `, "plan": ` + jsonString(q.Plan)
		command += " --plan " + shell.Quote(q.Plan)
	}
	// The server stays in the main checkout when the agent enters a worktree.
	if a.project.Worktree.Linked() {
		arguments += `, "dir": ` + jsonString(a.project.Root)
	}
	return report.PlanBlock{
		Remedy:   fmt.Sprintf("%s as %s describes, or defer it with a reason that the user will see:", opening, gate.Printable(a.path)),
		ToolCall: "record_deferral {" + arguments + "}",
		Command:  command,
	}
}

func passMessage(a *activePlan, items classify.Items) string {
	if len(items) == 0 {
		return gate.Printable(a.path) + " plans no change to any file."
	}
	return fmt.Sprintf("Every file of %s is changed or deferred.\n%s", gate.Printable(a.path), coverageLine(items))
}

func noPlanMessage(onOtherBranch *planstore.Record) string {
	if onOtherBranch == nil {
		return "No plan is active, so there is nothing to check. Set one with set_plan, or: " + advice.Command("plan use FILE")
	}
	branch := cmp.Or(onOtherBranch.WorkBranch, onOtherBranch.Branch, "another commit")
	return gate.Printable(fmt.Sprintf("No plan is active on this branch, so there is nothing to check. %s applies on %s.",
		onOtherBranch.Plan, branch))
}

func noFilesError(a *activePlan) error {
	found := "no file that it will definitely change"
	if len(a.text.Possible) > 0 {
		found += fmt.Sprintf(" (%d only as possible)", len(a.text.Possible))
	}
	text := fmt.Sprintf("%s names %s.\nPut a table like this in the plan. An agent can also give the files to the tool set_plan, as add.\n\n%s",
		gate.Printable(a.path), found, exampleTable)
	return kindError{ErrUnreadablePlan, event.Explained(text)}
}

// acceptCommand is what the person runs to accept a plan as it now stands.
func acceptCommand(s *selection) string {
	if !exists(s.project, s.path) {
		return advice.Command("plan drop")
	}
	return advice.Command("plan use", s.path)
}

// droppedNotice describes the owed files that the plan no longer names. It is empty if there are none.
func droppedNotice(a *activePlan, items classify.Items) string {
	var owed []string
	for _, it := range items.With(classify.Unaddressed) {
		if it.Line == 0 && slices.ContainsFunc(a.dropped, it.HasName) {
			owed = append(owed, it.Path)
		}
	}
	if len(owed) == 0 {
		return ""
	}
	return fmt.Sprintf("%s no longer names %s. A file that a plan once named must still be changed or deferred, "+
		"unless the user runs: %s", a.path, listInSentence(owed), acceptCommand(a.selection))
}

// deferralNotice shows the person every deferral with its reason. It is empty if there are none.
func deferralNotice(a *activePlan, items classify.Items) string {
	deferred := items.With(classify.Deferred)
	if len(deferred) == 0 {
		return ""
	}
	text := fmt.Sprintf("Deferred, as recorded in %s:", gate.Printable(a.coverageFile()))
	for _, it := range deferred[:min(len(deferred), mostFilesInList)] {
		text += "\n  " + gate.Printable(fmt.Sprintf("%s: %.300s", it.Path, it.Reason))
	}
	return text
}

func listInSentence(names []string) string { return gate.NameSome(names, mostFilesInSentence) }

func jsonString(text string) string {
	quoted, _ := json.Marshal(gate.Printable(text))
	return string(quoted)
}

// joinLines leaves out the texts that are empty.
func joinLines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
