package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/gatehouse/gatehouse/checks/textfile"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// LocalFolder holds this worktree's records. It tells git to ignore it.
const LocalFolder = Folder + "/local"

const (
	// recordFormat is written into every record. Raise it only with a migration.
	recordFormat = 1
	recordLimit  = 16 << 20
)

// ErrDamaged marks a record that is not what gatehouse wrote.
var ErrDamaged = errors.New("is damaged")

type record[T any] struct {
	Format int `json:"format"`
	Data   T   `json:"data"`
}

// Local returns the absolute path of something in the local folder.
func (p *Project) Local(name string) string { return p.Abs(LocalFolder + "/" + name) }

// HasRecords reports whether gatehouse has ever had something to keep here.
func (p *Project) HasRecords() bool { return IsDir(p.Local("")) }

// Load reads a record. One that does not exist, or that came with a clone and vouches for something, is the zero value.
func Load[T any](p *Project, name string) (T, error) {
	var none T
	text, err := p.Read(p.Local(name), recordLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	if p.isForged(name, text) {
		return none, nil
	}
	var stored record[T]
	err = json.Unmarshal([]byte(text), &stored)
	if stored.Format > recordFormat {
		return none, fmt.Errorf("%s/%s was written by a newer gatehouse; upgrade this one", LocalFolder, name)
	}
	if err != nil || stored.Format != recordFormat {
		return none, fmt.Errorf("%s/%s %w", LocalFolder, name, ErrDamaged)
	}
	return stored.Data, nil
}

// Save replaces a record, whatever it held.
func Save[T any](p *Project, name string, value T) error {
	data, err := json.Marshal(record[T]{Format: recordFormat, Data: value})
	if err != nil {
		return err
	}
	return p.WriteLocal(name, append(data, '\n'))
}

// Update changes a record under a lock, and writes it only if it differs.
func Update[T any](p *Project, name string, change func(*T) error) error {
	// The records of one folder share a lock, so that lock files do not pile up.
	lock, _, _ := strings.Cut(name, "/")
	return p.Locked(lock, func() error {
		value, err := Load[T](p, name)
		if err != nil {
			return err
		}
		before, _ := json.Marshal(value)
		if err := change(&value); err != nil {
			return err
		}
		after, _ := json.Marshal(value)
		if bytes.Equal(before, after) {
			return nil
		}
		return Save(p, name, value)
	})
}

// Amend is [Update] for a record that is cheap to lose: a damaged one is set aside and begun afresh.
func Amend[T any](p *Project, name string, change func(*T)) error {
	apply := func() error {
		return Update(p, name, func(value *T) error {
			change(value)
			return nil
		})
	}
	err := apply()
	if errors.Is(err, ErrDamaged) && p.SetAside(name) == nil {
		return apply()
	}
	return err
}

// SetAside moves a damaged record out of the way, keeping it for inspection.
func (p *Project) SetAside(name string) error {
	if p.IsReadOnly() {
		return nil
	}
	return os.Rename(p.Local(name), p.Local(name+".damaged"))
}

// WriteLocal replaces a file in the local folder.
func (p *Project) WriteLocal(name string, data []byte) error {
	if err := p.makeLocalFolder(); err != nil {
		return err
	}
	if isIrreplaceable(name) {
		return p.WritePrivate(p.Local(name), data)
	}
	return p.WriteCache(p.Local(name), data)
}

// isIrreplaceable picks the local files that are worth a wait for the disk: the record of plans,
// the copies of plans with their deferrals, and the TDD gate's switch.
func isIrreplaceable(name string) bool {
	return name == "plans.json" || strings.HasPrefix(name, "plans/") || name == "tdd/config.json"
}

// Read is [textfile.Read] for a file of the project. It follows no link out of the project's worktrees.
func (p *Project) Read(path string, limit int64) (string, error) {
	if p.LeadsOut(path) {
		return "", p.LeadsOutError(path)
	}
	return textfile.Read(path, limit)
}

// ReadOrEmpty is [Project.Read], except that a missing file is empty.
func (p *Project) ReadOrEmpty(path string, limit int64) (string, error) {
	text, err := p.Read(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// LeadsOut reports whether a path leads to something outside the project's worktrees.
func (p *Project) LeadsOut(path string) bool {
	return Exists(path) && filepath.Dir(path) != p.admitted && !p.Reaches(path)
}

// Admit lets this request read the files of one folder outside the project, because the person has named one of them.
func (p *Project) Admit(folder string) {
	if !p.Contains(folder) {
		p.admitted = folder
	}
}

// LeadsOutError says why such a path is not read.
func (p *Project) LeadsOutError(path string) error {
	return fmt.Errorf("%s leads out of the project, and gatehouse reads only inside it; put the file itself there", p.Rel(path))
}

// Write replaces a file of the project atomically, and never one outside it. It waits for the disk.
func (p *Project) Write(path string, data []byte) error {
	return p.writeWith(textfile.Options{}, path, data)
}

// WritePrivate is [Project.Write] for a record, which only its owner may read.
func (p *Project) WritePrivate(path string, data []byte) error {
	return p.writeWith(textfile.Options{Private: true}, path, data)
}

// WriteCache is [Project.WritePrivate] for a record that is cheap to lose. It does not wait for the disk.
func (p *Project) WriteCache(path string, data []byte) error {
	return p.writeWith(textfile.Options{Private: true, Cache: true}, path, data)
}

func (p *Project) writeWith(options textfile.Options, path string, data []byte) error {
	if !p.Contains(path) {
		return p.outsideError(path)
	}
	if !IsDir(p.Root) {
		return fmt.Errorf("the project's folder %s does not exist", p.Root)
	}
	if p.IsReadOnly() {
		return nil
	}
	return options.Replace(path, data)
}

func (p *Project) outsideError(path string) error {
	return fmt.Errorf("%s leads out of the project, and gatehouse writes only inside it", p.Rel(path))
}

// Locked runs do while no other process or goroutine holds the named lock. The
// system releases the lock if its holder is killed.
func (p *Project) Locked(name string, do func() error) error {
	if p.IsReadOnly() {
		return do()
	}
	if err := p.makeLocalFolder(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(p.ctx, timelimit.Lock)
	defer cancel()
	lock := flock.New(p.Local(strings.TrimSuffix(name, filepath.Ext(name)) + ".lock"), flock.SetPermissions(0o600))
	if !p.Contains(lock.Path()) {
		return p.outsideError(lock.Path())
	}
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return fmt.Errorf("could not lock %s: %w", p.Rel(lock.Path()), err)
	}
	defer lock.Close()
	return do()
}

// makeLocalFolder also closes a folder that others may read.
func (p *Project) makeLocalFolder() error {
	ignoreFile := p.Local(".gitignore")
	if !p.Contains(ignoreFile) {
		return p.outsideError(ignoreFile)
	}
	info, err := os.Stat(ignoreFile)
	isReady := err == nil && info.Mode().Perm()&0o077 == 0
	if isReady || p.IsReadOnly() {
		return nil
	}
	// The outer folder also holds files to commit. If either call fails, so does the write.
	_ = os.Mkdir(p.Abs(Folder), 0o777)
	_ = os.Chmod(p.Local(""), 0o700)
	if err == nil {
		_ = os.Chmod(ignoreFile, 0o600)
		return nil
	}
	return p.WriteCache(ignoreFile, []byte("*\n"))
}
