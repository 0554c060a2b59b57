package workflow

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

// LeavingImplementation blocks a move out of iSDLC's implementation phase while planned files are owed.
func LeavingImplementation(name string, radius Radius) event.Gate {
	return inISDLC(name, seemsToAdvance, unlessDelegation(func(v *view) (gate.Verdict, error) {
		if !v.implementsPlan() {
			return gate.Verdict{}, nil
		}
		coverage, err := radius(v.e)
		return coverage.Verdict, err
	}))
}

func (v *view) implementsPlan() bool {
	return v.active.Phase == state.ImplementationPhase && (v.active.Type == "feature" || v.active.Type == "build")
}

func unmetRadius(coverage report.Coverage) []report.Requirement {
	var owed []string
	for _, entry := range coverage.Unaddressed {
		owed = append(owed, entry.Path)
	}
	if len(owed) == 0 {
		return nil
	}
	return need("blast_radius", say("%d of the plan's %d files are unaddressed: %s", len(owed), coverage.Total, strings.Join(owed, ", ")),
		"Change each, or call record_deferral with the reason why it can wait; list_unaddressed_files names them all.")
}
