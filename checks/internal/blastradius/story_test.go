package blastradius

import (
	"cmp"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/report"
)

// story is a conversation in a project whose first commit has a.go, b.go, c.go, d.go and notes.md.
type story struct {
	scratch.Project
	conversation string
	// told is all that the person and the agent were told, and why requests were refused.
	told string
}

// tell takes steps that are separated by semicolons: those of [story.step] and of [scratch.Project.Do].
func tell(t *testing.T, steps string) *story {
	s := &story{Project: scratch.New(t), conversation: "first"}
	s.Do("commit a.go b.go c.go d.go notes.md")
	for step := range strings.SplitSeq(steps, ";") {
		s.step(strings.TrimSpace(step))
	}
	return s
}

func (s *story) step(step string) {
	verb, rest, _ := strings.Cut(step, " ")
	file, more, _ := strings.Cut(rest, " ")
	files := []gate.File{{Path: s.Path(file)}}
	switch verb {
	case "config":
		s.Write(".gatehouse/config.toml", rest)
	case "file":
		s.Write(file, more)
	case "plan": // FILE FILES: no hook sees it being written
		s.Write(file, planOf(more))
	case "writes": // FILE FILES: the agent writes a plan
		files[0].Content = new(planOf(more))
		s.hook(gate.Action{Kind: gate.Edit, Files: files})
		s.Write(file, planOf(more))
		s.hook(gate.Action{Kind: gate.Edited, Files: files})
	case "reads":
		s.hook(gate.Action{Kind: gate.DocumentRead, Files: files})
	case "edits":
		s.hook(gate.Action{Kind: gate.Edit, Files: files})
		s.Do("edit " + file)
		s.hook(gate.Action{Kind: gate.Edited, Files: files})
	case "runs": // COMMAND => STEP, which stands for what the command does
		command, effect, _ := strings.Cut(rest, " => ")
		s.hook(gate.Action{Kind: gate.Run, Command: command})
		s.step(effect)
		s.hook(gate.Action{Kind: gate.Ran, Command: command})
	case "prompt":
		s.hook(gate.Action{Kind: gate.Prompted, Text: rest})
	case "drafts": // FILES: the agent writes its plan in plan mode
		s.Write("idea.md", planOf(rest))
		s.hook(gate.Action{Kind: gate.Edited, Files: []gate.File{{Path: s.Path("idea.md")}}, InPlanMode: true})
	case "propose":
		s.hook(gate.Action{Kind: gate.PlanProposed, Name: "idea.md", Text: planOf(rest)})
	case "approve":
		s.hook(gate.Action{Kind: gate.PlanApproved, Name: "idea.md", Text: planOf(rest)})
	case "resume":
		s.hook(gate.Action{Kind: gate.Resumed})
	case "restart":
		s.conversation += "+"
		s.hook(gate.Action{Kind: gate.Started})
	case "clear":
		s.hook(gate.Action{Kind: gate.Ended, Cleared: true})
		s.conversation += "+"
		s.hook(gate.Action{Kind: gate.Started, Cleared: true})
	case "worktree":
		linked := s.TempDir()
		s.Git("worktree", "add", "-b", "linked", linked)
		s.Dir = linked
	case "use", "set", "drop", "defer", "undo", "check":
		s.request(func(e *event.Event) { s.hear(ask(e, verb, file, strings.Fields(more))) })
	default:
		s.Do(step)
	}
}

func ask(e *event.Event, verb, file string, more []string) (gate.Verdict, error) {
	switch verb {
	case "use":
		result, err := Use(e, file)
		return result.Verdict, err
	case "set":
		result, err := Set(e, file, more)
		return result.Verdict, err
	case "defer":
		result, err := Defer(e, "", append([]string{file}, more...), "It follows in its own pull request")
		return result.Verdict, err
	case "undo":
		result, err := UndoDeferrals(e, "", []string{file})
		return result.Verdict, err
	case "drop":
		return Drop(e)
	}
	result, err := Check(e, Query{Plan: file})
	return result.Verdict, err
}

// planOf has a table of files. "new:" and "old:" before a name plan to create and to delete the file,
// and "status:" gives the plan a status. If "x:" ticks a file, the plan has tasks instead.
func planOf(files string) string {
	header := "# Plan\n\n"
	table := "## Files\n\n| File | Change |\n|---|---|\n"
	tasks := "## Tasks\n\n"
	for word := range strings.FieldsSeq(files) {
		mark, name, isMarked := strings.Cut(word, ":")
		if !isMarked {
			name = word
		}
		if mark == "status" {
			header += "Status: " + name + "\n\n"
			continue
		}
		table += "| `" + name + "` | " + cmp.Or(map[string]string{"new": "CREATE", "old": "DELETE"}[mark], "MODIFY") + " |\n"
		tasks += "- [" + cmp.Or(map[string]string{"x": "x"}[mark], " ") + "] Update `" + name + "`\n"
	}
	if strings.Contains(files, "x:") {
		return header + tasks
	}
	return header + table
}

func (s *story) hook(action gate.Action) {
	action.Conversation = s.conversation
	s.Event(event.Hook, action, func(e *event.Event) {
		if e.Kind == gate.Prompted {
			e.Memory().NextTurn()
		}
		if ApprovalByClearing.Concerns(e) {
			s.hear(ApprovalByClearing.Check(e))
		}
		for _, recorder := range []event.Recorder{Approval, Proposals, Briefing, Starter, Follower, PlanMode} {
			if recorder.Concerns(e) {
				note, err := recorder.Record(e)
				s.hear(note.Verdict(), err)
			}
		}
	})
}

func (s *story) request(use func(*event.Event)) {
	s.Event(event.Request, gate.Action{Conversation: s.conversation}, use)
}

func (s *story) hear(verdict gate.Verdict, err error) {
	s.told += strings.Join(append(verdict.Warnings, verdict.Message, verdict.Notice), "\n")
	if err != nil {
		s.told += "error: " + err.Error()
	}
}

// standing names a plan and the files that are owed to it.
func standing(result report.Coverage) string {
	return strings.Join(append([]string{result.Plan}, pathsOf(result.Unaddressed)...), " ")
}

// row is a story, the standing of the active plan after it, and a part of what has been told by the next stop.
type row struct{ name, steps, standing, told string }

func checkRows(t *testing.T, rows []row) {
	for _, c := range rows {
		t.Run(c.name, func(t *testing.T) {
			s := tell(t, c.steps)
			s.request(func(e *event.Event) {
				result, err := Check(e, Query{})
				s.hear(result.Verdict, err)
				if got := standing(result); got != c.standing {
					t.Errorf("standing: got %q, want %q", got, c.standing)
				}
			})
			s.stop("")
			s.wantTold(c.told)
		})
	}
}

// wantTold takes "!" before a part that must be missing. Only a test that asks for an error may have one.
func (s *story) wantTold(part string) {
	part, isUnwanted := strings.CutPrefix(part, "!")
	if strings.Contains(s.told, part) == isUnwanted {
		s.Errorf("%q (unwanted: %v) in:\n%s", part, isUnwanted, s.told)
	}
	if strings.Contains(s.told, "error: ") && !strings.HasPrefix(part, "error: ") {
		s.Error(s.told)
	}
}
