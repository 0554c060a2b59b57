package conversation

import (
	"os"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const folder = "conversations"

// lifetime is how long a record is kept after its last change.
const lifetime = 30 * 24 * time.Hour

// Others opens the records of the project's other conversations that may have changed since a time.
func (m *Memory) Others(since time.Time) []*Memory {
	// A network drive has a clock of its own.
	const margin = time.Hour
	var others []*Memory
	for name, written := range recordTimes(m.project) {
		if folder+"/"+name != m.record.Name && written.After(since.Add(-margin)) {
			others = append(others, openFile(m.project, name))
		}
	}
	return others
}

// Prune removes the records of conversations that ended long ago.
func Prune(p *project.Project) {
	if p.IsReadOnly() {
		return
	}
	for name, written := range recordTimes(p) {
		if time.Since(written) > lifetime {
			_ = os.Remove(p.Local(folder + "/" + name))
		}
	}
}

func recordTimes(p *project.Project) map[string]time.Time {
	if !p.Contains(p.Local(folder)) {
		return nil
	}
	times := map[string]time.Time{}
	entries, _ := os.ReadDir(p.Local(folder)) // there may be no folder yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			times[entry.Name()] = info.ModTime()
		}
	}
	return times
}
