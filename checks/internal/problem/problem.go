// Package problem is what the checks of a stop or a hand-over return. Package receipt decides what is said of it.
package problem

import "reflect"

// Kind says what a problem is about. Problems are told in this order, the gravest first.
type Kind int

// The kinds.
const (
	VanishedTest Kind = iota // a failing test was removed or kept from running
	FailingTests             // tests have failed, and have not passed since
	FailingCheck             // so has one of the project's own checks
	Plan                     // planned files are neither changed nor deferred
	Workflow                 // a phase is unfinished
	Finding                  // a test or a planned file was changed in a way to look at
	Cycle                    // the TDD gate has seen something that no single edit could show
	Untested                 // the change has not been tested, or not all of it
	Unchecked                // one of the project's own checks is due, and has no result
	News                     // nothing is wrong, but the person should know; it is shown whole, below the rest
)

// Hold says whether a problem keeps the agent from going on.
type Hold int

// The holds.
const (
	Never  Hold = iota // the person is told
	Once               // the agent is held, and may then go on
	Always             // the agent is held until it is put right
)

// Problem is one thing that is wrong with the work.
type Problem struct {
	Kind Kind
	// Subject, if it is set, is what the problem is put right with, such as the name of a check.
	Subject string
	// Label is its kind in a report, where Kind does not say. Path is the file of a finding, or the plan.
	Label, Path string
	// Key tells it from others of its kind, and stays the same for as long as the problem does.
	Key string
	// Cause says what is wrong and where, for the person.
	Cause string
	// Remedy says what to do about it.
	Remedy string
	// Offer is what only the person may do about it. They are told it in place of the Remedy.
	Offer string
	Hold  Hold
	// Block is all that a held agent is told of it, with the remedy. Without one, the agent is told the Cause.
	Block string
	// Size is how much there is left to do. While it shrinks, the problem may hold more stops of the same turn.
	Size int
	// Repeats is set if the person is told of it each time.
	Repeats bool
	// Owed and Covered are the files of a plan that are still to be changed, and those that are.
	Owed, Covered []string
}

// Equal reports whether two problems are the same in every field.
func (p Problem) Equal(other Problem) bool { return reflect.DeepEqual(p, other) }

// Found is the result of one check.
type Found struct {
	Problems []Problem
	// Warnings are for the agent.
	Warnings []string
	// Summary goes to the log, and to whoever asks for an explanation.
	Summary string
}

// Add appends problems.
func (f *Found) Add(problems ...Problem) { f.Problems = append(f.Problems, problems...) }

// AddNews appends something that the person is told each time, unless the text is empty.
func (f *Found) AddNews(text string) {
	if text != "" {
		f.Add(Problem{Kind: News, Key: text, Cause: text, Repeats: true})
	}
}
