package work

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

// converse takes steps, and returns what the last stop saw. "runs COMMAND => STEP" has the step for its effect.
func converse(s scratch.Project, steps string) (seen Touched) {
	hook := func(conversation string, action gate.Action) {
		action.Conversation = conversation
		s.Event(event.Hook, action, func(e *event.Event) {
			if e.Kind == gate.Prompted {
				e.Memory().NextTurn()
			}
			if Tracker.Concerns(e) {
				s.Must(track(e))
			}
			if e.Kind == gate.Stop {
				var err error
				seen, err = AtStop(e)
				s.Must(err)
			}
		})
	}
	for step := range strings.SplitSeq(steps+"; stop", "; ") {
		switch verb, rest, _ := strings.Cut(step, " "); verb {
		case "prompt":
			hook("own", gate.Action{Kind: gate.Prompted})
		case "stop":
			hook("own", gate.Action{Kind: gate.Stop})
		case "own", "other":
			s.Do("edit " + rest)
			hook(verb, gate.Action{Kind: gate.Edited, Files: []gate.File{{Path: s.Path(rest)}}})
		case "runs":
			command, effect, _ := strings.Cut(rest, " => ")
			hook("own", gate.Action{Kind: gate.Run, Command: command})
			s.Do(effect)
			hook("own", gate.Action{Kind: gate.Ran, Command: command})
		default:
			s.Do(step)
		}
	}
	return seen
}

func TestWhatAConversationHasTouched(t *testing.T) {
	const side = "git checkout -b side; commit b.go; git checkout main; "
	// want has the files of this turn, of late, by programs, and of all turns.
	for _, c := range []struct{ name, steps, want string }{
		{"a tool", "own a.go", "[a.go] [a.go] [] [a.go]"},
		{"a command that names it", "runs echo x > a.go => edit a.go", "[a.go] [a.go] [] [a.go]"},
		{"a program", "runs python3 fix.py => edit a.go", "[a.go] [a.go] [a.go] [a.go]"},
		{"a program, then a tool", "runs ./fix.sh => edit a.go; stop; own a.go", "[a.go] [a.go] [a.go] [a.go]"},
		{"a program in the background", "runs ./fix.sh &; stop; edit a.go", "[a.go] [a.go] [a.go] [a.go]"},
		{"a command that only reads", "runs cat a.go => edit a.go", "[] [] [] []"},
		{"an earlier turn", "own a.go; stop; prompt; own b.go", "[b.go] [b.go] [] [a.go b.go]"},
		{"a turn with no stop", "own a.go; prompt; own b.go", "[b.go] [a.go b.go] [] [a.go b.go]"},
		{"a program in a turn with no stop", "runs ./fix.sh => edit a.go; prompt", "[] [a.go] [a.go] [a.go]"},
		{"a program after a stop", "runs ./fix.sh; stop; runs ./fix.sh => edit a.go; prompt", "[] [a.go] [a.go] [a.go]"},
		{"the person, between turns", "runs ./fix.sh; stop; edit a.go; prompt; runs ./fix.sh", "[] [] [] []"},
		{"another conversation", "runs ./fix.sh => edit a.go; other b.go", "[a.go] [a.go] [a.go] [a.go]"},
		{"a change of branch", side + "runs ./fix.sh => edit a.go; runs git switch side => git switch side", "[a.go] [a.go] [a.go] [a.go]"},
		{"a merge of its own branch", side + "runs git merge side => git merge side", "[b.go] [b.go] [b.go] [b.go]"},
		{"a merge of the default branch", "git branch work; commit b.go; git switch work; runs git merge main => git merge main", "[] [] [] []"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := scratch.New(t)
			s.Do("commit a.go b.go")
			seen := converse(s, c.steps)
			if got := fmt.Sprint(seen.InTurn, seen.Lately, seen.ByPrograms, seen.Ever); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAFullRecordMakesRoomForTheNewTurn(t *testing.T) {
	all := touches{Files: map[string]touch{}}
	for i := range mostFilesTracked + 1 {
		all.put(fmt.Sprint(i), 1, 1, false)
	}
	if !all.Overflowed || len(all.Files) != mostFilesTracked {
		t.Errorf("%d files, overflowed: %v", len(all.Files), all.Overflowed)
	}
	all.put("new", 2, 2, false)
	if _, isKept := all.Files["new"]; !isKept {
		t.Error("the new turn's file was lost")
	}
}

func TestTheBaseOfAConversation(t *testing.T) {
	for steps, want := range map[string]string{
		"commit a.go; own b.go":                               "HEAD",
		"own a.go; commit; own b.go; commit":                  "HEAD~2",
		"git checkout -b work; commit a.go; own b.go; commit": "main",
	} {
		s := scratch.New(t)
		s.Do("commit a.go b.go")
		converse(s, steps)
		// A request belongs to no conversation.
		for _, conversation := range []string{"own", ""} {
			s.Event(event.Inspect, gate.Action{Conversation: conversation}, func(e *event.Event) {
				if base, err := FindBase(e, Options{}); base.Commit != s.Git("rev-parse", want) {
					t.Errorf("%s: got %v, %v, want %s", steps, base, err, want)
				}
			})
		}
	}
}

func TestAWatchSeesWhatACommandChanges(t *testing.T) {
	for _, c := range []struct {
		command, effect string
		files, created  []string
	}{
		{"./fix.sh", "edit a.go new.go c.go", []string{"a.go", "new.go"}, []string{"new.go"}},
		{"echo x > c.go", "edit c.go", []string{"c.go"}, nil},
		{"sed -i s/no/match/ a.go", "", nil, nil},
		{"git pull && ./fix.sh", "edit a.go", nil, nil},
		{"git restore a.go", "edit a.go", nil, nil},
	} {
		s := scratch.New(t)
		s.Do("commit a.go b.go c.go")
		s.Event(event.Hook, gate.Action{Kind: gate.Run, Call: "1", Command: c.command}, func(e *event.Event) {
			Watch(e, []string{"a.go", "b.go", "new.go"})
		})
		s.Do(c.effect)
		s.Event(event.Hook, gate.Action{Kind: gate.Run, Call: "2"}, func(e *event.Event) { Watch(e, []string{"a.go"}) })
		s.Event(event.Hook, gate.Action{Kind: gate.Ran, Call: "1", Command: c.command}, func(e *event.Event) {
			if got := EndWatch(e); !slices.Equal(got.Files, c.files) || !slices.Equal(got.Created, c.created) {
				t.Errorf("%s: got %+v", c.command, got)
			}
		})
	}
}

func TestChangesHaveTheirTextsAndCounts(t *testing.T) {
	s := scratch.New(t)
	s.Do("commit a.go gone.go same.go notes.md; edit a.go new.go notes.md; git rm gone.go")
	s.Write("huge.go", strings.Repeat("x", LargestFileRead+1))
	changes, err := Since(open(s), s.Git("rev-parse", "HEAD"))
	s.Must(err)
	texts, unread := changes.Read()
	got := fmt.Sprint(unread)
	for _, text := range texts {
		got += fmt.Sprint(" ", text.Path, ":", strings.Count(text.Before, "\n"), ">", strings.Count(text.After, "\n"))
	}
	if want := "[huge.go] a.go:1>2 gone.go:1>0 new.go:0>1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	counts, err := changes.CountLines()
	s.Must(err)
	got = ""
	for _, count := range counts[:2] {
		got += fmt.Sprintf("%s +%d -%d;", count.Change, count.Added, count.Removed)
	}
	if want := "MODIFY +1 -0;DELETE +0 -1;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
