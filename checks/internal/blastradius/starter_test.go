package blastradius

import (
	"fmt"
	"strings"
	"testing"
)

const story12 = "_bmad-output/implementation-artifacts/1-2-sign-in.md"

func TestWhatStartsAPlan(t *testing.T) {
	const there = "plan plan.md a.go b.go; "
	checkRows(t, []row{
		{"a list of tasks", "plan tasks/tasks-dark-mode.md a.go b.go; prompt Implement `tasks/tasks-dark-mode.md`; edits a.go",
			"tasks/tasks-dark-mode.md b.go", ""},
		{"a BMAD story", "plan " + story12 + " a.go b.go; reads " + story12 + "; edits a.go", story12 + " b.go", ""},
		{"a draft, once approved", "writes plan.md status:Draft a.go b.go; edits a.go; plan plan.md a.go b.go; edits a.go", "plan.md b.go", ""},
		{"written, then begun", "writes plan.md a.go b.go; edits a.go", "plan.md b.go", "plan.md is now the active plan"},
		{"read", there + "reads plan.md; edits a.go", "plan.md b.go", ""},
		{"printed", there + "runs cat plan.md; edits a.go", "plan.md b.go", ""},
		{"named in a prompt", there + "prompt Do @plan.md.; edits a.go", "plan.md b.go", ""},
		{"named in quotes", `plan my-plan.md a.go b.go; prompt Do "my-plan.md"; edits a.go`, "my-plan.md b.go", ""},
		{"written by a command", "runs gen > plan.md => plan plan.md a.go b.go; edits a.go", "plan.md b.go", ""},
		{"begun by a script", "writes plan.md a.go b.go; runs python3 fix.py => edit a.go", "plan.md b.go", ""},
		{"begun by a command that commits", "writes plan.md a.go b.go; runs ./fix.sh => commit a.go", "plan.md b.go", ""},
		{"grown since it was seen", "writes plan.md a.go; plan plan.md a.go b.go; edits b.go", "plan.md a.go", ""},
		{"in a configured place", `config plans = ["work/*.md"]; writes work/x.md a.go b.go; edits a.go`, "work/x.md b.go", ""},
		{"seen before entering a worktree", there + "commit; reads plan.md; worktree; edits a.go", "plan.md b.go", ""},
		{"the newest first", "writes a-plan.md a.go b.go; writes b-plan.md a.go c.go; edits a.go", "b-plan.md c.go", ""},
		{"written before read", "writes a-plan.md a.go b.go; plan b-plan.md a.go c.go; reads b-plan.md; edits a.go", "a-plan.md b.go", ""},
		{"asked for ranks with written", "writes a-plan.md a.go b.go; plan b-plan.md a.go c.go; prompt b-plan.md; edits a.go", "b-plan.md c.go", ""},
	})
}

func TestWhatStartsNoPlan(t *testing.T) {
	const there = "plan plan.md a.go b.go; "
	const written = "writes plan.md a.go b.go; "
	for name, steps := range map[string]string{
		"only written":              written,
		"never seen":                there + "edits a.go",
		"only searched":             there + "runs grep x plan.md; edits a.go",
		"another file":              written + "edits c.go",
		"a namesake":                "writes plan.md README.md b.go; commit README.md web/README.md; edits web/README.md",
		"seen by someone else":      written + "restart; edits a.go",
		"it lists itself":           "writes plan.md plan.md a.go; edits plan.md",
		"not a plan's name":         "writes ideas.md a.go b.go; edits a.go",
		"a sample":                  "writes testdata/plan.md a.go b.go; edits a.go",
		"not in a configured place": `config plans = ["work/*.md"]; ` + written + "edits a.go",
		"all ticked":                "writes plan.md x:a.go x:b.go; edits a.go",
		"marked as done":            "writes plan.md status:Done a.go b.go; edits a.go",
		"a draft":                   "plan plan.md status:Draft a.go b.go; prompt plan.md; edits a.go; edits b.go",
		"BMAD's other notes":        "writes _bmad-output/implementation-artifacts/epic-1-retro.md a.go b.go; edits a.go",
		"dropped":                   written + "use plan.md; drop; reads plan.md; edits a.go",
		"what a pull brings":        written + "runs git pull && make => edit a.go",
		"what a stash brings":       written + "runs git stash pop => edit a.go",
		"no commit yet":             "git checkout --orphan new; " + written + "edits a.go",
		"another branch's work":     "git checkout -b one; " + written + "use plan.md; commit a.go; check; git checkout main; " + written + "edits a.go",
		"only proposed":             "plan plan.md a.go b.go; reads plan.md; approve c.go; drop; edits a.go",
	} {
		checkRows(t, []row{{name, steps, "", "!is now the active plan"}})
	}
}

func TestEarlierWorkOnASeenPlan(t *testing.T) {
	const old = "plan plan.md a.go b.go c.go d.go; commit; "
	checkRows(t, []row{
		{"untouched", old + "reads plan.md; edits a.go", "plan.md b.go c.go d.go", "!earlier work"},
		{"read, and one file done", old + "commit b.go; reads plan.md; edits a.go", "", ""},
		{"asked for, and one file done", old + "commit b.go; prompt plan.md; edits a.go", "plan.md c.go d.go", "earlier work: b.go."},
		{"asked for after being passed over", old + "commit b.go; reads plan.md; edits a.go; prompt plan.md; edits a.go", "plan.md c.go d.go", ""},
		{"half done, and a done file is edited", old + "commit a.go b.go; prompt plan.md; edits a.go", "plan.md c.go d.go", ""},
		{"mostly done, and a done file is edited", old + "commit a.go b.go c.go; prompt plan.md; edits a.go", "", ""},
		{"mostly done, and the rest is begun", old + "commit a.go b.go c.go; prompt plan.md; edits d.go", "plan.md", "a.go, b.go, c.go."},
		{"work for the file's last plan", "plan plan.md x.go y.go z.go; commit; commit b.go; " + old + "reads plan.md; edits a.go",
			"plan.md b.go c.go d.go", ""},
		{"work before the plan's last edit", old + "commit b.go; commit plan.md; reads plan.md; edits a.go", "", ""},
		{"all done", old + "commit a.go b.go c.go d.go; prompt plan.md; edits a.go", "", ""},
		{"done in the plan's own commit", "plan plan.md a.go b.go; commit a.go b.go; prompt plan.md; edits a.go", "", ""},
		{"a ticked file is edited", "plan plan.md x:a.go b.go c.go; commit; prompt plan.md; edits a.go", "", ""},
		{"a ticked file is not owed", "plan plan.md x:a.go b.go c.go; commit; prompt plan.md; edits b.go", "plan.md c.go", ""},
		{"a file to create is there", "plan plan.md new:b.go a.go c.go; reads plan.md; edits a.go", "", ""},
		{"a plan just written has no past", "writes plan.md new:b.go a.go c.go; edits a.go", "plan.md b.go c.go", ""},
		{"a changed folder proves nothing", "plan plan.md a.go web/ c.go; commit; commit web/x.go; reads plan.md; edits a.go", "plan.md web/ c.go", ""},
		{"the person checks them all", old + "commit b.go; prompt plan.md; edits a.go; use plan.md", "plan.md b.go c.go d.go", ""},
	})
}

func TestASeenPlanAndAnotherPlan(t *testing.T) {
	const active = "plan one-plan.md a.go b.go; use one-plan.md; "
	const dropped = "plan plan.md a.go b.go; use plan.md; drop; "
	checkRows(t, []row{
		{"an unfinished plan stays", active + "writes plan.md c.go d.go; edits c.go", "one-plan.md a.go b.go", "one-plan.md stays active"},
		{"a finished plan gives way", active + "edit a.go b.go; writes plan.md c.go d.go; edits c.go", "plan.md d.go", ""},
		{"the new plan adds no file", active + "writes plan.md a.go b.go; edits a.go", "one-plan.md b.go", "!stays active"},
		{"the new plan owes nothing", active + "writes plan.md c.go; edits c.go", "one-plan.md a.go b.go", "!stays active"},
		{"a plan of no files gives way", "file one-plan.md Think hard.; use one-plan.md; writes plan.md c.go d.go; edits c.go", "plan.md d.go", ""},
		{"a file is used again", dropped + "writes plan.md a.go c.go d.go; edits c.go", "plan.md a.go d.go", ""},
		{"half of its files are old", dropped + "writes plan.md a.go c.go; edits c.go", "", ""},
	})
}

func TestAWaitingPlanIsToldOnce(t *testing.T) {
	s := tell(t, "plan one-plan.md a.go; use one-plan.md; writes plan.md c.go d.go; edits c.go; edits c.go")
	if times := strings.Count(s.told, "stays active"); times != 1 {
		t.Errorf("told %d times", times)
	}
}

func TestAPlanThatWasOnlyReadIsForgottenFirst(t *testing.T) {
	var list seenList
	list.remember(seenPlan{Path: "written", Source: writtenWhole})
	list.remember(seenPlan{Path: "written", Source: readOrAmended})
	for i := range seenPlansKept {
		list.remember(seenPlan{Path: fmt.Sprint(i), Source: readOrAmended})
	}
	if len(list) != seenPlansKept || list[0].Path != "written" || list[1].Path != "1" {
		t.Errorf("kept %v", list)
	}
}

func TestStatusIn(t *testing.T) {
	for text, want := range map[string]planStatus{
		"**Status:** Done":                        statusDone,
		"# Plan\r\n\r\nstatus: shipped\r\n":       statusDone,
		"Status: Superseded by the next plan":     statusGivenUp,
		"Status: Draft":                           statusDraft,
		"# Plan\r\n\r\n> Draft, not approved\r\n": statusDraft,
		"# Plan\n**DRAFT**\n":                     statusDraft,
		"# Dark mode (draft)":                     statusDraft,
		"Date: today | Status: not yet approved":  statusDraft,
		"# Story\n\n## Status\n\nDraft":           statusDraft,
		"# Story\n\n## Status\n\nDone":            statusDone,
		"# Draft orders\ndraft: false":            statusOpen,
		"Orders that are not approved wait.":      statusOpen,
		"Status: Complete, ready to implement":    statusOpen,
		"Status: Done up to step 2":               statusOpen,
		"## Task 1\nStatus: Done":                 statusOpen,
		strings.Repeat("\n", 11) + "Status: Done": statusDone,
		strings.Repeat("\n", 12) + "Status: Done": statusOpen,
	} {
		if got := statusIn(text); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
