package textfile

import (
	"os"
	"time"
)

// Stamp tells cheaply that a file has not changed since it was read. Take it
// before reading. The zero value vouches for nothing.
type Stamp struct {
	info    os.FileInfo
	changed time.Time
}

// StampOf stamps a file.
func StampOf(path string) Stamp {
	stamp := stampOf(path)
	// Within one tick of the file system's clock, another write would leave the same times.
	tick := 12 * time.Millisecond
	if stamp.changed.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	if time.Since(stamp.changed) < tick {
		return Stamp{}
	}
	return stamp
}

// Holds reports whether the file is as it was.
func (s Stamp) Holds(path string) bool {
	now := stampOf(path)
	return s.info != nil && now.info != nil && os.SameFile(s.info, now.info) &&
		s.info.Size() == now.info.Size() && s.info.ModTime().Equal(now.info.ModTime()) && s.changed.Equal(now.changed)
}

func stampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info: info, changed: changeTime(path, info)}
}
