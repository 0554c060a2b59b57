package work

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// beginning is where a conversation's work began, for work that has no merge base to go by.
type beginning struct {
	// Commit was checked out when the conversation first changed something.
	Commit string    `json:"commit"`
	Time   time.Time `json:"time"`
	// Conversation is its [conversation.Key].
	Conversation string `json:"conversation,omitempty"`
	// Merged are the local branches that it has merged, such as a subagent's. Their commits are its own work.
	Merged []string `json:"merged,omitempty"`
}

// The worktree's memory has the beginning of the latest conversation, for callers that belong to none.
const begun conversation.Part[beginning] = "work_began"

// BeganAt returns the commit at which the conversation first changed something, or "".
func BeganAt(e *event.Event) string { return begun.In(e.Memory()).Commit }

// Owner is the [conversation.Key] of the caller's conversation or, for a caller with none, of the latest that changed something.
// It is empty where no hook has seen any work being made.
func Owner(e *event.Event) string {
	if e.Conversation != "" && e.Mode.JudgesAction() {
		return conversation.Key(e.Conversation)
	}
	return cmp.Or(begun.In(e.Memory()).Conversation, begun.In(e.WorktreeMemory()).Conversation)
}

// HasChangedSource reports whether the work has changed any source yet. In doubt it has.
func HasChangedSource(e *event.Event) bool {
	base, err := FindBase(e, Options{})
	if err != nil || base.Commit == "" || base.Doubt != nil {
		return true
	}
	// The conversation's own files nearly always settle it, without a look at all the others.
	own, err := Among(e.Project(), base.Commit, slices.Collect(maps.Keys(touched.In(e.Memory()).Files)))
	if err != nil || len(own.Source()) > 0 {
		return true
	}
	all, err := Since(e.Project(), base.Commit)
	return err != nil || len(all.Source()) > 0
}

// noteBeginning is called before each change. merged are the branches that the change merges.
func noteBeginning(e *event.Event, merged []string) {
	own := begun.In(e.Memory())
	if own.Commit != "" && len(merged) == 0 {
		return
	}
	own.Time = cmp.Or(own.Time, time.Now())
	own.Commit = cmp.Or(own.Commit, Head(e.Project()).Commit)
	own.Conversation = conversation.Key(e.Conversation)
	own.Merged = slices.Concat(own.Merged, merged)
	begun.Set(e.Memory(), own)
	begun.Set(e.WorktreeMemory(), own)
}

// Base is the commit from which the work is measured.
type Base struct {
	// Commit is empty outside git and before the first commit. Every file is then new.
	Commit string
	// Doubt says why the work may have changes that cannot be seen from Commit.
	Doubt error
}

// FindBase returns the merge base of the branch or, if the branch has no commits of its own,
// the commit at which the conversation began.
func FindBase(e *event.Event, options Options) (Base, error) {
	p := e.Project()
	branch, rangeErr := NewRange(p, nil, options)
	_, configErr := p.Config()
	switch {
	case options.Base != "":
		return Base{Commit: branch.Base}, rangeErr
	case errors.Is(rangeErr, project.ErrNoRepository):
		return Base{Doubt: rangeErr}, nil
	case errors.Is(rangeErr, ErrNoCommit):
		return Base{}, nil
	case configErr != nil:
		// The configuration may name the default branch.
		return Base{}, configErr
	case branch.Repo == nil:
		return Base{}, rangeErr
	}
	head := branch.Checkout.Head.Commit
	if rangeErr == nil && branch.BaseOfWorktree() != head {
		return Base{Commit: branch.BaseOfWorktree()}, nil
	}
	began := begun.In(e.Memory())
	if began.Commit == "" {
		began = begun.In(e.WorktreeMemory())
	}
	if began.Commit == "" || began.Commit == head {
		return Base{Commit: head, Doubt: rangeErr}, nil
	}
	// On the default branch, commits that were pushed or have no remote leave no merge base to go by.
	return Base{Commit: branch.Repo.BeforeOwnCommits(head, began.Commit, began.Merged), Doubt: rangeErr}, nil
}

// Head is what is checked out. It is the zero value outside git.
func Head(p *project.Project) git.Head {
	repo, err := p.Repo()
	if err != nil {
		return git.Head{}
	}
	head, _ := repo.Head()
	return head
}

// All returns the work's changes, as far as they can be found.
func All(e *event.Event) Changes {
	base, _ := FindBase(e, Options{})
	changes, _ := Since(e.Project(), base.Commit)
	return changes
}
