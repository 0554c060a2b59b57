// Package conversation keeps one record for each conversation: its turns, what the person has been told,
// and a [Part] for each gate that must remember something. An event reads the record once and writes it once.
package conversation

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Worktree is the id under which a worktree remembers what belongs to no conversation.
const Worktree = ""

// parts are the stored form of a record, by name.
type parts map[string]json.RawMessage

// Memory is a conversation's record in one project, for the length of an event.
type Memory struct {
	project *project.Project
	record  project.Record[parts]
	// stored is the record as it was read, and values are the parts that have been decoded since.
	stored parts
	values map[string]any
	// changes are made again if another hook has written the record meanwhile.
	changes []func()
}

// Open reads a conversation's record. One that is damaged is empty: at worst something is said twice.
func Open(p *project.Project, id string) *Memory { return openFile(p, Key(id)+".json") }

// Key stands for a conversation's id in records and the names of files, since the id comes from outside.
func Key(id string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(id))) }

func openFile(p *project.Project, name string) *Memory {
	m := &Memory{project: p, record: project.Record[parts]{Name: folder + "/" + name}, values: map[string]any{}}
	m.stored, _ = m.record.Load(p)
	return m
}

// Exists reports whether the conversation has left a record in the project.
func (m *Memory) Exists() bool { return len(m.stored) > 0 }

// Part is the name of one gate's share of the record.
type Part[T any] string

// In returns the part as it is now. The caller must not change it.
func (part Part[T]) In(m *Memory) T { return *part.value(m) }

// Change changes the part. change may be called again when the record is saved, so it must do nothing else.
func (part Part[T]) Change(m *Memory, change func(*T)) {
	apply := func() { change(part.value(m)) }
	apply()
	m.changes = append(m.changes, apply)
}

// Set replaces the part.
func (part Part[T]) Set(m *Memory, value T) {
	part.Change(m, func(old *T) { *old = value })
}

func (part Part[T]) value(m *Memory) *T {
	value, isDecoded := m.values[string(part)].(*T)
	if isDecoded {
		return value
	}
	value = new(T)
	if stored, ok := m.stored[string(part)]; ok && json.Unmarshal(stored, value) != nil {
		value = new(T)
	}
	m.values[string(part)] = value
	return value
}

// Save writes what has changed.
func (m *Memory) Save() error {
	if len(m.changes) == 0 || reflect.DeepEqual(m.encode(), m.stored) {
		return nil
	}
	return m.Decide(func() {})
}

// Decide runs a step that no other hook may overlap, such as taking the last of something, and saves at once.
// With an error, nothing was saved and the step may not have run.
func (m *Memory) Decide(step func()) error {
	defer func() { m.changes = nil }()
	return m.project.Locked(folder, func() error {
		if err := m.catchUp(); err != nil {
			return err
		}
		step()
		changed := m.encode()
		if reflect.DeepEqual(changed, m.stored) {
			return nil
		}
		m.stored = changed
		return m.record.Save(m.project, changed)
	})
}

// catchUp puts this event's changes on top of those that other hooks have saved meanwhile.
func (m *Memory) catchUp() error {
	if m.project.IsReadOnly() {
		return nil
	}
	current, err := m.record.Load(m.project)
	if err != nil && !errors.Is(err, project.ErrDamaged) {
		return err
	}
	if reflect.DeepEqual(current, m.stored) {
		return nil
	}
	m.stored = current
	clear(m.values)
	for _, apply := range m.changes {
		apply()
	}
	return nil
}

// encode leaves out the parts that are empty, and is nil if all are.
func (m *Memory) encode() parts {
	encoded := parts{}
	maps.Copy(encoded, m.stored)
	for name, value := range m.values {
		if reflect.ValueOf(value).Elem().IsZero() {
			delete(encoded, name)
		} else {
			encoded[name], _ = json.Marshal(value) // parts are plain data
		}
	}
	if len(encoded) == 0 {
		return nil
	}
	return encoded
}
