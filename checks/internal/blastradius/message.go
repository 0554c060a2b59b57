package blastradius

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

const (
	// filesListed keeps a block message inside what hosts show of it.
	filesListed = 200
	filesNamed  = 8
	reasonHint  = "<why it can wait>"
)

// blockMessage keeps iSDLC's header, file lines and Coverage line, which other tools parse.
func (a *active) blockMessage(items []item, q Query) string {
	owed := entries(items, unaddressed)
	var text strings.Builder
	fmt.Fprintf(&text, "BLAST RADIUS COVERAGE INCOMPLETE: %d of %d affected files are unaddressed.\n\n", len(owed), len(items))
	for _, entry := range owed[:min(len(owed), filesListed)] {
		fmt.Fprintf(&text, "  - %s (expected: %s)\n", gate.Printable(entry.Path), entry.Change)
	}
	if len(owed) > filesListed {
		fmt.Fprintf(&text, "  and %d more\n", len(owed)-filesListed)
	}
	fmt.Fprintf(&text, "%s\n\n%s", coverageLine(items), a.wayOut(owed[0].Path, q))
	return text.String()
}

func coverageLine(items []item) string {
	return fmt.Sprintf("Coverage: %d covered, %d deferred, %d unaddressed",
		len(entries(items, covered)), len(entries(items, deferred)), len(entries(items, unaddressed)))
}

func (a *active) wayOut(file string, q Query) string {
	call := fmt.Sprintf(`"path": %s, "reason": %q`, jsonString(file), reasonHint)
	command := fmt.Sprintf("gatehouse defer %s --reason %q", shell.Quote(file), reasonHint)
	if q.Plan != "" {
		call += `, "plan": ` + jsonString(q.Plan)
		command += " --plan " + shell.Quote(q.Plan)
	}
	// The server stays in the main checkout when the agent enters a worktree.
	if a.project.Worktree.Linked() {
		call += `, "dir": ` + jsonString(a.project.Root)
	}
	return fmt.Sprintf("Change each file as %s describes, or defer it with a reason that the user will see:\n  record_deferral {%s}\n  %s",
		gate.Printable(a.path), call, command)
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(gate.Printable(text))
	return string(quoted)
}

func (a *active) passMessage(items []item) string {
	if len(items) == 0 {
		return gate.Printable(a.path) + " plans no change to any file."
	}
	return fmt.Sprintf("Nothing is owed to %s.\n%s", gate.Printable(a.path), coverageLine(items))
}

func (a *active) noPlanMessage() string {
	if a.asleep != nil {
		return gate.Printable(fmt.Sprintf("No plan is active on this branch, so there is nothing to check. %s is waiting on %s.",
			a.asleep.Plan, cmp.Or(a.asleep.Carrier, a.asleep.Branch, "another commit")))
	}
	return "No plan is active, so there is nothing to check. Set one with set_plan, or: gatehouse plan use FILE"
}

func (a *active) unreadable() error {
	found := "no file that it commits to change"
	if len(a.text.Possible) > 0 {
		found += fmt.Sprintf(" (%d only as possible)", len(a.text.Possible))
	}
	return event.Explained(fmt.Sprintf("%s names %s. Give the files to set_plan as add, or put a table like this in the plan:\n\n"+
		"| File | Change |\n|---|---|\n| `src/login.go` | MODIFY |\n| `src/token.go` | CREATE |", gate.Printable(a.path), found))
}

func (a *active) acceptCommand() string {
	if !a.exists(a.path) {
		return "gatehouse plan drop"
	}
	return "gatehouse plan use " + shell.Quote(a.path)
}

// inWords lists a few names in a sentence.
func inWords(names []string) string {
	text := gate.Printable(strings.Join(names[:min(len(names), filesNamed)], ", "))
	if len(names) > filesNamed {
		text += fmt.Sprintf(" and %d more", len(names)-filesNamed)
	}
	return text
}

func pathsOf(items []item, wanted status) []string {
	var paths []string
	for _, entry := range entries(items, wanted) {
		paths = append(paths, entry.Path)
	}
	return paths
}

// deferralNotice shows the person every deferral with its reason.
func (a *active) deferralNotice(items []item) string {
	put := entries(items, deferred)
	if len(put) == 0 {
		return ""
	}
	text := fmt.Sprintf("Deferred, as recorded in %s:", gate.Printable(a.coverageFile()))
	for _, entry := range put[:min(len(put), filesListed)] {
		text += "\n  " + gate.Printable(fmt.Sprintf("%s: %.300s", entry.Path, entry.Reason))
	}
	return text
}
