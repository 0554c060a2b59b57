package receipt

import (
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// mostFilesTracked bounds a conversation's record. The oldest files go first.
const mostFilesTracked = 500

// activity is what one conversation has done.
type activity struct {
	// BeganAt is the commit that was checked out when it first changed something.
	BeganAt string `json:"began_at,omitempty"`
	// Files are the source files that it has changed.
	Files []string `json:"files,omitempty"`
	Turn  turn     `json:"turn,omitzero"`
	Told  []told   `json:"told_of,omitempty"`
	// HeldFor is a digest of the branch and the reasons for which a hand-over was last held.
	HeldFor string `json:"held_for,omitempty"`
}

// turn is what has happened since the person last wrote.
type turn struct {
	// Began is when it first did something that a stop must look at.
	Began time.Time `json:"began,omitzero"`
	Files []string  `json:"files,omitempty"`
	// RanProgram is set if some of Files may have been written where no hook saw it.
	RanProgram bool `json:"ran_program,omitempty"`
	// NeedsScan is set if a program may have written files that are not among Files.
	NeedsScan bool `json:"needs_scan,omitempty"`
	// HasBackgroundProgram is set if one may go on writing after any scan.
	HasBackgroundProgram bool `json:"has_background_program,omitempty"`
	// BlockedFor has a digest of the reasons for each stop that was blocked.
	BlockedFor []string `json:"blocked_for,omitempty"`
}

func loadActivity(e *event.Event) activity {
	// With a damaged record, at worst one stop goes unchecked.
	a, _ := project.Load[activity](e.Project(), project.Receipts.Record(e.Conversation))
	return a
}

func updateActivity(e *event.Event, change func(*activity)) error {
	return project.Amend(e.Project(), project.Receipts.Record(e.Conversation), change)
}

// addFiles appends the files that are new to a list.
func addFiles(files, more []string) []string {
	known := make(map[string]bool, len(files))
	for _, file := range files {
		known[file] = true
	}
	for _, file := range more {
		if !known[file] {
			known[file] = true
			files = append(files, file)
		}
	}
	return files[max(0, len(files)-mostFilesTracked):]
}
