package receipt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	linesForPerson = 5
	linesForAgent  = 10
)

// occasion has the words that frame the problems at a stop or a hand-over.
type occasion struct {
	// heldOpening and heldEnding are for the agent, and toldOpening is for the person.
	heldOpening, heldEnding, toldOpening string
}

var (
	atStop = occasion{
		heldOpening: "The work is not done:",
		heldEnding:  "Put this right and run the tests. If it is intended, say why and stop again.",
	}
	atHandOver = occasion{
		heldOpening: "This work is not ready to hand over:",
		heldEnding:  "Put this right and run the tests. To go ahead anyway, make the same call again; the user will be told.",
		toldOpening: "The work is being handed over as it is:",
	}
)

// block words the problems that hold the agent.
func (o occasion) block(problems []problem.Problem) gate.Verdict {
	problems = gravestFirst(problems)
	var parts, lines []string
	for _, p := range problems {
		if p.Block != "" {
			parts = append(parts, p.Block)
		} else {
			lines = append(lines, strings.TrimSpace(p.Cause+" "+p.Remedy))
		}
	}
	if len(lines) > 0 {
		parts = append(parts, o.heldOpening+"\n"+JoinAtMost(lines, linesForAgent)+"\n"+o.heldEnding)
	}
	return gate.Verdict{Outcome: gate.Block, Gate: gateOf(problems), Message: strings.Join(parts, "\n\n")}
}

// notice words the problems that the person is told of.
func (o occasion) notice(problems []problem.Problem) gate.Verdict {
	problems = gravestFirst(problems)
	var lines, news []string
	for _, p := range problems {
		if p.Kind == problem.News {
			news = append(news, p.Cause)
		} else {
			lines = append(lines, strings.TrimSpace(p.Cause+" "+cmp.Or(p.Offer, p.Remedy)))
		}
	}
	if len(lines) > 0 && o.toldOpening != "" {
		lines = slices.Insert(lines, 0, o.toldOpening)
	}
	if len(lines) > 0 {
		news = slices.Insert(news, 0, JoinAtMost(lines, linesForPerson))
	}
	return gate.Verdict{Gate: gateOf(problems), Notice: strings.Join(news, "\n")}
}

func gravestFirst(problems []problem.Problem) []problem.Problem {
	return slices.SortedStableFunc(slices.Values(problems), func(a, b problem.Problem) int { return cmp.Compare(a.Kind, b.Kind) })
}

// gateOf names, for the log, the feature that found the first of the problems.
func gateOf(problems []problem.Problem) string {
	if len(problems) == 0 {
		return ""
	}
	switch problems[0].Kind {
	case problem.Plan, problem.News:
		return blastradius.Name
	case problem.Workflow:
		return "workflow"
	case problem.Cycle:
		return "tdd"
	}
	return Name
}

// TestsLine says in a sentence how the tests stand.
func TestsLine(tests report.Tests) string {
	line := tests.Message
	isOlder := func(name string) bool { return slices.Contains(tests.OlderFailures, name) }
	if failing := slices.DeleteFunc(slices.Clone(tests.FailingTests), isOlder); len(failing) > 0 {
		line += " Failing: " + gate.NameSome(failing, gate.FewNames) + "."
	}
	if len(tests.OlderFailures) > 0 {
		line += " Older than this work: " + gate.NameSome(tests.OlderFailures, gate.FewNames) + "."
	}
	return line
}

// JoinAtMost puts lines together. If there are too many, the last says where the rest are.
func JoinAtMost(lines []string, most int) string {
	if len(lines) <= most {
		return strings.Join(lines, "\n")
	}
	shown := strings.Join(lines[:most-1], "\n")
	return fmt.Sprintf("%s\nThere are %d more; see: %s", shown, len(lines)-most+1, advice.Command("done --format text"))
}

// testsRemedy says what would make the tests green.
func testsRemedy(tests evidence.Assessment) string {
	switch {
	case tests.NeedsUnskipping:
		return "Give them what they need to run, then run: " + tests.Rerun
	case tests.Status == report.Red || tests.Status == report.BuildError:
		return "Put that right, then run: " + tests.Rerun
	default:
		return "Run: " + tests.Rerun
	}
}
