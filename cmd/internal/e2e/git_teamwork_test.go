package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

var teamSeeds = flag.Uint64("team-seeds", 6, "how many random histories of teamwork to try")

// teamwork is a clone with a plan, and a colleague who pushes to the branch that it builds on.
type teamwork struct {
	p, colleague   *testbed.Project
	remote, shared string
	// edits numbers the edits, so that no two are alike.
	edits int
}

func TestOnlyOwnWorkCountsAndThePlanStaysAfterRandomTeamwork(t *testing.T) {
	t.Parallel()
	for seed := range *teamSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 2))
			team := newTeamwork(t, random)
			for range 10 {
				team.step(random)
				if !team.isStillRight() {
					return
				}
			}
		})
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func newTeamwork(t *testing.T, random *rand.Rand) *teamwork {
	first := testbed.NewFolder(t)
	first.Git("init", "-q", "-b", "main")
	repoPlan(first, "mine.go", "theirs.go")
	first.Write("mine.go", "old\n")
	first.Write("theirs.go", "old\n")
	first.Commit()
	first.Git("branch", "develop")
	team := &teamwork{remote: pick(random, "origin", "upstream"), shared: pick(random, "main", "main", "develop")}
	first.Git("clone", "-q", "--bare", ".", "../origin")
	first.Git("clone", "-q", "--bare", ".", "../upstream")
	first.Git("clone", "-q", "../origin", "../mine")
	first.Git("clone", "-q", "-b", team.shared, "../"+team.remote, "../colleague")
	team.p = first.In("../mine")
	team.colleague = first.In("../colleague")
	team.colleagueChanges()

	p := team.p
	p.Git("remote", "add", "upstream", "../upstream")
	p.Git("fetch", "-q", "--all")
	p.Git("checkout", "-q", "-B", team.shared, team.remote+"/"+team.shared)
	start := pick(random, "switch "+team.shared, "switch -c work", "switch -c work "+team.remote+"/"+team.shared)
	p.Git(strings.Fields(start)...)
	isApproved := random.IntN(2) == 0
	p.Logf("%s from %s/%s, approved: %t", start, team.remote, team.shared, isApproved)
	if isApproved {
		p.Hook("PostToolUse", testbed.JSON{"tool_name": "ExitPlanMode", "tool_input": testbed.JSON{}, "tool_response": testbed.JSON{"plan": p.Read("plan.md")}})
	} else {
		p.Gatehouse("plan", "use", "plan.md")
	}
	return team
}

func (w *teamwork) colleagueChanges() {
	w.edits++
	w.colleague.Git("pull", "-q", "--rebase")
	w.colleague.Write("theirs.go", fmt.Sprintln("edit", w.edits))
	w.colleague.Commit()
	w.colleague.Git("push", "-q")
}

// step runs git as the person would. A command that makes no sense there fails and changes nothing.
func (w *teamwork) step(random *rand.Rand) {
	from := " " + w.remote + " " + w.shared
	line := pick(random,
		"edit", "edit; commit -am work", "edit; commit -am work", "edit; commit -am work; commit --amend -m amended",
		"colleague; pull --rebase --autostash"+from, "colleague; pull --no-rebase --no-edit"+from,
		"colleague; commit -am work; pull --no-rebase --no-ff --no-commit"+from, "colleague; fetch --all",
		"push"+from, "switch --detach", fmt.Sprint("switch -c stacked", random.Int()),
		"stash --all; stash pop", pick(random, "gc", "gc", "clean -fdx", "clean -fdX", "stash --all"))
	w.p.Logf("%s", line)
	for command := range strings.SplitSeq(line, "; ") {
		switch command {
		case "edit":
			w.edits++
			w.p.Write("mine.go", fmt.Sprintln("edit", w.edits))
		case "colleague":
			w.colleagueChanges()
		case "stash --all":
			// A stash ends an unfinished merge, and a later commit would make its changes one's own.
			w.p.Run("", "git", "commit", "--no-edit")
			w.p.Git("stash", "--all")
		default:
			w.p.Run("", "git", strings.Fields(command)...)
		}
	}
}

// isStillRight checks the plan in a new conversation. It reports false once the plan has ended.
func (w *teamwork) isStillRight() bool {
	p := w.p
	told := p.Hook("SessionStart", testbed.JSON{"source": "startup"}).Get("systemMessage").String()
	result := p.Gatehouse("check", "--json")
	if result.Get("plan").String() == "" {
		told += p.Hook("Stop", nil).Get("systemMessage").String()
		if !strings.Contains(told, "has lost the active plan") && !strings.Contains(told, "is no longer active") {
			p.Errorf("the plan is gone, and the person was told %q: %s", told, result.Stdout)
		}
		return false
	}
	hasEdited := p.Read("mine.go") != "old\n"
	covered := result.Strings("covered.#.path")
	if slices.Contains(covered, "theirs.go") || slices.Contains(covered, "mine.go") != hasEdited {
		p.Fatalf("%q are covered; mine.go was edited: %t\n%s", covered, hasEdited, result.Stdout)
	}
	return true
}
