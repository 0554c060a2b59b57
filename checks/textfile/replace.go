package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Options say how a file is replaced. The zero value suits a file that people share and would miss.
type Options struct {
	// Private gives the file, and any folder that is made for it, to its owner alone.
	Private bool
	// Cache is for a file that is cheap to lose, in a folder of such files.
	// Nothing waits for the disk, and the abandoned drafts of the whole folder are removed.
	Cache bool
}

// Replace writes data to path, so that a reader sees the old content or the new and nothing
// in between, even after a power cut. It creates missing folders, keeps the file's permissions,
// writes through a symbolic link, and removes the file's drafts that a killed writer left.
// A new file's permissions are left to the umask.
func Replace(path string, data []byte) error { return Options{}.Replace(path, data) }

// Replace is [Replace] with these options.
func (o Options) Replace(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, o.permissions(0o777)); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	drafts := findDrafts(dir, filepath.Base(path), o.Cache)
	removeAbandoned(folder, drafts)
	announceWriter(folder)

	draft := filepath.Join(dir, fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), rand.Uint32()))
	err = o.writeDraft(draft, path, data)
	if err == nil {
		err = whenFree(func() error { return os.Rename(draft, path) })
	}
	if err != nil {
		_ = os.Remove(draft)
		return err
	}
	if !o.Cache {
		// This makes the rename last. Not every system can flush a folder.
		_ = folder.Sync()
	}
	return nil
}

func (o Options) permissions(widest fs.FileMode) fs.FileMode {
	if o.Private {
		return widest & 0o700
	}
	return widest
}

// writeDraft writes the file that is to take the place of path.
func (o Options) writeDraft(draft, path string, data []byte) error {
	mode := o.permissions(0o666)
	old, statErr := os.Stat(path)
	keepsMode := statErr == nil && !o.Private
	if keepsMode {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if keepsMode {
		// The umask may have taken some permissions away.
		err = errors.Join(err, file.Chmod(mode))
	}
	if !o.Cache && err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
