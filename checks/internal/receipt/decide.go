package receipt

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
)

// This file decides, with no reading or writing, whether the agent is held and what the person hears.

const holdsPerTurn = 3

// holds are the stops that were held in one turn. Hosts have no reliable limit of their own.
type holds struct {
	Turn  int `json:"turn"`
	Count int `json:"count"`
	// Sizes has the size of each problem when it last held a stop.
	Sizes map[string]int `json:"sizes"`
}

// after returns the holds with one more, or false if these problems may not hold the stop.
// A problem holds once, and again in that turn only while it shrinks.
func (h holds) after(turn int, problems []problem.Problem, hasHeld func(problem.Problem) bool) (holds, bool) {
	if h.Turn != turn {
		h = holds{}
	}
	next := holds{Turn: turn, Count: h.Count + 1, Sizes: map[string]int{}}
	maps.Copy(next.Sizes, h.Sizes)
	hasReason := false
	for _, p := range problems {
		hasReason = hasReason || !hasHeld(p) || p.Size < h.Sizes[idOf(p)]
		next.Sizes[idOf(p)] = p.Size
	}
	return next, hasReason && h.Count < holdsPerTurn
}

func idOf(p problem.Problem) string {
	return fmt.Sprintf("%d %.8x", p.Kind, sha256.Sum256([]byte(p.Key)))
}

// holding returns the problems with one kind of hold.
func holding(problems []problem.Problem, hold problem.Hold) []problem.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p problem.Problem) bool { return p.Hold != hold })
}

// topicOf groups the problems that are put right together.
func topicOf(p problem.Problem) conversation.Topic {
	kind := p.Kind
	switch kind {
	case problem.VanishedTest:
		kind = problem.Finding
	case problem.Untested:
		kind = problem.FailingTests
	case problem.Unchecked:
		kind = problem.FailingCheck
	}
	return conversation.Topic(fmt.Sprint("problem ", kind, p.Subject))
}

func heldTopicOf(p problem.Problem) conversation.Topic { return "held " + topicOf(p) }

// notePutRight makes a problem like this one news again if it comes back.
func notePutRight(memory *conversation.Memory, p problem.Problem) {
	memory.Forget(topicOf(p))
	memory.Forget(heldTopicOf(p))
}

// untold returns the problems that the person is to hear of, and notes that they have.
func untold(memory *conversation.Memory, problems []problem.Problem) []problem.Problem {
	var news []problem.Problem
	for _, p := range problems {
		if memory.Once(topicOf(p), p.Key) || p.Repeats {
			news = append(news, p)
		}
	}
	return news
}
