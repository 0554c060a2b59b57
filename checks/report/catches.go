package report

import (
	"slices"
	"strings"
	"time"
)

// Fate is what became of a catch.
type Fate string

// A catch is Left until a later look at the same work shows otherwise.
const (
	PutRight Fate = "put_right"
	Accepted Fate = "accepted"
	Left     Fate = "left"
)

// Catch is a problem that an agent was held for, or that the person was told of.
type Catch struct {
	// Kind is that of a finding, or one such as "tests_failing".
	Kind    string    `json:"kind"`
	Message string    `json:"message"`
	Time    time.Time `json:"time"`
	// Root is that of the project, in the worktree where it was last told.
	Root   string `json:"root"`
	Branch string `json:"branch"`
	Held   bool   `json:"held"`
	Fate   Fate   `json:"outcome"`
}

// Tally counts the catches or the findings of one kind.
type Tally struct {
	Kind     string `json:"kind"`
	Total    int    `json:"total"`
	PutRight int    `json:"put_right"`
	Accepted int    `json:"accepted"`
	Left     int    `json:"left"`
}

// Tallies are in order of kind.
type Tallies []Tally

// Add counts one more.
func (all *Tallies) Add(kind string, fate Fate) {
	i, isKnown := slices.BinarySearchFunc(*all, kind, func(t Tally, kind string) int { return strings.Compare(t.Kind, kind) })
	if !isKnown {
		*all = slices.Insert(*all, i, Tally{Kind: kind})
	}
	t := &(*all)[i]
	t.Total++
	switch fate {
	case PutRight:
		t.PutRight++
	case Accepted:
		t.Accepted++
	default:
		t.Left++
	}
}

// Catches is what was caught in all worktrees of a clone, oldest first.
type Catches struct {
	Since   time.Time `json:"since"`
	Kinds   Tallies   `json:"kinds"`
	Catches []Catch   `json:"catches"`
}

// History has the findings of past commits.
type History struct {
	// Examined is the number of commits, and Failing that of those with a finding that is not accepted.
	Examined int     `json:"examined"`
	Failing  int     `json:"failing"`
	Kinds    Tallies `json:"kinds"`
	// Commits are those with a finding, or with a file that could not be scanned. The newest is first.
	Commits  []PastCommit `json:"commits"`
	Warnings []string     `json:"warnings"`
}

// PastCommit is what one commit did, against its first parent.
type PastCommit struct {
	Commit     string        `json:"commit"`
	Subject    string        `json:"subject"`
	Findings   []WorkFinding `json:"findings"`
	NotChecked []string      `json:"not_checked,omitempty"`
}
