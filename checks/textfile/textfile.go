// Package textfile reads the files that people save and replaces them without
// ever leaving half of one behind.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text as UTF-8 without a byte order mark. It refuses a
// file of more than limit bytes, and a pipe or device, which could block.
func Read(path string, limit int64) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	if info.Size() > limit {
		return "", fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return decode(raw)
}

// ReadOrEmpty is [Read], except that a missing file is empty.
func ReadOrEmpty(path string, limit int64) (string, error) {
	text, err := Read(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// Decode is [Read] for the first bytes of a stream.
func Decode(input io.Reader, most int64) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(input, most))
	if err != nil {
		return "", err
	}
	return decode(raw)
}

func decode(raw []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return string(text), err
}

// RemoveDrafts removes what killed writers of a file left beside it. The caller must hold the writers' lock.
func RemoveDrafts(path string) {
	drafts, _ := fs.Glob(os.DirFS(filepath.Dir(path)), draftPattern(path))
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(filepath.Dir(path), draft))
	}
}

func draftPattern(path string) string { return "." + filepath.Base(path) + ".*.tmp" }

// Replace writes data to path, so that a reader sees the old content or the
// new and nothing in between. It creates missing folders, keeps the file's
// permissions and writes through a symbolic link.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), draftPattern(path))
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(mode), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
