package project

import (
	"os"
	"time"
)

// heartbeatFile is empty; its time is the record.
const heartbeatFile = "heartbeat"

// NoteHook records that a hook has fired, in a project that has been set up.
func (p *Project) NoteHook() {
	if p.IsReadOnly() {
		return
	}
	now := time.Now()
	err := os.Chtimes(p.Local(heartbeatFile), now, now)
	if err != nil && IsDir(p.Abs(Folder)) {
		_ = p.WriteLocalCache(heartbeatFile, nil)
	}
}

// LastHook returns the zero time if no hook is known to have fired.
func (p *Project) LastHook() time.Time {
	info, err := os.Stat(p.Local(heartbeatFile))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
