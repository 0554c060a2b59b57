package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	// recordFormat is written into every record. Raise it only with a migration.
	recordFormat = 1
	recordLimit  = 16 << 20
)

// ErrDamaged marks a record that is not what gatehouse wrote.
var ErrDamaged = errors.New("is damaged")

// Record is a JSON file in the local folder. Its owner declares it.
type Record[T any] struct {
	Name string
	// Irreplaceable makes a write wait for the disk.
	Irreplaceable bool
	// Vouches is set if it can say that something passed or was agreed. A copy that came with a clone is not believed.
	Vouches bool
	// OfClone keeps it in the git directory that all worktrees share, if there is one.
	OfClone bool
}

type stored[T any] struct {
	Format int `json:"format"`
	Data   T   `json:"data"`
}

func (r Record[T]) isShared(p *Project) bool { return r.OfClone && p.Worktree.Top != "" }

func (r Record[T]) path(p *Project) string {
	if r.isShared(p) {
		return p.Worktree.SharedFile("gatehouse-" + r.Name)
	}
	return p.Local(r.Name)
}

// Exists reports whether the record has ever been saved.
func (r Record[T]) Exists(p *Project) bool { return Exists(r.path(p)) }

// Load reads the record. One that does not exist is the zero value.
func (r Record[T]) Load(p *Project) (T, error) {
	var none T
	if p.AsFreshClone {
		return none, nil
	}
	read := p.Read
	if r.isShared(p) {
		read = textfile.Read
	}
	text, err := read(r.path(p), recordLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	if r.Vouches && p.isCommitted(r.Name, text) {
		return none, nil
	}
	var content stored[T]
	err = json.Unmarshal([]byte(text), &content)
	if content.Format > recordFormat {
		return none, fmt.Errorf("%s was written by a newer gatehouse; upgrade this one", p.Rel(r.path(p)))
	}
	if err != nil || content.Format != recordFormat {
		return none, fmt.Errorf("%s %w", p.Rel(r.path(p)), ErrDamaged)
	}
	return content.Data, nil
}

// Save replaces the record, whatever it held.
func (r Record[T]) Save(p *Project, value T) error {
	data, err := json.Marshal(stored[T]{Format: recordFormat, Data: value})
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if r.isShared(p) && !p.IsReadOnly() {
		return textfile.Options{Private: true, Cache: !r.Irreplaceable}.Replace(r.path(p), data)
	}
	if r.Irreplaceable {
		return p.WriteLocal(r.Name, data)
	}
	return p.WriteLocalCache(r.Name, data)
}

// Update changes the record under a lock, and writes it only if it differs.
func (r Record[T]) Update(p *Project, change func(*T)) error {
	return r.locked(p, func() error {
		value, err := r.Load(p)
		if err != nil {
			return err
		}
		before, _ := json.Marshal(value)
		change(&value)
		after, _ := json.Marshal(value)
		if bytes.Equal(before, after) {
			return nil
		}
		return r.Save(p, value)
	})
}

func (r Record[T]) locked(p *Project, do func() error) error {
	if r.isShared(p) && !p.IsReadOnly() {
		return p.holding(lockOf(r.path(p)), do)
	}
	return p.Locked(r.Name, do)
}

// Amend is [Record.Update] for a record that is cheap to lose: a damaged one is set aside and begun afresh.
func (r Record[T]) Amend(p *Project, change func(*T)) error {
	err := r.Update(p, change)
	if errors.Is(err, ErrDamaged) && r.SetAside(p) == nil {
		return r.Update(p, change)
	}
	return err
}

// SetAside moves a damaged record out of the way, keeping it for inspection.
func (r Record[T]) SetAside(p *Project) error {
	if p.IsReadOnly() {
		return nil
	}
	return os.Rename(r.path(p), r.path(p)+".damaged")
}
