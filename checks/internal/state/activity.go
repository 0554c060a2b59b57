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

// HasFolder reports whether the project has ever had a workflow.
func HasFolder(p *project.Project) bool { return project.IsDir(p.Abs(Folder)) }

// LogActivity appends a verdict to the log that iSDLC's tools read. Failing to changes no verdict.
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
	line, _ := json.Marshal(activity{Now(), verdict.Gate, event, orNull(phase), orNull(agent), orNull(reason)})
	if info, err := os.Stat(path); err == nil && info.Size() > activityLimit {
		_ = p.Locked("hook-activity", func() error {
			data, err := os.ReadFile(path)
			if lines := bytes.SplitAfter(data, []byte("\n")); len(lines) > activityKept {
				return p.Write(path, bytes.Join(lines[len(lines)-activityKept:], nil))
			}
			return err
		})
	}
	if file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
		_, _ = file.Write(append(line, '\n'))
		_ = file.Close()
	}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return new(fmt.Sprintf("%.500s", text))
}
