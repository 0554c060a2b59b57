package blastradius

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// HandOver blocks a pull request, or a configured push or commit, while files are owed.
var HandOver = event.Gate{
	Name: Name,
	Concerns: func(e *event.Event) bool {
		return e.Kind == gate.Run && slices.ContainsFunc([]string{"gh", "glab", "git"}, func(program string) bool { return strings.Contains(e.Command, program) })
	},
	Check: checkHandOver,
}

// LeavingImplementation blocks a workflow's move out of its implementation phase while files are owed.
var LeavingImplementation = event.Gate{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return state.AsksToAdvance(e.Action) },
	Check: func(e *event.Event) (gate.Verdict, error) {
		workflow, err := e.Workflow()
		if err != nil || workflow.Phase != state.ImplementationPhase || workflow.Type != "feature" && workflow.Type != "build" {
			return gate.Verdict{}, err
		}
		return verdictOf(e, Query{})
	},
}

func verdictOf(e *event.Event, q Query) (gate.Verdict, error) {
	result, err := Check(e, q)
	return result.Verdict, err
}

func checkHandOver(e *event.Event) (gate.Verdict, error) {
	commands, err := e.Commands()
	if err != nil {
		if strings.Contains(e.Command, "pr create") || strings.Contains(e.Command, "mr create") {
			return gate.Verdict{}, err
		}
		return gate.Verdict{}, nil
	}
	commitsFirst := false
	var verdict gate.Verdict
	for _, command := range commands {
		handsOver := opensPullRequest(command)
		if git, ok := command.Git(); ok && (git.Name == "push" || git.Name == "commit") && !git.HasOption("--help", "-h", "--dry-run", "--delete") {
			config, err := e.In(git.Dir).Project().Config()
			if err != nil {
				return gate.Verdict{}, err
			}
			command, handsOver, commitsFirst = git, config.HandsOverOn(git.Name), commitsFirst || git.Name == "commit"
		}
		if handsOver {
			if verdict, err = verdictOf(e.In(command.Dir), Query{Committed: !commitsFirst}); err != nil || verdict.Outcome == gate.Block {
				return verdict, err
			}
		}
	}
	return verdict, nil
}

func opensPullRequest(command shell.Command) bool {
	noun, ok := map[string]string{"gh": "pr", "glab": "mr"}[command.Name]
	operands := shell.Operands(command.Args, "-R", "--repo")
	return ok && len(operands) >= 2 && operands[0] == noun && (operands[1] == "create" || operands[1] == "new") &&
		!command.HasOption("--help", "-h", "--dry-run")
}
