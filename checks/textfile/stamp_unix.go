//go:build unix

package textfile

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// changeTime returns the inode's change time. Unlike the modification time, a program cannot set it back.
func changeTime(path string, info os.FileInfo) time.Time {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return info.ModTime()
	}
	return time.Unix(stat.Ctim.Unix())
}
