package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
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
}

type stored[T any] struct {
	Format int `json:"format"`
	Data   T   `json:"data"`
}

// Exists reports whether the record has ever been saved.
func (r Record[T]) Exists(p *Project) bool { return Exists(p.Local(r.Name)) }

// Load reads the record. One that does not exist is the zero value.
func (r Record[T]) Load(p *Project) (T, error) {
	var none T
	text, err := p.Read(p.Local(r.Name), recordLimit)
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
		return none, fmt.Errorf("%s/%s was written by a newer gatehouse; upgrade this one", LocalFolder, r.Name)
	}
	if err != nil || content.Format != recordFormat {
		return none, fmt.Errorf("%s/%s %w", LocalFolder, r.Name, ErrDamaged)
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
	if r.Irreplaceable {
		return p.WriteLocal(r.Name, data)
	}
	return p.WriteLocalCache(r.Name, data)
}

// Update changes the record under a lock, and writes it only if it differs.
func (r Record[T]) Update(p *Project, change func(*T)) error {
	return p.Locked(r.Name, func() error {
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
	return os.Rename(p.Local(r.Name), p.Local(r.Name+".damaged"))
}
