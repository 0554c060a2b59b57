package workflow

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// The rules in this file compare states and read nothing else. V1 to V9 are iSDLC's names for them.

const maxWarnings = 20

// checkVersion is rule V7: a write must start from the state that is on disk.
func checkVersion(disk, incoming state.State) []string {
	const remedy = "Read the file again, make your change to what it holds now, and keep its state_version."
	stored := disk.Version()
	written := incoming.Version()
	switch {
	case !stored.IsSet:
		return nil
	case !written.IsSet:
		return []string{phase.SafeSprintf(
			"Version mismatch: the state on disk has state_version %s, and this write has none. "+remedy, stored.Text)}
	case written.Number < stored.Number:
		return []string{phase.SafeSprintf(
			"Version mismatch: this write has state_version %s, and the state on disk has moved on to %s. "+remedy,
			written.Text, stored.Text)}
	}
	return nil
}

// checkRegressions is rule V8: a workflow does not move back, unless it says that it is recovering.
func checkRegressions(disk, incoming state.State) []string {
	before := disk.Workflow()
	after := incoming.Workflow()
	recovery := after.RecoveryAction()
	if recovery == "rollback" {
		return nil
	}
	var problems []string
	oldIndex, hadIndex := before.PhaseIndex()
	newIndex, hasIndex := after.PhaseIndex()
	if hadIndex && hasIndex && newIndex < oldIndex {
		problems = append(problems, fmt.Sprintf(
			"Phase index regression: current_phase_index would go from %d back to %d. Keep it at %d.",
			oldIndex, newIndex, oldIndex))
	}
	if recovery == "retry" {
		return problems
	}
	oldStatuses := before.StatusByPhase()
	isRedoing := after.IsRedoing()
	for key, status := range after.PhaseStatuses() {
		old := oldStatuses[key]
		isRedo := isRedoing && old == state.Completed && status == state.InProgress
		if isEarlierStatus(status, old) && !isRedo {
			problems = append(problems, phase.SafeSprintf(
				"Phase status regression: phase_status of %s would go from %s back to %s. Keep it %s.", key, old, status, old))
		}
	}
	return problems
}

// isEarlierStatus is false if either status is unknown.
func isEarlierStatus(status, other string) bool {
	order := []string{state.Pending, state.InProgress, state.Completed}
	position := slices.Index(order, status)
	return position >= 0 && position < slices.Index(order, other)
}

// checkConsistency is rules V1 to V3, and rule V9: records must agree with each other.
func checkConsistency(s state.State) []string {
	var warnings []string
	active := s.Workflow()
	statuses := active.StatusByPhase()
	for _, record := range s.Phases() {
		warnings = append(warnings, checkWorkWasDone(record)...)
		if disagree(record.Status(), statuses[record.Key]) {
			warnings = append(warnings, phase.SafeSprintf(
				"V9: phases.%s.status is %s, and active_workflow.phase_status has %s. Make them agree.",
				record.Key, record.Status(), statuses[record.Key]))
		}
	}
	if disagree(s.TopLevelPhase(), active.WrittenPhase()) {
		warnings = append(warnings, phase.SafeSprintf(
			"V9: current_phase is %s, and active_workflow.current_phase is %s. Make them agree.",
			s.TopLevelPhase(), active.WrittenPhase()))
	}
	return warnings[:min(len(warnings), maxWarnings)]
}

func disagree(a, b string) bool { return a != "" && b != "" && a != b }

// checkWorkWasDone is rules V1 to V3: what is recorded as complete has had at least one round.
func checkWorkWasDone(record state.Phase) []string {
	rules := []struct {
		id, path string
		progress state.Progress
	}{
		{"V1", state.ConstitutionPath, record.Constitution()},
		{"V2", state.ElicitationPath, record.Elicitation().Progress},
		{"V3", state.TestsPath, record.Tests().Progress},
	}
	var warnings []string
	for _, rule := range rules {
		if rule.progress.CompletedWithoutRounds() {
			warnings = append(warnings, phase.SafeSprintf("%s: phases.%s.%s is completed, but its %s is not 1 or more. "+
				"Record the work that was done, or set completed to false.",
				rule.id, record.Key, rule.path, rule.progress.RoundsKey))
		}
	}
	return warnings
}

// noticeForUser is empty unless a write decides something that is the user's to decide.
func noticeForUser(disk, incoming state.State) string {
	if disk.EnforcesIterations() && !incoming.EnforcesIterations() {
		return "The agent is switching off iteration_enforcement in the workflow state."
	}
	current := disk.Workflow().Phase
	if incoming.AddsApproval(disk, current) {
		return phase.SafeSprintf("The agent is recording your approval of phase %s in the workflow state.", current)
	}
	return ""
}
