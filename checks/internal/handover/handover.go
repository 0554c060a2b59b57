// Package handover finds the commands and tool calls with which an agent gives its work to other people:
// a pull request or, where the project says so, a push or a commit.
package handover

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// HandOver is one such command or call.
type HandOver struct {
	// Dir is where it runs; empty if that cannot be told.
	Dir string
	// Branch is the branch that it names or that the command line has switched to; empty for the current one.
	Branch string
	// CommitsFirst is set if the command line commits, so that the working tree is what is handed over.
	CommitsFirst bool
	// Target is the branch that a pull request is to be merged into; empty for the default one.
	Target string
	// IsDraft is set for a pull request that says that it is not finished.
	IsDraft bool
	// Index is its place among the commands of its line.
	Index int
}

// MayBeIn is a cheap test of whether [Find] could find anything.
func MayBeIn(e *event.Event) bool {
	if e.Kind != gate.Run {
		return e.Kind == gate.CallForge
	}
	text := strings.ToLower(e.Command)
	for _, f := range forms {
		for program := range strings.SplitSeq(f.programs, "|") {
			if strings.Contains(text, program) {
				return true
			}
		}
	}
	return strings.Contains(text, "git")
}

// Find lists the hand-overs of a command line, in order. With an error, it lists those before the fault.
func Find(e *event.Event) ([]HandOver, error) {
	if e.Kind == gate.CallForge {
		if h, ok := ofServerTool(e.Tool, e.Arguments); ok {
			return []HandOver{h}, nil
		}
		return nil, nil
	}
	commands, err := e.Commands()
	if err != nil {
		if mentionsPullRequest(e.Command) {
			return nil, err
		}
		return nil, nil
	}
	var found []HandOver
	switchedTo := ""
	commitsFirst := false
	for i, command := range commands {
		commitsFirst = commitsFirst || Commits(command)
		if h, ok := ofCommand(command); ok {
			h.Branch = cmp.Or(h.Branch, switchedTo)
			h.CommitsFirst = commitsFirst
			h.Index = i
			found = append(found, h)
			continue
		}
		git, isGit := command.Git()
		if !isGit {
			continue
		}
		switchedTo = cmp.Or(branchSwitchedTo(git), switchedTo)
		if !pushesOrCommits(git) {
			continue
		}
		commitsFirst = commitsFirst || git.Name == "commit"
		config, err := e.In(git.Dir).Project().Config()
		if err != nil {
			return found, err
		}
		if config.HandsOverOn(git.Name) {
			found = append(found, HandOver{Dir: git.Dir, Branch: switchedTo, CommitsFirst: commitsFirst, Index: i})
		}
	}
	return found, nil
}

// mentionsPullRequest is for a command line that could not be parsed.
func mentionsPullRequest(text string) bool {
	phrases := []string{
		"pr create", "pr new", "pr ready", "mr create", "mr new", "gt submit", "hub pull-request", "merge_request.create",
		"stack submit", "stack link", "stack sync", "pulls create", ":refs/for/",
	}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// branchSwitchedTo returns "" unless the command checks out a branch that exists.
func branchSwitchedTo(git shell.Command) string {
	if git.Name != "checkout" && git.Name != "switch" {
		return ""
	}
	operands := shell.Operands(git.Args, "-b", "-B", "-c", "-C")
	if len(operands) != 1 {
		return ""
	}
	return operands[0]
}

func pushesOrCommits(git shell.Command) bool {
	if git.HasOption("--help", "-h", "--dry-run", "--delete") {
		return false
	}
	return git.Name == "push" || git.Name == "commit"
}

// EventOf returns the event as seen from the project that is handed over.
// A project in a subfolder is handed over from anywhere in its worktree.
func EventOf(e *event.Event, h HandOver) *event.Event {
	moved := e.In(h.Dir)
	if moved.Project().Worktree.Top == e.Project().Worktree.Top {
		return e
	}
	return moved
}

// IsOfCheckedOutBranch reports whether the working tree says anything about what is handed over.
func (h HandOver) IsOfCheckedOutBranch(p *project.Project) bool {
	repo, err := p.Repo()
	if err != nil || h.Branch == "" {
		return true
	}
	head, _ := repo.Head()
	branch, _ := repo.Branch(h.Branch)
	return branch.Tip == "" || branch.Tip == head.Commit
}
