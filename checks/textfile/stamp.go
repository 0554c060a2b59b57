package textfile

import (
	"os"
	"time"
)

// Two writes within one tick of the file system's clock leave the same times on a file.
const (
	fineClockTick = 12 * time.Millisecond
	// coarseClockTick is for a file system that stores only whole seconds.
	coarseClockTick = 2 * time.Second
)

// Stamp is a file's identity, size and times. It shows, without reading the file again, that the
// file has not changed. Take it before reading. The zero value matches no file.
type Stamp struct {
	info    os.FileInfo
	changed time.Time
}

// StampOf returns a file's stamp. It returns the zero value if the file is missing, or was changed
// so recently that another write might leave the same times.
func StampOf(path string) Stamp {
	stamp := readStamp(path)
	tick := fineClockTick
	if stamp.changed.Nanosecond() == 0 {
		tick = coarseClockTick
	}
	if time.Since(stamp.changed) < tick {
		return Stamp{}
	}
	return stamp
}

// Holds reports whether the file is unchanged since the stamp was taken.
func (s Stamp) Holds(path string) bool {
	current := readStamp(path)
	if s.info == nil || current.info == nil {
		return false
	}
	return os.SameFile(s.info, current.info) &&
		s.info.Size() == current.info.Size() &&
		s.info.ModTime().Equal(current.info.ModTime()) &&
		s.changed.Equal(current.changed)
}

func readStamp(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info: info, changed: changeTime(path, info)}
}
