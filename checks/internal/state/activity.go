package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	activityFile  = Folder + "/hook-activity.log"
	activityLimit = 1 << 20
	activityKept  = 500
)

type activity struct {
	Time   string  `json:"ts"`
	Hook   string  `json:"hook"`
	Event  string  `json:"event"`
	Phase  *string `json:"phase"`
	Agent  *string `json:"agent"`
	Reason *string `json:"reason"`
}

// LogActivity appends a verdict to the log that iSDLC's tools read. A failure is ignored.
func LogActivity(p *project.Project, phase, agent string, verdict gate.Verdict) {
	path := p.Abs(activityFile)
	if p.IsReadOnly() || !p.Contains(path) {
		return
	}
	event := "allow"
	if verdict.Outcome == gate.Block {
		event = "block"
	} else if verdict.Outcome == gate.Unknown || len(verdict.Warnings) > 0 {
		event = "warn"
	}
	reason := strings.TrimSpace(verdict.Message + " " + strings.Join(verdict.Warnings, " "))
	line, _ := json.Marshal(activity{
		Time:   Now(),
		Hook:   verdict.Gate,
		Event:  event,
		Phase:  shortOrNull(phase),
		Agent:  shortOrNull(agent),
		Reason: shortOrNull(reason),
	})
	info, err := os.Stat(path)
	if err == nil && info.Size() > activityLimit {
		_ = p.Locked("hook-activity", func() error { return dropOldActivity(p, path) })
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	_, _ = file.Write(append(line, '\n'))
	_ = file.Close()
}

func dropOldActivity(p *project.Project, path string) error {
	data, err := os.ReadFile(path)
	lines := bytes.SplitAfter(data, []byte("\n"))
	if len(lines) <= activityKept {
		return err
	}
	return p.WritePrivate(path, bytes.Join(lines[len(lines)-activityKept:], nil))
}

func shortOrNull(text string) *string {
	if text == "" {
		return nil
	}
	return new(fmt.Sprintf("%.500s", text))
}
