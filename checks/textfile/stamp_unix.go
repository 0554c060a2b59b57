//go:build unix

package textfile

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// changeTime is the inode's, which no program can set back.
func changeTime(path string, info os.FileInfo) time.Time {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return info.ModTime()
	}
	return time.Unix(stat.Ctim.Unix())
}
