package blastradius

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// stop ends a turn that touched some files.
func (s *story) stop(files string) (result AtStopResult) {
	touched := work.Touched{InTurn: strings.Fields(files), Lately: strings.Fields(files)}
	s.Event(event.Hook, gate.Action{Kind: gate.Stop, Conversation: s.conversation}, func(e *event.Event) {
		var err error
		result, err = AtStop(e, touched)
		s.hearOf(result.Found, err)
		s.hearOf(problem.Found{Problems: result.Reminders}, nil)
		NoteTold(e.Project(), result)
	})
	return result
}

func (s *story) hearOf(found problem.Found, err error) {
	s.hear(gate.Verdict{Warnings: found.Warnings}, err)
	for _, p := range found.Problems {
		s.hear(gate.Verdict{Message: p.Block, Notice: p.Cause}, nil)
	}
}

func strongestHold(found problem.Found) problem.Hold {
	hold := problem.Never
	for _, p := range found.Problems {
		hold = max(hold, p.Hold)
	}
	return hold
}

func TestAtStop(t *testing.T) {
	const named = "plan plan.md a.go b.go c.go; prompt See plan.md; edits a.go; "
	const reminder = "neither changed nor deferred"
	for _, c := range []struct {
		name, steps, touched string
		hold                 problem.Hold
		told                 string
	}{
		{"work is left", inUse + "edit a.go", "a.go", problem.Once, "  - b.go (expected: MODIFY)"},
		{"all is done", inUse + "edit a.go b.go", "a.go", problem.Never, "!b.go"},
		{"an earlier turn began it", inUse + "edit a.go", "", problem.Never, "!b.go"},
		{"the edit was undone", inUse, "a.go", problem.Never, "!b.go"},
		{"other work", inUse + "edit a.go c.go", "c.go", problem.Never, "!" + reminder},
		{"other work after setting it", inUse + "set plan.md; edit c.go", "c.go", problem.Never, reminder},
		{"other work after approving it", "approve a.go; edit c.go", "c.go", problem.Never, reminder},
		{"another conversation approved it", "approve a.go; restart; edit c.go", "c.go", problem.Never, "!" + reminder},
		{"a file of a planned folder", "plan plan.md web/ b.go; use plan.md; edit web/x.go", "web/x.go", problem.Once, "b.go"},
		{"the ticked tasks are done", inUse + "plan plan.md x:a.go b.go; edit a.go", "a.go", problem.Never, reminder},
		{"a ticked task is not done", "plan plan.md x:a.go x:b.go c.go; use plan.md; edit a.go", "a.go", problem.Once, "1 of 2 affected"},
		{"written and begun", "writes plan.md a.go b.go; edits a.go", "a.go", problem.Once, "b.go"},
		{"only named, and one file changed", named, "a.go", problem.Never, "neither changed nor deferred: b.go, c.go"},
		{"only read, and one file changed", "plan plan.md a.go b.go; reads plan.md; edits a.go", "a.go", problem.Never, "b.go"},
		{"only named, and two files changed", named + "edits b.go", "b.go", problem.Once, "c.go"},
		{"only named, and a task ticked", named + "plan plan.md a.go x:b.go c.go", "a.go", problem.Once, "b.go"},
		{"only named, and then set", named + "set plan.md", "a.go", problem.Once, "b.go"},
		{"set to warn", `config stop = "warn"; ` + inUse + "edit a.go", "a.go", problem.Never, "neither changed nor deferred: b.go"},
		{"set to off", `config stop = "off"; ` + inUse + "edit a.go", "a.go", problem.Never, "!b.go"},
		{"the plan cannot be read", "file plan.md Think.; use plan.md; edit c.go", "c.go", problem.Never, "error: plan.md names no file"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := tell(t, c.steps)
			s.told = ""
			if hold := strongestHold(s.stop(c.touched).Found); hold != c.hold {
				t.Errorf("hold: got %v, want %v", hold, c.hold)
			}
			s.wantTold(c.told)
		})
	}
}

func TestNewsWaitsForOneStopOnly(t *testing.T) {
	s := tell(t, inUse+"plan next.md c.go; set next.md; defer c.go")
	for _, want := range []int{2, 0} {
		if news := s.stop("").Problems; len(news) != want {
			t.Errorf("got %v, want %d", news, want)
		}
	}
}

func TestAtHandOver(t *testing.T) {
	const pr = "gh pr create"
	const begun = inUse + "commit a.go; "
	const held, free = problem.Always, problem.Never
	for _, c := range []struct {
		name, steps, command string
		hold                 problem.Hold
		told                 string
	}{
		{"finished", begun + "commit b.go", pr, free, ""},
		{"unfinished", begun, pr, held, "!no part of this command line"},
		{"a draft", begun, pr + " --draft", free, "has not yet changed or deferred b.go"},
		{"not committed", begun + "edit b.go", pr, held, "Commit it: b.go is changed but not committed"},
		{"nothing is committed", inUse + "commit c.go; edit a.go b.go", pr, held, "Commit them: a.go, b.go are changed but not committed, " +
			"and only commits count here.\n\nBLAST RADIUS COVERAGE INCOMPLETE: 2 of 2 affected files are unaddressed.\n\n" +
			"  - a.go (expected: MODIFY)\n  - b.go (expected: MODIFY)\nCoverage: 0 covered, 0 deferred, 2 unaddressed"},
		{"more than a commit is missing", inUse + "commit c.go; edit a.go", pr, held, "2 unaddressed\n\nCommit it: a.go"},
		{"a deferral that is not committed", begun + "defer b.go", pr, free, "plan.coverage.md is not committed"},
		{"committed on the same line", begun + "edit b.go", "git commit -am x && " + pr, free, ""},
		{"committed by name", begun + "edit b.go", "git commit -m x b.go && " + pr, free, ""},
		{"left out of that commit", begun + "edit b.go", "git add c.go && git commit -m b.go && " + pr, held, "Commit it"},
		{"a new file that -a leaves out", begun + "edit b.go; set plan.md e.go; edit e.go", "git commit -am x && " + pr, held, "e.go is changed"},
		{"a new file that add -u leaves out", begun + "set plan.md e.go; edit b.go e.go", "git add -u; git commit; " + pr, held, "e.go is changed"},
		{"a new file that is added", begun + "set plan.md e.go; edit b.go e.go", "git add -A; git commit; " + pr, free, ""},
		{"git overlooks it", begun + "git update-index --skip-worktree b.go; edit b.go", "git commit -am x; " + pr, held, "git leaves b.go out"},
		{"edited on the same line", begun, "echo x > b.go; " + pr, held, "no part of this command line has run"},
		{"a plan that nobody set", "plan plan.md a.go b.go; commit a.go", pr, held, "--plan plan.md"},
		{"only a plan", inUse + "commit", pr, free, ""},
		{"only a plan, with a commit", inUse, "git add -A; git commit; " + pr, free, ""},
		{"two plans", begun + "plan b-plan.md c.go; commit", pr, held, "b-plan.md also has files to change or defer: c.go"},
		{"approved here", "approve a.go; commit c.go", pr, held, ""},
		{"approved elsewhere and never begun", "approve a.go; restart; commit c.go", pr, free, "never begun"},
		{"approved elsewhere and begun", "approve a.go b.go; restart; commit a.go", pr, held, ""},
		{"the target has the change", "git checkout -b base; commit b.go; git checkout -b top; " + begun, pr + " --base base", held, ""},
		{"one's own branch goes along", "git checkout -b base; commit b.go; git checkout -b top base; " + begun, pr, free, ""},
		{"another branch with a plan", begun + "git checkout main", pr + " --head work", free, "error: plan.md is the plan of work"},
		{"another branch without one", "git branch other; " + begun, pr + " --head other", free, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := tell(t, "git checkout -b work; "+c.steps)
			s.told = ""
			s.Event(event.Hook, gate.Action{Kind: gate.Run, Command: c.command, Conversation: s.conversation}, func(e *event.Event) {
				handOvers, err := handover.Find(e)
				s.Must(err)
				found, err := AtHandOver(e, handOvers[0])
				s.hearOf(found, err)
				if hold := strongestHold(found); hold != c.hold {
					t.Errorf("hold: got %v, want %v", hold, c.hold)
				}
			})
			s.wantTold(c.told)
		})
	}
}

func TestThePlansOfABranch(t *testing.T) {
	const branch = "git checkout -b work; "
	const old = "plan plan.md a.go b.go c.go; commit; commit a.go; " + branch
	const deferred = "plan plan.md a.go b.go c.go; use plan.md; defer b.go; drop; commit a.go; " + branch
	for _, c := range []row{
		{"a new plan", branch + "plan plan.md a.go b.go; commit a.go", "plan.md b.go", ""},
		{"only planning", branch + "plan plan.md a.go; commit docs/example.go", "plan.md", "not checked yet"},
		{"a plan and a host's settings", branch + "plan plan.md a.go; commit opencode.json .mcp.json .gatehouse/hookshim", "plan.md", "not checked yet"},
		{"a list of tasks", branch + "plan tasks/tasks-dark-mode.md a.go b.go; commit a.go", "tasks/tasks-dark-mode.md b.go", ""},
		{"a BMAD story", branch + "plan " + story12 + " a.go b.go; commit a.go", story12 + " b.go", ""},
		{"a story and the sprint's status", branch + "plan " + story12 + " a.go; commit _bmad-output/implementation-artifacts/sprint-status.yaml",
			story12, "not checked yet"},
		{"the next plan names a deferred file", deferred + "plan plan.md b.go d.go; commit d.go", "plan.md b.go", ""},
		{"a deferral lasts while its plan goes on", deferred + "commit plan.md c.go", "plan.md", ""},
		{"other source", branch + "plan plan.md a.go; commit c.go", "plan.md a.go", ""},
		{"a planned document", branch + "plan plan.md a.go notes.md; commit notes.md", "plan.md a.go", ""},
		{"a planned folder that holds the plan", branch + "plan docs/plan.md a.go docs/; commit", "docs/plan.md", "not checked yet"},
		{"abandoned", branch + "plan plan.md status:Abandoned a.go; commit c.go", "plan.md", "abandoned or superseded"},
		{"called done", branch + "plan plan.md status:Done a.go; commit c.go", "plan.md a.go", ""},
		{"shortened", branch + "plan plan.md a.go b.go; commit; plan plan.md a.go; commit a.go", "plan.md", "no longer names b.go"},
		{"files that are no plans", branch + "plan plans/README.md a.go; plan done/plan.md a.go; file plan.md Think.; commit c.go", "", ""},
		{"an old plan that is left alone", old + "commit b.go", "", ""},
		{"an old plan that is only edited", old + "commit plan.md d.go", "plan.md", "belong to earlier work"},
		{"an old plan that is renamed", old + "git mv plan.md my-plan.md; commit d.go", "my-plan.md", "belong to earlier work"},
		{"an old plan that is carried on", old + "commit plan.md b.go", "plan.md c.go", ""},
		{"an old plan that is added to", old + "plan plan.md a.go b.go c.go d.go; commit e.go", "plan.md d.go", ""},
		{"an old plan with a new deferral", old + "use plan.md; defer b.go; drop; commit", "plan.md c.go", ""},
		{"an old plan that somebody set", old + "use plan.md; commit plan.md d.go", "plan.md a.go b.go c.go", ""},
		{"an old plan that loses a file", old + "plan plan.md a.go b.go; commit b.go", "plan.md", "no longer names c.go"},
		{"an old file with a new plan", old + "plan plan.md a.go d.go new:e.go; commit d.go", "plan.md a.go e.go", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := tell(t, c.steps)
			s.request(func(e *event.Event) {
				b, err := OpenBranch(e, Query{Committed: true})
				s.Must(err)
				got := ""
				for _, plan := range b.PlansBesides("") {
					result, err := b.Check(Query{Plan: plan, Committed: true})
					s.hear(result.Verdict, err)
					got += standing(result)
				}
				if got != c.standing {
					t.Errorf("got %q, want %q", got, c.standing)
				}
			})
			s.wantTold(c.told)
		})
	}
}
