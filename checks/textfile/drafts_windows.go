package textfile

import (
	"os"
	"time"
)

// announceWriter has nothing to do, because Windows cannot lock a folder.
func announceWriter(*os.File) {}

// removeAbandoned removes the drafts that are too old to have a living writer.
func removeAbandoned(_ *os.File, drafts []string) {
	for _, draft := range drafts {
		info, err := os.Stat(draft)
		if err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(draft)
		}
	}
}
