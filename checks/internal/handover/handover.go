// Package handover finds the commands with which an agent gives its work to other people:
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

// HandOver is one such command.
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
}

// forgeProgram is a program that opens pull requests.
type forgeProgram struct {
	name string
	// subcommand is its word for a pull request.
	subcommand string
	// branchOptions name the branch to merge.
	branchOptions []string
	targetOptions []string
	draftOptions  []string
	// textOptions take any text, which may look like an option.
	textOptions []string
	// switchLetters are the short options without a value, which can be joined as in -fd.
	switchLetters string
}

var forgePrograms = []forgeProgram{
	{
		name: "gh", subcommand: "pr",
		branchOptions: []string{"--head", "-H"},
		targetOptions: []string{"--base", "-B"},
		draftOptions:  []string{"--draft", "-d"},
		textOptions:   []string{"--title", "-t", "--body", "-b"},
		switchLetters: "defw",
	},
	{
		name: "glab", subcommand: "mr",
		branchOptions: []string{"--source-branch", "-s"},
		targetOptions: []string{"--target-branch", "-b"},
		draftOptions:  []string{"--draft", "--wip"},
		textOptions:   []string{"--title", "-t", "--description", "-d"},
	},
}

// pullRequest reads a command that opens one.
func (p forgeProgram) pullRequest(command shell.Command) HandOver {
	h := HandOver{Dir: command.Dir}
	h.Branch, _ = command.Option(p.branchOptions...)
	h.Target, _ = command.Option(p.targetOptions...)
	for i, arg := range command.Args {
		isText := i > 0 && slices.Contains(p.textOptions, command.Args[i-1])
		if !isText && p.isDraftOption(arg) {
			h.IsDraft = true
		}
	}
	return h
}

func (p forgeProgram) isDraftOption(arg string) bool {
	letters, isOption := strings.CutPrefix(arg, "-")
	areJoinedSwitches := isOption && strings.Trim(letters, p.switchLetters) == ""
	if areJoinedSwitches {
		return strings.Contains(letters, "d")
	}
	return slices.Contains(p.draftOptions, strings.TrimSuffix(arg, "=true"))
}

// MayBeIn is a cheap test of whether [Find] could find anything.
func MayBeIn(e *event.Event) bool {
	if e.Kind != gate.Run {
		return false
	}
	for _, program := range forgePrograms {
		if strings.Contains(e.Command, program.name) {
			return true
		}
	}
	return strings.Contains(e.Command, "git")
}

// Find lists the hand-overs of a command line, in order. With an error, it lists those before the fault.
func Find(e *event.Event) ([]HandOver, error) {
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
	for _, command := range commands {
		if program, ok := pullRequestProgram(command); ok {
			h := program.pullRequest(command)
			h.Branch = cmp.Or(h.Branch, switchedTo)
			h.CommitsFirst = commitsFirst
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
			found = append(found, HandOver{Dir: git.Dir, Branch: switchedTo, CommitsFirst: commitsFirst})
		}
	}
	return found, nil
}

// mentionsPullRequest is for a command line that could not be parsed.
func mentionsPullRequest(text string) bool {
	for _, program := range forgePrograms {
		if strings.Contains(text, program.subcommand+" create") {
			return true
		}
	}
	return false
}

// pullRequestProgram reports false unless the command opens a pull request.
func pullRequestProgram(command shell.Command) (forgeProgram, bool) {
	operands := shell.Operands(command.Args, "-R", "--repo")
	if len(operands) < 2 || command.HasOption("--help", "-h", "--dry-run") {
		return forgeProgram{}, false
	}
	creates := operands[1] == "create" || operands[1] == "new"
	for _, program := range forgePrograms {
		if command.Name == program.name && operands[0] == program.subcommand && creates {
			return program, true
		}
	}
	return forgeProgram{}, false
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
