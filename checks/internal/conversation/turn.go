package conversation

import "time"

// A turn lasts from one prompt that the person typed to the next.
const (
	turnNumber Part[int]       = "turn"
	began      Part[time.Time] = "began"
)

// Turn counts the person's prompts.
func (m *Memory) Turn() int { return turnNumber.In(m) }

// NextTurn notes that the person has written.
func (m *Memory) NextTurn() { turnNumber.Change(m, func(number *int) { *number++ }) }

// Began is when the conversation started or was last resumed. It is zero if no hook saw that.
func (m *Memory) Began() time.Time { return began.In(m) }

// Begin notes that the conversation starts now.
func (m *Memory) Begin() { began.Set(m, time.Now()) }
