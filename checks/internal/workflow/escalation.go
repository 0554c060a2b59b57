package workflow

import (
	"fmt"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

const (
	escalationsKept = 20
	// escalationPause is how long the same escalation is not made again.
	escalationPause = time.Minute
)

type escalation struct {
	Type      string `json:"type"`
	Hook      string `json:"hook"`
	Phase     string `json:"phase"`
	Detail    string `json:"detail"`
	Timestamp string `json:"timestamp"`
}

// escalate blocks, and leaves word of it in the state after any other changes.
// A state that cannot take them does not undo the block.
func (v *view) escalate(kind, hook, message string, changes ...func(*state.Draft)) gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Block, Message: message}
	err := v.record(func(d *state.Draft) {
		for _, change := range changes {
			change(d)
		}
		for _, pending := range d.Get("pending_escalations").ForEach {
			if pending.Get("type").Str == kind && pending.Get("hook").Str == hook && pending.Get("phase").Str == v.active.Phase &&
				time.Since(pending.Get("timestamp").Time()) < escalationPause {
				return
			}
		}
		d.Append("pending_escalations", escalation{kind, hook, v.active.Phase, fmt.Sprintf("%.2000s", message), state.Now()})
		d.KeepLast("pending_escalations", escalationsKept)
	})
	if err != nil {
		verdict.Notice = say("The block was not recorded: %s", err.Error())
	}
	return verdict
}
