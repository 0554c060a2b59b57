// Package state is the model of a workflow's state file, in iSDLC's format. The
// file is other programs' too, so it is edited as text and never decoded whole.
package state

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// ImplementationPhase is iSDLC's phase in which the planned files are changed.
const ImplementationPhase = "06-implementation"

// Owner marks, as active_workflow.managed_by, a workflow that gatehouse started.
const Owner = "gatehouse"

// State is a state file's content. The zero value is none.
type State struct{ gjson.Result }

// Workflow is the active workflow. The zero value is none.
type Workflow struct {
	gjson.Result
	Type, Phase, ArtifactFolder string
	// Own is set if gatehouse started it, and not iSDLC.
	Own bool
}

// Workflow returns the active workflow.
func (s State) Workflow() Workflow {
	active := s.Get("active_workflow")
	if !active.IsObject() {
		return Workflow{}
	}
	return Workflow{
		Result:         active,
		Type:           strings.ToLower(strings.TrimSpace(active.Get("type").String())),
		Phase:          PhaseKey(cmp.Or(active.Get("current_phase").String(), s.Get("current_phase").String())),
		ArtifactFolder: active.Get("artifact_folder").String(),
		Own:            active.Get("managed_by").String() == Owner,
	}
}

// Index returns current_phase_index, if there is one.
func (w Workflow) Index() (int, bool) {
	index := w.Get("current_phase_index")
	return int(index.Int()), index.Type != gjson.Null
}

// ImpactAnalysis is where the workflow's plan is, relative to the root; empty if it has none.
func (w Workflow) ImpactAnalysis() string {
	if !filepath.IsLocal(w.ArtifactFolder) {
		return ""
	}
	return "docs/requirements/" + w.ArtifactFolder + "/impact-analysis.md"
}

// renumbered pairs the keys of older states with today's.
var renumbered = [][2]string{
	{"13-test-deploy", "12-test-deploy"}, {"14-production", "13-production"}, {"15-operations", "14-operations"},
	{"16-upgrade-plan", "15-upgrade-plan"}, {"16-upgrade-execute", "15-upgrade-execute"},
}

// PhaseKey returns today's key of a phase.
func PhaseKey(key string) string {
	for _, keys := range renumbered {
		if key == keys[0] {
			return keys[1]
		}
	}
	return key
}

// OlderKey returns the key that older states have for a phase; for most it is the same.
func OlderKey(key string) string {
	for _, keys := range renumbered {
		if key == keys[1] {
			return keys[0]
		}
	}
	return key
}

// PhasePath is the path of a phase's record, under its older key if the state has that one alone.
func (s State) PhasePath(phase string) string {
	path, old := "phases."+Key(phase), "phases."+Key(OlderKey(phase))
	if old != path && !s.Get(path).Exists() && s.Get(old).Exists() {
		return old
	}
	return path
}

// The places of a phase's three records, below [State.PhasePath].
const (
	Tests        = ".iteration_requirements.test_iteration"
	Elicitation  = ".iteration_requirements.interactive_elicitation"
	Constitution = ".constitutional_validation"
)

// Enforces reports whether a switch such as iteration_enforcement is left on.
func (s State) Enforces(name string) bool { return s.Get(name+".enabled").Type != gjson.False }

// Now is the time as the state file writes it.
func Now() string { return time.Now().UTC().Format("2006-01-02T15:04:05.000Z") }
