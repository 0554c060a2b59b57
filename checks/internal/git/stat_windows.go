package git

import (
	"io/fs"
	"os"
)

// statIn costs nothing on Windows, where a folder's listing has the sizes and times.
func statIn(_ *os.File, entry fs.DirEntry) (size int64, times fileTimes, err error) {
	info, err := entry.Info()
	if err != nil {
		return 0, fileTimes{}, err
	}
	return info.Size(), fileTimes{modified: info.ModTime().UnixNano()}, nil
}

func openFolder(path string) (*os.File, error) { return os.Open(path) }

// sameTimes ignores the other time, where git for Windows stores that of the file's creation.
func sameTimes(a, b fileTimes) bool { return a.modified == b.modified }
