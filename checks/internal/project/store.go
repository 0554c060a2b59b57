package project

import (
	"context"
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

// Local returns the absolute path of something in the local folder.
func (p *Project) Local(name string) string { return p.Abs(LocalFolder + "/" + name) }

// HasRecords reports whether gatehouse has ever had something to keep here.
func (p *Project) HasRecords() bool { return IsDir(p.Local("")) }

// WriteLocal replaces a file in the local folder, and waits for the disk.
func (p *Project) WriteLocal(name string, data []byte) error {
	if err := p.makeLocalFolder(); err != nil {
		return err
	}
	return p.WritePrivate(p.Local(name), data)
}

// WriteLocalCache is [Project.WriteLocal] for a file that is cheap to lose.
func (p *Project) WriteLocalCache(name string, data []byte) error {
	if err := p.makeLocalFolder(); err != nil {
		return err
	}
	return p.WriteCache(p.Local(name), data)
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
	lock := lockOf(p.Local(name))
	if !p.Contains(lock) {
		return p.outsideError(lock)
	}
	return p.holding(lock, do)
}

func lockOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".lock" }

func (p *Project) holding(lockFile string, do func() error) error {
	ctx, cancel := context.WithTimeout(p.ctx, timelimit.Lock)
	defer cancel()
	lock := flock.New(lockFile, flock.SetPermissions(0o600))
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
