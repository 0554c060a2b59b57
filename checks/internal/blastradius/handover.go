package blastradius

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// HandOver blocks a pull request, or a configured push or commit, while files are owed.
var HandOver = event.Gate{
	Name: Name,
	Concerns: func(e *event.Event) bool {
		return e.Kind == gate.Run && slices.ContainsFunc([]string{"gh", "glab", "git"}, func(program string) bool { return strings.Contains(e.Command, program) })
	},
	Check: checkHandOver,
}

func checkHandOver(e *event.Event) (gate.Verdict, error) {
	commands, err := e.Commands()
	if err != nil {
		if strings.Contains(e.Command, "pr create") || strings.Contains(e.Command, "mr create") {
			return gate.Verdict{}, err
		}
		return gate.Verdict{}, nil
	}
	commitsFirst, movesTo := false, ""
	var verdict gate.Verdict
	for _, command := range commands {
		handsOver := opensPullRequest(command)
		if git, ok := command.Git(); ok && (git.Name == "checkout" || git.Name == "switch") {
			if operands := shell.Operands(git.Args, "-b", "-B", "-c", "-C"); len(operands) == 1 {
				movesTo = operands[0]
			}
		} else if ok && (git.Name == "push" || git.Name == "commit") && !git.HasOption("--help", "-h", "--dry-run", "--delete") {
			config, err := e.In(git.Dir).Project().Config()
			if err != nil {
				return gate.Verdict{}, err
			}
			command, handsOver, commitsFirst = git, config.HandsOverOn(git.Name), commitsFirst || git.Name == "commit"
		}
		if handsOver {
			if verdict, err = judgeHandOver(e, command, movesTo, Query{Committed: !commitsFirst}); err != nil || verdict.Outcome == gate.Block {
				if verdict.Outcome == gate.Block && slices.ContainsFunc(commands, shell.Command.MayEdit) {
					verdict.Warnings = append(verdict.Warnings, "no part of this command line has run; make changes and deferrals in a call of their own first")
				}
				return verdict, err
			}
		}
	}
	return verdict, nil
}

func judgeHandOver(e *event.Event, command shell.Command, movesTo string, q Query) (gate.Verdict, error) {
	// A project in a subfolder is handed over from anywhere in its worktree.
	if moved := e.In(command.Dir); moved == e || moved.Project().Worktree.Top != e.Project().Worktree.Top {
		e = moved
	} else if a, err := findPlan(moved, ""); err != nil || a.path != "" {
		e = moved
	}
	name := cmp.Or(sourceBranch(command), movesTo)
	at, err := locate(e.Project())
	if err != nil || name == "" || name == at.head.Branch {
		return unlessAbandoned(e, q)
	}
	branch, err := at.Branch(name)
	if err != nil || branch.Tip == "" || branch.Tip == at.head.Commit {
		return unlessAbandoned(e, q)
	}
	// Another branch is handed over, about which this checkout says nothing.
	at.head.Branch, at.head.Commit = name, branch.Tip
	l, err := loadLedger(e.Project())
	for _, r := range l.Records {
		if applies, _ := at.follows(&r); applies && r.Standing == inForce {
			return gate.Verdict{}, fmt.Errorf("%s is the plan of %s, which is not checked out; switch to it in a command of its own first", r.Plan, name)
		}
	}
	return gate.Verdict{}, err
}

// unlessAbandoned lets other work past a plan that an earlier conversation approved and nobody began.
func unlessAbandoned(e *event.Event, q Query) (gate.Verdict, error) {
	a, err := openPlan(e, "")
	result, err := a.coverage(q, err)
	verdict := result.Verdict
	if err != nil || verdict.Outcome != gate.Block || a.record == nil || a.record.Conversation == "" || a.record.Conversation == e.Conversation {
		return verdict, err
	}
	items, _, err := a.classify(Query{})
	if err != nil || len(entries(items, covered))+len(entries(items, deferred)) > 0 {
		return verdict, err
	}
	return gate.Verdict{Notice: gate.Printable(a.path) + " was approved in another conversation and never begun, so it does not hold this hand-over. " +
		"If it is abandoned, run: gatehouse plan drop"}, nil
}

// sourceBranch is the branch that a pull request's options name, if any.
func sourceBranch(command shell.Command) string {
	name, _ := command.Option(map[string][]string{"gh": {"--head", "-H"}, "glab": {"--source-branch", "-s"}}[command.Name]...)
	return name
}

func opensPullRequest(command shell.Command) bool {
	noun, ok := map[string]string{"gh": "pr", "glab": "mr"}[command.Name]
	operands := shell.Operands(command.Args, "-R", "--repo")
	return ok && len(operands) >= 2 && operands[0] == noun && (operands[1] == "create" || operands[1] == "new") &&
		!command.HasOption("--help", "-h", "--dry-run")
}
