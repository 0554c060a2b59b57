package receipt

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

func owed(size int) problem.Problem {
	return problem.Problem{Kind: problem.Plan, Key: "plan.md", Size: size}
}

func skipped(test string) problem.Problem {
	return problem.Problem{Kind: problem.Finding, Key: test, Cause: test + " is skipped."}
}

func TestWhichStopsAreHeld(t *testing.T) {
	type stop struct {
		turn     int
		problems []problem.Problem
		isHeld   bool
	}
	held := func(turn int, problems ...problem.Problem) stop { return stop{turn, problems, true} }
	free := func(turn int, problems ...problem.Problem) stop { return stop{turn, problems, false} }
	for name, stops := range map[string][]stop{
		"once for the same reason":    {held(1, skipped("a")), free(1, skipped("a"))},
		"not for fewer of them":       {held(1, skipped("a"), skipped("b")), free(1, skipped("b"))},
		"again for a new one":         {held(1, skipped("a")), held(1, skipped("a"), skipped("b"))},
		"again while a list shrinks":  {held(1, owed(3)), held(1, owed(2)), free(1, owed(2)), free(1, owed(4))},
		"not in each turn":            {held(1, owed(3)), free(2, owed(2)), free(3, owed(1))},
		"three times at most":         {held(1, skipped("a")), held(1, skipped("b")), held(1, owed(2)), free(1, skipped("c"))},
		"the next turn has its three": {held(1, skipped("a")), held(1, skipped("b")), held(1, skipped("c")), held(2, skipped("d"))},
	} {
		var h holds
		var earlier []problem.Problem
		hasHeld := func(p problem.Problem) bool {
			return slices.ContainsFunc(earlier, func(other problem.Problem) bool { return other.Key == p.Key })
		}
		for i, s := range stops {
			next, isHeld := h.after(s.turn, s.problems, hasHeld)
			if isHeld != s.isHeld {
				t.Errorf("%s: stop %d is held: %t", name, i+1, isHeld)
			}
			if isHeld {
				h = next
				earlier = append(earlier, s.problems...)
			}
		}
	}
}

func TestAProblemIsToldOnce(t *testing.T) {
	memory := conversation.Open(project.Open(t.Context(), t.TempDir(), "", project.ReadOnly), "a")
	vanished := skipped("a")
	vanished.Kind = problem.VanishedTest
	news := problem.Problem{Kind: problem.News, Key: "deferred", Repeats: true}
	if got := untold(memory, []problem.Problem{vanished, news}); len(got) != 2 {
		t.Errorf("at first %v is told", got)
	}
	got := untold(memory, []problem.Problem{skipped("a"), skipped("b"), news})
	if want := []problem.Problem{skipped("b"), news}; !slices.EqualFunc(got, want, problem.Problem.Equal) {
		t.Errorf("then %v is told, want %v", got, want)
	}
}

func TestANoticeHasFiveLinesAndThenTheNews(t *testing.T) {
	problems := []problem.Problem{{Kind: problem.News, Cause: "Deferred:\n  a.go"}}
	for _, test := range strings.Fields("a b c d e") {
		problems = append(problems, skipped(test))
	}
	problems = append(problems, problem.Problem{Kind: problem.FailingTests, Cause: "The tests are red."})
	const want = "The tests are red.\na is skipped.\nb is skipped.\nc is skipped.\n" +
		"There are 2 more; see: gatehouse done --format text\nDeferred:\n  a.go"
	if got := atStop.notice(problems).Notice; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAProblemWithItsOwnBlockComesFirstAndWhole(t *testing.T) {
	plan := owed(1)
	plan.Block = "BLAST RADIUS"
	verdict := atStop.block([]problem.Problem{skipped("a"), plan})
	if !strings.HasPrefix(verdict.Message, "BLAST RADIUS\n\nThe work is not done:\na is skipped.\n") || verdict.Gate != "blast-radius" {
		t.Errorf("%s says %s", verdict.Gate, verdict.Message)
	}
}
