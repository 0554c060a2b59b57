//go:build unix

package git

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// statIn looks a file up from its open folder, which takes half the time of a lookup by its whole path.
func statIn(folder *os.File, name string) (fileStat, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(int(folder.Fd()), name, &stat, unix.AT_SYMLINK_NOFOLLOW)
	result := fileStat{size: stat.Size, times: fileTimes{modified: stat.Mtim.Nano(), changed: stat.Ctim.Nano()}}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		result.kind = 0
	case unix.S_IFDIR:
		result.kind = fs.ModeDir
	case unix.S_IFLNK:
		result.kind = fs.ModeSymlink
	default:
		result.kind = fs.ModeIrregular
	}
	return result, err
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
