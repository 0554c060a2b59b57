package workflow

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// staleVersion is rule V7: a write must start from the state that is on disk.
func staleVersion(disk, incoming state.State) []string {
	had, has := disk.Get("state_version"), incoming.Get("state_version")
	switch {
	case had.Type == gjson.Null:
	case has.Type == gjson.Null:
		return []string{say("Version mismatch: the state on disk has state_version %s, and this write has none. "+
			"Read the file again, make your change to what it holds now, and keep its state_version.", had.String())}
	case has.Int() < had.Int():
		return []string{say("Version mismatch: this write has state_version %s, and the state on disk has moved on to %s. "+
			"Read the file again, make your change to what it holds now, and keep its state_version.", has.String(), had.String())}
	}
	return nil
}

// regressions is rule V8: a workflow does not move back, unless it says that it is recovering.
func regressions(disk, incoming state.State) (found []string) {
	was, now := disk.Workflow(), incoming.Workflow()
	recovery := now.Get("recovery_action.type").String()
	if !was.Exists() || !now.Exists() || recovery == "rollback" {
		return nil
	}
	if from, had := was.Index(); had {
		if to, has := now.Index(); has && to < from {
			found = append(found, say("Phase index regression: current_phase_index would go from %d back to %d. Keep it at %d.", from, to, from))
		}
	}
	redoing := now.Get("supervised_review.status").String() == "redo_pending" || now.Get("supervised_review.redo_count").Int() > 0
	order, before := []string{"pending", "in_progress", "completed"}, was.Get("phase_status").Map()
	for phase, status := range now.Get("phase_status").ForEach {
		from, to := before[phase.Str].Str, status.Str
		excused := recovery == "retry" || redoing && from == "completed" && to == "in_progress"
		if rank := slices.Index(order, to); rank >= 0 && rank < slices.Index(order, from) && !excused {
			found = append(found, say("Phase status regression: phase_status of %s would go from %s back to %s. Keep it %s.", phase.Str, from, to, from))
		}
	}
	return found
}

// suspicions are rules V1 to V3, work recorded as complete that was never done, and V9, records that disagree.
func suspicions(s state.State) (found []string) {
	const mostShown = 20
	active := s.Workflow()
	statuses := active.Get("phase_status").Map()
	for phase, record := range s.Get("phases").ForEach {
		for _, rule := range [][3]string{
			{"V1", state.Constitution, "iterations_used"}, {"V2", state.Elicitation, "menu_interactions"}, {"V3", state.Tests, "current_iteration"},
		} {
			if part := record.Get(rule[1][1:]); part.Get("completed").Type == gjson.True && part.Get(rule[2]).Float() < 1 {
				found = append(found, say("%s: phases.%s%s is completed, but its %s is not 1 or more. Record the work that was done, or set completed to false.", rule[0], phase.Str, rule[1], rule[2]))
			}
		}
		if own, other := record.Get("status").Str, statuses[phase.Str].Str; own != "" && other != "" && own != other {
			found = append(found, say("V9: phases.%s.status is %s, and active_workflow.phase_status has %s. Make them agree.", phase.Str, own, other))
		}
	}
	if top, own := s.Get("current_phase").Str, active.Get("current_phase").Str; top != "" && own != "" && top != own {
		found = append(found, say("V9: current_phase is %s, and active_workflow.current_phase is %s. Make them agree.", top, own))
	}
	return found[:min(len(found), mostShown)]
}

// loosening tells the person what a write decides in their place.
func loosening(disk, incoming state.State) string {
	if disk.Enforces("iteration_enforcement") && !incoming.Enforces("iteration_enforcement") {
		return "The agent is switching off iteration_enforcement in the workflow state."
	}
	phase := disk.Workflow().Phase
	for _, path := range []string{state.Tests + approvalKey, state.Constitution + approvalKey, phaseApproval} {
		if path = disk.PhasePath(phase) + path; incoming.Get(path).Bool() && !disk.Get(path).Bool() {
			return say("The agent is recording your approval of phase %s in the workflow state.", phase)
		}
	}
	return ""
}
