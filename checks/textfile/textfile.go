// Package textfile reads text files with a size limit, and replaces files atomically.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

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
	var raw []byte
	err = whenFree(func() error {
		raw, err = os.ReadFile(path)
		return err
	})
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

// Decode is [Read] for a stream. It reads at most limit bytes, and ignores the rest.
func Decode(input io.Reader, limit int64) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(input, limit))
	if err != nil {
		return "", err
	}
	return decode(raw)
}

func decode(raw []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return string(text), err
}
