// Package state reads and changes a workflow's state file, which is in iSDLC's format.
// Other programs write the file too, so it is edited as text and never decoded whole.
// This is the only package that knows where a value is in that file.
package state

import (
	"time"

	"github.com/tidwall/gjson"
)

// State is a state file's content. The zero value means that there is none.
type State struct{ root gjson.Result }

// Parse reads the text of a state file.
func Parse(text string) (State, error) {
	root, err := ParseObject(text)
	return State{root}, err
}

// Exists reports whether there is a state.
func (s State) Exists() bool { return s.root.Exists() }

// Version is state_version, which every write raises.
type Version struct {
	IsSet  bool
	Number int64
	// Text is the value as it is written, for messages.
	Text string
}

// Version returns the state's version.
func (s State) Version() Version {
	value := s.root.Get("state_version")
	return Version{IsSet: value.Type != gjson.Null, Number: value.Int(), Text: value.String()}
}

// CreatedByGatehouse reports whether gatehouse made the file, and not iSDLC.
func (s State) CreatedByGatehouse() bool { return s.root.Get("created_by").Str == gatehouse }

// TopLevelPhase is the copy of the current phase that is kept outside the active workflow.
func (s State) TopLevelPhase() string { return s.root.Get("current_phase").Str }

// DefaultProfile names the profile of requirements for a workflow that names none.
func (s State) DefaultProfile() string { return s.root.Get("default_profile").String() }

// EnforcesIterations reports whether the phases' requirements are switched on, as they are by default.
func (s State) EnforcesIterations() bool {
	return s.root.Get("iteration_enforcement.enabled").Type != gjson.False
}

// ChosenTestLimits returns the limits on test runs that the user chose. Zero means no choice.
func (s State) ChosenTestLimits() (runs, identicalFailures int64) {
	chosen := s.root.Get("iteration_config")
	if chosen.Get("configured_at").String() == "" {
		return 0, 0
	}
	return chosen.Get("testing_max").Int(), chosen.Get("circuit_breaker_threshold").Int()
}

// DiscoveredTests is what iSDLC's discovery found out about the project's tests.
type DiscoveredTests struct {
	Count        int64
	UnitCoverage float64
}

// DiscoveredTests returns false if discovery has not been run.
func (s State) DiscoveredTests() (DiscoveredTests, bool) {
	summary := s.root.Get("discovery_context.coverage_summary")
	tests := DiscoveredTests{Count: summary.Get("total_tests").Int(), UnitCoverage: summary.Get("unit_test_pct").Float()}
	return tests, summary.IsObject()
}

// Now is the time as the state file writes it.
func Now() string { return time.Now().UTC().Format("2006-01-02T15:04:05.000Z") }
