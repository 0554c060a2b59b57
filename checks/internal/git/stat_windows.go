package git

import (
	"os"
	"path/filepath"
)

func statIn(folder *os.File, name string) (fileStat, error) {
	info, err := os.Lstat(filepath.Join(folder.Name(), name))
	if err != nil {
		return fileStat{}, err
	}
	return fileStat{kind: info.Mode().Type(), size: info.Size(), times: fileTimes{modified: info.ModTime().UnixNano()}}, nil
}

func openFolder(path string) (*os.File, error) { return os.Open(path) }

// sameTimes ignores the other time, where git for Windows stores that of the file's creation.
func sameTimes(a, b fileTimes) bool { return a.modified == b.modified }
