package textfile

import (
	"os"
	"time"
)

// changeTime returns the modification time, because os.FileInfo has no change time on Windows.
func changeTime(_ string, info os.FileInfo) time.Time { return info.ModTime() }
