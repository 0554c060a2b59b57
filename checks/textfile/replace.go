package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes data to path, so that a reader sees the old content or the
// new and nothing in between. It creates missing folders, keeps the file's
// permissions and writes through a symbolic link.
func Replace(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		path = target
	}
	mode := permissionsFor(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), tempPattern(path))
	if err != nil {
		return err
	}
	err = writeAndClose(temp, data, mode)
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// permissionsFor returns a file's permissions, or the usual ones for a new file.
func permissionsFor(path string) fs.FileMode {
	info, err := os.Stat(path)
	if err != nil {
		return 0o644
	}
	return info.Mode().Perm()
}

func writeAndClose(file *os.File, data []byte, mode fs.FileMode) error {
	_, writeErr := file.Write(data)
	chmodErr := file.Chmod(mode)
	closeErr := file.Close()
	return errors.Join(writeErr, chmodErr, closeErr)
}

// RemoveDrafts removes the temporary files that [Replace] leaves beside path when its process is killed.
// The caller must hold the lock that writers of the file take.
func RemoveDrafts(path string) {
	dir := filepath.Dir(path)
	names, _ := fs.Glob(os.DirFS(dir), tempPattern(path))
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

func tempPattern(path string) string { return "." + filepath.Base(path) + ".*.tmp" }
