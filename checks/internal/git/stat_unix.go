//go:build unix

package git

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// statIn looks a file up from its open folder, which takes half the time of a lookup by its whole path.
func statIn(folder *os.File, entry fs.DirEntry) (size int64, times fileTimes, err error) {
	var stat unix.Stat_t
	err = unix.Fstatat(int(folder.Fd()), entry.Name(), &stat, unix.AT_SYMLINK_NOFOLLOW)
	return stat.Size, fileTimes{modified: stat.Mtim.Nano(), changed: stat.Ctim.Nano()}, err
}

// openFolder spares the calls with which os.Open prepares a file for polling.
func openFolder(path string) (*os.File, error) {
	descriptor, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), path), nil
}

func sameTimes(a, b fileTimes) bool { return a == b }
