package state

import (
	"cmp"
	"iter"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// gatehouse marks the files and workflows that iSDLC did not make.
const gatehouse = "gatehouse"

// Format is written into every workflow that gatehouse starts.
const Format = 1

// The statuses of phases and workflows.
const (
	Pending    = "pending"
	InProgress = "in_progress"
	Completed  = "completed"
	Cancelled  = "cancelled"
)

// Workflow is the active workflow. The zero value means that there is none.
type Workflow struct {
	Type           string
	Phase          string
	ArtifactFolder string
	// BuiltIn is set if gatehouse started it, and not iSDLC.
	BuiltIn bool

	object gjson.Result
}

// Workflow returns the active workflow.
func (s State) Workflow() Workflow {
	active := s.root.Get("active_workflow")
	if !active.IsObject() {
		return Workflow{}
	}
	return Workflow{
		Type:           strings.ToLower(strings.TrimSpace(active.Get("type").String())),
		Phase:          PhaseKey(cmp.Or(active.Get("current_phase").String(), s.root.Get("current_phase").String())),
		ArtifactFolder: active.Get("artifact_folder").String(),
		BuiltIn:        active.Get("managed_by").String() == gatehouse,
		object:         active,
	}
}

// Exists reports whether a workflow is active.
func (w Workflow) Exists() bool { return w.object.Exists() }

// PhaseIndex returns the position of the current phase, if one is recorded.
func (w Workflow) PhaseIndex() (int, bool) {
	index := w.object.Get("current_phase_index")
	return int(index.Int()), index.Type != gjson.Null
}

// WrittenPhase is the current phase exactly as the workflow has it, with no default or renumbering.
func (w Workflow) WrittenPhase() string { return w.object.Get("current_phase").Str }

// Phases returns the workflow's phases as they are written.
func (w Workflow) Phases() []string { return Strings(w.object.Get("phases")) }

// ListsPhases reports whether the workflow has its own list of phases.
func (w Workflow) ListsPhases() bool { return w.object.Get("phases").IsArray() }

// PhaseStatuses yields each phase's key and status, in the file's order.
func (w Workflow) PhaseStatuses() iter.Seq2[string, string] {
	return func(yield func(key, status string) bool) {
		w.object.Get("phase_status").ForEach(func(key, status gjson.Result) bool { return yield(key.Str, status.Str) })
	}
}

// StatusByPhase maps each phase's key to its status. Of a repeated key, the first counts.
func (w Workflow) StatusByPhase() map[string]string {
	statuses := map[string]string{}
	for key, status := range w.PhaseStatuses() {
		if _, seen := statuses[key]; !seen {
			statuses[key] = status
		}
	}
	return statuses
}

// HasEnded reports whether the workflow is completed or cancelled, though not yet in the history.
func (w Workflow) HasEnded() bool {
	status := w.object.Get("status").Str
	return status == Completed || status == Cancelled
}

// HasNewerFormat reports whether a later gatehouse started the workflow.
func (w Workflow) HasNewerFormat() bool { return w.object.Get("format").Int() > Format }

// StartedAt is when the workflow began.
func (w Workflow) StartedAt() time.Time { return w.object.Get("started_at").Time() }

// Profile names the workflow's profile of requirements, if it has one.
func (w Workflow) Profile() string { return w.object.Get("profile").String() }

// Intensity is the size of the work, such as light or standard.
func (w Workflow) Intensity() string { return w.object.Get("sizing.effective_intensity").Str }

// RecoveryAction is "retry" or "rollback" while the workflow recovers from a failure.
func (w Workflow) RecoveryAction() string { return w.object.Get("recovery_action.type").String() }

// ReviewStatus is the status of the user's supervised review.
func (w Workflow) ReviewStatus() string { return w.object.Get("supervised_review.status").String() }

// IsRedoing reports whether a supervised review has asked for a phase to be done again.
func (w Workflow) IsRedoing() bool {
	return w.ReviewStatus() == "redo_pending" || w.object.Get("supervised_review.redo_count").Int() > 0
}

// ImpactAnalysis is where the workflow's plan is, relative to the root; empty if it has none.
func (w Workflow) ImpactAnalysis() string {
	if !filepath.IsLocal(w.ArtifactFolder) {
		return ""
	}
	return "docs/requirements/" + w.ArtifactFolder + "/impact-analysis.md"
}

type newWorkflow struct {
	Type        string   `json:"type"`
	ManagedBy   string   `json:"managed_by"`
	Format      int      `json:"format"`
	Description string   `json:"description,omitempty"`
	StartedAt   string   `json:"started_at"`
	Phases      []string `json:"phases"`
	Index       int      `json:"current_phase_index"`
}

// StartWorkflow begins a built-in workflow in the first of its phases.
func (d *Draft) StartWorkflow(description string, phases []string) {
	if !d.Exists() {
		d.set("created_by", gatehouse)
	}
	d.set("active_workflow", newWorkflow{
		Type:        gatehouse,
		ManagedBy:   gatehouse,
		Format:      Format,
		Description: description,
		StartedAt:   d.now,
		Phases:      phases,
	})
	for _, key := range phases {
		d.set("active_workflow.phase_status."+gjson.Escape(key), Pending)
		d.remove(d.phasePath(key))
	}
	d.EnterPhase(phases[0])
}

// EnterPhase makes a phase the current one.
func (d *Draft) EnterPhase(key string) {
	d.set("active_workflow.current_phase", key)
	d.set("current_phase", key)
	d.setPhaseStatus(key, InProgress)
	d.set(d.phasePath(key)+".started", d.now)
}

// CompletePhase records that a phase has passed its gate, and moves the index on.
func (d *Draft) CompletePhase(key string, nextIndex int) {
	record := d.phasePath(key)
	d.setPhaseStatus(key, Completed)
	d.set(record+".completed", d.now)
	d.set(record+".gate_passed", true)
	d.remove(record + ".gate_validation")
	d.set("active_workflow.current_phase_index", nextIndex)
}

func (d *Draft) setPhaseStatus(key, status string) {
	d.set("active_workflow.phase_status."+gjson.Escape(key), status)
	d.set(d.phasePath(key)+".status", status)
}

// CompleteWorkflow moves the active workflow to the history, as completed.
func (d *Draft) CompleteWorkflow() { d.endWorkflow(Completed) }

// CancelWorkflow moves the active workflow to the history, as cancelled. The reason may be empty.
func (d *Draft) CancelWorkflow(reason string) {
	if reason != "" {
		d.set("active_workflow.cancellation_reason", reason)
	}
	d.endWorkflow(Cancelled)
}

func (d *Draft) endWorkflow(status string) {
	d.set("active_workflow.status", status)
	d.set("active_workflow."+status+"_at", d.now)
	d.add("workflow_history", rawOrNull(d.root.Get("active_workflow")))
	d.set("active_workflow", nil)
	d.ArchiveEndedWorkflow()
}
