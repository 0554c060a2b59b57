package blastradius

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

const (
	inUse    = "plan plan.md a.go b.go; use plan.md; "
	approved = ".gatehouse/local/plans/idea.md"
)

func TestAPlanDoesNotShrinkByItself(t *testing.T) {
	const shorter = inUse + "plan plan.md a.go; "
	checkRows(t, []row{
		{"edited", shorter, "plan.md a.go b.go", "plan.md no longer names b.go"},
		{"set again by the agent", shorter + "set plan.md", "plan.md a.go b.go", ""},
		{"accepted by the person", shorter + "use plan.md", "plan.md a.go", "!no longer names"},
		{"deleted", inUse + "git clean -f plan.md", "plan.md a.go b.go", "gatehouse plan drop"},
		{"grown and shrunk", inUse + "plan plan.md a.go b.go c.go; writes plan.md a.go", "plan.md a.go b.go c.go", ""},
		{"added to", inUse + "set plan.md c.go web/", "plan.md a.go b.go c.go web/", "!no longer names"},
		{"the person forgives what was added", inUse + "set plan.md c.go; use plan.md", "plan.md a.go b.go", ""},
		{"a path outside is not added", inUse + "set plan.md ../x.go", "plan.md a.go b.go", `error: add: "../x.go"`},
		{"left for another", inUse + "plan next.md c.go; set next.md", "next.md c.go", "plan.md still had files to change: a.go, b.go"},
		{"left when finished", inUse + "edit a.go b.go; plan next.md c.go; set next.md", "next.md c.go", "!still had"},
		{"left and taken up again", shorter + "plan next.md c.go; set next.md; set plan.md", "plan.md a.go b.go", ""},
		{"replaced by the person and set again", shorter + "plan next.md c.go; use next.md; set plan.md", "plan.md a.go", ""},
		{"setting it again keeps its base", inUse + "commit a.go; set plan.md", "plan.md b.go", ""},
	})
}

func TestWhenAPlanEnds(t *testing.T) {
	const onBranch = "git checkout -b work; " + inUse + "commit a.go; check; "
	checkRows(t, []row{
		{"dropped", inUse + "drop", "", "plan.md is no longer active"},
		{"the plan before does not come back", inUse + "plan next.md c.go; set next.md; drop", "", ""},
		{"finished, at a start", inUse + "edit a.go; defer b.go; restart", "", "plan.md is finished"},
		{"finished, on resuming", inUse + "edit a.go b.go; resume", "plan.md", ""},
		{"unfinished, at a start", inUse + "edit a.go; restart", "plan.md b.go", "has 1 of its 2 files still to change: b.go"},
		{"finished, during a merge", "git checkout -b side; commit c.go; git checkout main; " + inUse +
			"commit a.go b.go; git merge --no-commit side; restart", "plan.md", ""},
		{"merged", onBranch + "git checkout main; git merge work", "", "neither changed nor deferred: b.go"},
		{"merged while no hook ran", "git checkout -b work; " + inUse + "commit a.go; git checkout main; git merge work", "", "was merged"},
		{"squashed", onBranch + "git checkout main; git merge --squash work; commit c.go", "", "was merged"},
		{"its branch is deleted", onBranch + "git checkout main; git branch -D work", "", "merged or deleted"},
		{"its branch is renamed", onBranch + "git branch -m better; git checkout main; check; git checkout better", "plan.md b.go", "!was merged"},
		{"other work is merged", "git checkout -b work; " + inUse + "commit c.go; git branch -f main work", "plan.md a.go b.go", "!was merged"},
		{"it only catches up", "git checkout -b work; " + inUse + "git checkout main; commit a.go; git checkout work; git merge main",
			"plan.md a.go b.go", "!was merged"},
		{"work from before approval is merged", "git checkout -b work; commit a.go; approve a.go b.go; git branch -f main work",
			approved + " a.go b.go", "!was merged"},
	})
}

func TestOnlyTheNextPlanCounts(t *testing.T) {
	const begun = "writes plan.md a.go b.go c.go; edits a.go; defer b.go; "
	const branch = "git checkout -b work; "
	const merged = "commit; git checkout main; git merge work; git branch -D work; "
	for name, first := range map[string]string{
		"merged":                 branch + begun + merged,
		"and the next branch":    branch + begun + merged + "git checkout -b next; ",
		"and the same name":      branch + begun + merged + branch,
		"squashed":               branch + begun + "commit; git checkout main; git merge --squash work; commit; git branch -D work; ",
		"its branch stays":       branch + begun + "commit; git checkout main; git merge work; git checkout -b next; ",
		"set before its branch":  "plan plan.md a.go b.go c.go; use plan.md; " + branch + "edits a.go; defer b.go; " + merged,
		"on the default branch":  begun + "edits c.go; commit; ",
		"deferrals are left out": "file .git/info/exclude *.coverage.md; " + branch + begun + merged,
	} {
		checkRows(t, []row{
			{name + ", other files", first + "writes plan.md d.go new:e.go; edits d.go", "plan.md e.go", "!no longer names"},
			{name + ", the same files", first + "writes plan.md a.go b.go d.go; edits d.go", "plan.md a.go b.go", "!already defers"},
			{name + ", set by the person", first + "plan plan.md a.go b.go; use plan.md", "plan.md a.go b.go", ""},
			{name + ", set by the agent", first + "plan plan.md b.go; set plan.md", "plan.md b.go", ""},
			{name + ", another deferral", first + "plan plan.md b.go d.go; use plan.md; defer d.go", "plan.md b.go", ""},
			{name + ", deferred again", first + "plan plan.md b.go d.go; use plan.md; defer b.go", "plan.md d.go", ""},
		})
	}
	checkRows(t, []row{
		{"what was left is told", branch + begun + merged, "", "neither changed nor deferred: c.go."},
		{"the same plan does not start again", branch + begun + merged + "reads plan.md; edits c.go", "", ""},
		{"thrown away", branch + begun + "commit; git checkout main; git branch -D work", "", "merged or deleted"},
		{"its work moves to another branch", branch + begun + "git checkout -b better; git branch -D work", "plan.md c.go", ""},
		{"unfinished work does not give way", begun + "commit; plan plan.md d.go", "plan.md d.go c.go", "no longer names c.go"},
		{"nor does uncommitted work", begun + "edits c.go; plan plan.md d.go", "plan.md d.go", ""},
	})
}

func TestAPlanIsAnnouncedOnce(t *testing.T) {
	for steps, want := range map[string]int{
		"drafts a.go b.go; drafts a.go b.go; propose a.go b.go; approve a.go b.go; edits a.go": 1,
		"drafts a.go; propose a.go; clear; edits a.go":                                         1,
		"approve a.go; edits a.go":                                                             1,
		// The person is told again if they accept other files than they were shown, or ask for another plan.
		"drafts a.go; drafts a.go b.go; drafts c.go; propose c.go; approve c.go":   2,
		"drafts a.go; propose a.go; prompt No; drafts b.go; approve b.go":          2,
		"drafts a.go; approve a.go; edits a.go; drafts a.go; approve a.go; resume": 2,
	} {
		told := tell(t, steps).told
		if got := strings.Count(told, "If you accept") + strings.Count(told, "approved plan is active"); got != want {
			t.Errorf("%s: announced %d times, want %d", steps, got, want)
		}
	}
}

func TestWhereAPlanApplies(t *testing.T) {
	const tasks = "plan specs/001-cart/tasks.md a.go b.go; "
	const pin = `file .specify/feature.json {"feature_directory": "specs/001-cart"}; `
	const cart = "specs/001-cart/tasks.md"
	checkRows(t, []row{
		{"a new branch", inUse + "git checkout -b new", "plan.md a.go b.go", ""},
		{"an older branch", "git branch old; " + inUse + "git checkout old", "", "plan.md applies on main"},
		{"begun on an older branch", "git branch old; " + inUse + "git checkout old; edits a.go", "", "was set on another branch"},
		{"other files on an older branch", "git branch old; " + inUse + "git checkout old; edits c.go", "", "!was set on another branch"},
		{"a worktree of the same conversation", "prompt plan.md; writes plan.md a.go b.go; use plan.md; worktree; edits a.go",
			".gatehouse/local/plans/plan.md b.go", ""},
		{"other files in that worktree", "writes plan.md a.go b.go; use plan.md; worktree; edits c.go", "", ""},
		{"a worktree of another conversation", inUse + "worktree; restart; edits a.go", "", ""},
		{"Spec Kit's branch", "git checkout -b 001-cart; " + tasks, cart + " a.go b.go", ""},
		{"Spec Kit's number", "git checkout -b fix/001-totals; " + tasks, cart + " a.go b.go", ""},
		{"a number that two features have", "git checkout -b 001-totals; plan specs/001-pay/tasks.md c.go; " + tasks, "", ""},
		{"a set plan before Spec Kit's", "git checkout -b 001-cart; " + tasks + "plan plan.md c.go; use plan.md", "plan.md c.go", ""},
		{"Spec Kit's plan outlasts a start", "git checkout -b 001-cart; " + tasks + "edit a.go b.go; restart", cart, ""},
		{"Spec Kit's plan, dropped", "git checkout -b 001-cart; " + tasks + "drop", "", ""},
		{"a pin", "git checkout -b work; " + tasks + pin, cart + " a.go b.go", ""},
		{"a pin, dropped", "git checkout -b work; " + tasks + pin + "drop", "", ""},
		{"a pin of merged work", tasks + pin + "commit; commit a.go b.go; git checkout -b next", "", ""},
		{"a pin on a branch of other work", tasks + pin + "commit; git checkout -b next; commit c.go", "", ""},
		{"a pin whose work begins", tasks + pin + "commit; git checkout -b next; commit c.go; check; edit a.go", cart + " b.go", ""},
		{"a broken pin", tasks + "file .specify/feature.json {", "", "feature.json was ignored"},
	})
}

func TestApproval(t *testing.T) {
	checkRows(t, []row{
		{"approved", "approve a.go b.go", approved + " a.go b.go", "Files to change or defer: a.go, b.go."},
		{"earlier edits cover nothing", "edit a.go b.go; approve a.go b.go; edit b.go", approved + " a.go", ""},
		{"earlier commits cover nothing", "git checkout -b work; commit a.go; approve a.go", approved + " a.go", ""},
		{"it replaces the last", "approve a.go; approve b.go", approved + " b.go", ""},
		{"only proposed", "propose a.go; edits a.go", "", "the agent must change or defer: a.go"},
		{"with a clear context", "propose a.go b.go; clear; edits a.go", approved + " b.go", ""},
		{"cleared for another prompt", "propose a.go b.go; clear; prompt Something else; edits a.go", "", ""},
		{"turned down before clearing", "propose a.go b.go; prompt No; clear; edits a.go", "", ""},
	})
}

func TestAKeptPlanIsWithdrawnOnlyIfNothingCameOfIt(t *testing.T) {
	for work, want := range map[string]string{"": "b.go", "edit a.go": "a.go", "defer a.go": "a.go"} {
		s := tell(t, "config keep_plans = true; approve a.go; "+work+"; approve b.go")
		if kept, err := os.ReadFile(s.Path(".gatehouse/plans/idea.md")); string(kept) != planOf(want) {
			t.Errorf("after %q: kept %q, %v", work, kept, err)
		}
	}
}

func TestTheTableIsAskedForOnceATurn(t *testing.T) {
	s := tell(t, "prompt Not in plan mode")
	for _, kind := range []gate.Kind{gate.Prompted, gate.Ran, gate.PlanModeEntered, gate.Prompted} {
		s.hook(gate.Action{Kind: kind, InPlanMode: true})
	}
	if times := strings.Count(s.told, tableRequest); times != 2 {
		t.Errorf("asked %d times in two turns", times)
	}
}

func TestDeferrals(t *testing.T) {
	const web = "commit web/x.go web/y.go; plan plan.md a.go web/x.go web/y.go; use plan.md; "
	const all = "plan.md a.go web/x.go web/y.go"
	checkRows(t, []row{
		{"one file", inUse + "defer a.go", "plan.md b.go", "Still to change or defer: b.go."},
		{"the last file", inUse + "defer a.go b.go", "plan.md", "No other planned file is left."},
		{"shown at the stop", inUse + "defer a.go", "plan.md b.go", "a.go: It follows in its own pull request"},
		{"a folder means its owed files", web + "edit web/x.go; defer web", "plan.md a.go", "Deferred web/y.go."},
		{"a folder of deferred files", web + "defer web/; defer web/", "plan.md a.go", ""},
		{"a finished folder", web + "edit web/x.go web/y.go; defer web", "plan.md a.go", "error: no planned file in"},
		{"the start of a folder's name", web + "defer we", all, "error: plan.md does not name"},
		{"one wrong path refuses all", web + "defer a.go wbe/y.go", all, `error: plan.md does not name "wbe/y.go" as a file to change, ` +
			"so there is nothing to defer; the nearest planned file is web/y.go"},
		{"a changed file", inUse + "edit a.go; defer a.go", "plan.md b.go", "so it counts as covered"},
		{"taken back", inUse + "defer a.go b.go; undo a.go", "plan.md a.go", "Took back the deferral of a.go"},
		{"nothing to take back", inUse + "defer a.go; undo b.go", "plan.md b.go", `error: "b.go" is not deferred`},
		{"no plan", "defer a.go", "", "error: no plan is active"},
		{"an open code block", inUse + "file plan.coverage.md ```; defer a.go", "plan.md a.go b.go", "error: plan.coverage.md cannot take"},
		{"left from an earlier plan", inUse + "defer a.go; drop; use plan.md", "plan.md b.go", "already defers a.go"},
		{"it publishes an approved plan", "approve a.go b.go; defer a.go; git add .gatehouse/plans/idea.md", approved + " b.go", ""},
	})
}

func TestCleanReason(t *testing.T) {
	longest := strings.Repeat("éa", longestReason/2)
	for reason, want := range map[string]string{" Waits\nfor  sales ": "Waits for sales", "TODO": "", longest: longest, longest + "a": ""} {
		if got, err := CleanReason(reason, errNoReason); got != want || (err == nil) != (want != "") {
			t.Errorf("%.20q: got %.20q, %v", reason, got, err)
		}
	}
}

func TestForgivenAreTheOwedFilesThatTheNextPlanLacks(t *testing.T) {
	tell(t, "plan plan.md a.go b.go c.go; use plan.md; edit c.go; plan next.md a.go").request(func(e *event.Event) {
		if got := Forgiven(e, "next.md"); !slices.Equal(got, []string{"b.go"}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestUnplannedFilesLeaveOutThePlanAndOurOwn(t *testing.T) {
	tell(t, inUse+"config keep_plans = true; defer b.go; edit a.go c.go new.go").request(func(e *event.Event) {
		result, err := Check(e, Query{Unplanned: true})
		if got := pathsOf(result.Unplanned); !slices.Equal(got, []string{"c.go", "new.go"}) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestAWorkflowsPlan(t *testing.T) {
	const analysis = "docs/requirements/cart/impact-analysis.md"
	in := func(phase string) string {
		return `file .isdlc/state.json {"active_workflow": {"artifact_folder": "cart", "current_phase": "` + phase + `"}}; ` +
			"plan " + analysis + " a.go b.go; check; "
	}
	const shrinks = "plan " + analysis + " a.go"
	checkRows(t, []row{
		{"it may shrink while it is written", in("02-analysis") + shrinks, analysis + " a.go", ""},
		{"but not in implementation", in("06-implementation") + shrinks, analysis + " a.go b.go", ""},
		{"it comes before a set plan", in("02-analysis") + "plan plan.md c.go; use plan.md", analysis + " a.go b.go", "its own plan"},
		{"it cannot be dropped", in("06-implementation") + "drop", analysis + " a.go b.go", "error: " + analysis + " is the active workflow's"},
		{"it stays even when finished", in("06-implementation") + "edit a.go b.go; writes plan.md c.go d.go; edits c.go", analysis, "stays active"},
	})
}

func TestADamagedLedger(t *testing.T) {
	const damaged = inUse + "file .gatehouse/local/plans.json {; "
	checkRows(t, []row{
		{"is no pass", damaged, "", "error: "},
		{"is set aside by the person", damaged + "use plan.md", "plan.md a.go b.go", ""},
		{"but not by the agent", damaged + "set plan.md", "", "error: "},
	})
}

func TestOnlyWhatAnOlderReaderMisreadIsForgotten(t *testing.T) {
	s := tell(t, "plan plan.md a.go b.go c.go; use plan.md")
	s.Write("plan.md", planOf("a.go")+"\nFor reference, see `b.go` and `src/c.go`.\n")
	s.request(func(e *event.Event) {
		s.Must(planstore.Update(e.Project(), func(ledger *planstore.Ledger) { ledger.Records[0].ReaderVersion = 0 }))
		if result, err := Check(e, Query{}); standing(result) != "plan.md a.go c.go" {
			t.Errorf("got %s, %v", standing(result), err)
		}
	})
}

func TestAPlanOutsideTheProjectIsCopied(t *testing.T) {
	for _, c := range []struct{ folder, step, want string }{
		{".claude/plans", "prompt Do ~/.claude/plans/idea.md", approved + " b.go"},
		{"plans", "prompt Do ~/plans/idea.md", ""},
		{"plans", "use HOME/plans/idea.md", approved + " b.go"},
	} {
		s := tell(t, "")
		home := scratch.Project{T: t, Dir: os.Getenv("HOME")}
		home.Write(c.folder+"/idea.md", planOf("a.go b.go"))
		s.step(strings.Replace(c.step, "HOME", home.Dir, 1))
		s.step("edits a.go")
		s.request(func(e *event.Event) {
			if result, err := Check(e, Query{}); standing(result) != c.want {
				t.Errorf("%s: got %q, %v", c.step, standing(result), err)
			}
		})
	}
}

func TestANameToDeferIsFromTheRootBeforeTheWorkingFolder(t *testing.T) {
	s := tell(t, "commit web/a.go web/x.go; plan plan.md a.go web/a.go web/x.go; use plan.md")
	s.Event(event.Request, gate.Action{Dir: s.Path("web")}, func(e *event.Event) {
		result, err := Defer(e, "", []string{"a.go", "x.go"}, "They follow in another pull request")
		if !slices.Equal(result.Paths, []string{"a.go", "web/x.go"}) {
			t.Errorf("got %q, %v", result.Paths, err)
		}
	})
}

func TestAProposalIsShownAgainOnlyIfItsFilesChange(t *testing.T) {
	s := tell(t, "propose a.go; propose a.go; propose b.go")
	if times := strings.Count(s.told, "If you accept this plan"); times != 2 {
		t.Errorf("shown %d times", times)
	}
}
