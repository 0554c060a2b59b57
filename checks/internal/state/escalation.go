package state

import (
	"fmt"
	"slices"
	"time"
)

const (
	escalationsKept = 20
	// escalationPause is how long the same escalation is not recorded again.
	escalationPause = time.Minute
)

// Escalation tells iSDLC's orchestrator that a gate has blocked.
type Escalation struct {
	Type   string `json:"type"`
	Hook   string `json:"hook"`
	Phase  string `json:"phase"`
	Detail string `json:"detail"`
}

// AddEscalation records an escalation, unless the same one was recorded a moment ago.
func (d *Draft) AddEscalation(escalation Escalation) {
	for _, pending := range d.root.Get("pending_escalations").ForEach {
		isSame := pending.Get("type").Str == escalation.Type &&
			pending.Get("hook").Str == escalation.Hook &&
			pending.Get("phase").Str == escalation.Phase
		if isSame && time.Since(pending.Get("timestamp").Time()) < escalationPause {
			return
		}
	}
	escalation.Detail = fmt.Sprintf("%.2000s", escalation.Detail)
	d.add("pending_escalations", struct {
		Escalation
		Timestamp string `json:"timestamp"`
	}{escalation, d.now})
	d.keepLast("pending_escalations", escalationsKept)
}

// RemoveEscalations removes the pending escalations of a phase.
func (d *Draft) RemoveEscalations(key string) {
	for i, pending := range slices.Backward(d.root.Get("pending_escalations").Array()) {
		if pending.Get("phase").Str == key {
			d.remove(fmt.Sprint("pending_escalations.", i))
		}
	}
}
