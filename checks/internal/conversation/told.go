package conversation

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// Topic groups the things that are put right together.
type Topic string

// told has the digests of what has been said on each topic, oldest first.
const told Part[map[Topic][]string] = "told"

const mostToldOfTopic = 200

// Once reports whether something is news, and notes that now it has been told. key tells it from the rest of its topic.
func (m *Memory) Once(topic Topic, key string) bool {
	if m.HasTold(topic, key) {
		return false
	}
	told.Change(m, func(all *map[Topic][]string) {
		if *all == nil {
			*all = map[Topic][]string{}
		}
		earlier := (*all)[topic]
		(*all)[topic] = append(earlier[max(0, len(earlier)-mostToldOfTopic):], digest(key))
	})
	return true
}

// OnceInARow is [Memory.Once] for a topic on which only the latest word holds.
func (m *Memory) OnceInARow(topic Topic, key string) bool {
	if !m.HasTold(topic, key) {
		m.Forget(topic)
	}
	return m.Once(topic, key)
}

// HasTold reports whether something has been told.
func (m *Memory) HasTold(topic Topic, key string) bool {
	return slices.Contains(told.In(m)[topic], digest(key))
}

// HasToldOf reports whether anything on a topic has been told.
func (m *Memory) HasToldOf(topic Topic) bool { return len(told.In(m)[topic]) > 0 }

// Forget is for a topic on which all is well again, so that a problem that comes back is news.
func (m *Memory) Forget(topic Topic) {
	told.Change(m, func(all *map[Topic][]string) { delete(*all, topic) })
}

func digest(key string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(key))) }
