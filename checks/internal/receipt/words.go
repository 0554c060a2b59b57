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

	runWhenFixed = "When that is fixed, run: "
)

// occasion has the words that frame the problems at a stop or a hand-over.
type occasion struct {
	// heldOpening and heldEnding are for the agent, and toldOpening is for the person.
	heldOpening, heldEnding, toldOpening string
}

var (
	atStop = occasion{
		heldOpening: "The work is not done:",
		heldEnding:  "Put this right. If you cannot, or it is intended, say so in your answer and stop again.",
	}
	atHandOver = occasion{
		heldOpening: "This work is not ready to hand over:",
		heldEnding:  "Put this right. To go ahead anyway, make the same call again; the user will be told.",
		toldOpening: "The work is being handed over as it is:",
	}
)

// block words the problems that hold the agent.
func (o occasion) block(problems []problem.Problem) gate.Verdict {
	problems = withEachRemedyOnce(gravestFirst(problems))
	var parts, lines []string
	name := gateOf(problems)
	for i, p := range problems {
		if p.Block != "" {
			parts = append(parts, p.Block)
			name = gateOf(problems[i:])
		} else {
			lines = append(lines, lineForAgent(p))
		}
	}
	if len(lines) > 0 {
		parts = append(parts, o.heldOpening+"\n"+JoinAtMost(lines, linesForAgent)+"\n"+o.heldEnding)
	}
	return gate.Verdict{Outcome: gate.Block, Gate: name, Message: strings.Join(parts, "\n\n")}
}

// lineForAgent leaves out a remedy that is the person's.
func lineForAgent(p problem.Problem) string {
	switch p.Kind {
	case problem.FailingTests, problem.Untested, problem.FailingCheck, problem.Unchecked:
		return strings.TrimSpace(p.Cause + " " + withTool(p.Remedy))
	}
	return p.Cause
}

// withTool adds the tool that does the same as a remedy's command.
func withTool(remedy string) string {
	if strings.HasSuffix(remedy, evidence.RunTheTests()) {
		return remedy + " (or call run_checks)"
	}
	return remedy
}

// notice words the problems that the person is told of.
func (o occasion) notice(problems []problem.Problem) gate.Verdict {
	problems = withEachRemedyOnce(gravestFirst(problems))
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

// withEachRemedyOnce leaves a remedy that several problems have only on the last of them.
func withEachRemedyOnce(problems []problem.Problem) []problem.Problem {
	actionOf := func(p problem.Problem) string { return strings.Replace(p.Remedy, runWhenFixed, "Run: ", 1) }
	for i, p := range problems {
		if slices.ContainsFunc(problems[i+1:], func(later problem.Problem) bool { return actionOf(later) == actionOf(p) }) {
			problems[i].Remedy = ""
		}
	}
	return problems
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

// testsLine says how the tests stand, and names those that fail.
func testsLine(tests evidence.Assessment) string {
	var failing, earlier []string
	for _, name := range tests.FailingTests {
		switch {
		case slices.Contains(tests.OlderFailures, name):
		case tests.Status == report.Red && slices.Contains(tests.FailedEarlier, name):
			earlier = append(earlier, name)
		default:
			failing = append(failing, name)
		}
	}
	return tests.Message + listed("Failing", failing) + listed("Failed earlier", earlier) + listed("Older than this work", tests.OlderFailures)
}

func listed(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " " + label + ": " + gate.NameSome(names, gate.FewNames) + "."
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
		return runWhenFixed + tests.Rerun
	default:
		return "Run: " + tests.Rerun
	}
}
