//go:build unix

package textfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// announceWriter takes a shared lock on the folder, which lasts until it is closed or the process dies.
func announceWriter(folder *os.File) {
	// Another program may lock the folder for long, so the wait is short.
	const attempts = 100
	for range attempts {
		err := unix.Flock(int(folder.Fd()), unix.LOCK_SH|unix.LOCK_NB)
		if !errors.Is(err, unix.EWOULDBLOCK) {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

// removeAbandoned removes the drafts unless a living process is writing in the folder.
func removeAbandoned(folder *os.File, drafts []string) {
	if len(drafts) == 0 || unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil {
		return
	}
	for _, draft := range drafts {
		_ = os.Remove(draft)
	}
}
