package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes data to path, so that a reader sees the old content or the new and nothing
// in between, even after a power cut. It creates missing folders, keeps the file's permissions,
// writes through a symbolic link, and removes the file's drafts that a killed writer left.
func Replace(path string, data []byte) error { return replace(path, data, true) }

// ReplaceCache is [Replace] for a file that is cheap to lose, in a folder of such files.
// It does not wait for the disk, and it removes the abandoned drafts of the whole folder.
func ReplaceCache(path string, data []byte) error { return replace(path, data, false) }

func replace(path string, data []byte, flush bool) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		path = target
	}
	mode := permissionsFor(path)
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	drafts := findDrafts(dir, filepath.Base(path), !flush)
	removeAbandoned(folder, drafts)
	announceWriter(folder)

	temp, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	err = writeAndClose(temp, data, mode, flush)
	if err == nil {
		err = whenFree(func() error { return os.Rename(temp.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	if flush {
		// This makes the rename last. Not every system can flush a folder.
		_ = folder.Sync()
	}
	return nil
}

// permissionsFor returns a file's permissions, or the usual ones for a new file.
func permissionsFor(path string) fs.FileMode {
	info, err := os.Stat(path)
	if err != nil {
		return 0o644
	}
	return info.Mode().Perm()
}

func writeAndClose(file *os.File, data []byte, mode fs.FileMode, flush bool) error {
	_, err := file.Write(data)
	err = errors.Join(err, file.Chmod(mode))
	if flush && err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
