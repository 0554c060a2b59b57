package workflow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const askForApproval = "Stop and tell the user. If they accept it as it is, they run: gatehouse workflow approve"

// unmet lists what keeps a phase of iSDLC's from ending, blast radius aside.
func (v *view) unmet() ([]report.Requirement, error) {
	if !v.enforced() {
		return nil, nil
	}
	r, err := v.requirements()
	if err == nil && !r.file.Exists() {
		err = errNoRequirements
	}
	if err != nil {
		return nil, err
	}
	if review := v.active.Get("supervised_review.status").String(); review == "reviewing" || review == "rejected" {
		return need("supervised_review", say("the supervised review is %s", review), "Wait for the user to finish the review, or redo the phase as they ask."), nil
	}
	if status := v.active.Get("status").String(); status == "completed" || status == "cancelled" {
		return nil, nil
	}
	sequence, sequenceErr := v.unmetSequence()
	delegation, delegationErr := v.unmetDelegation(r)
	artifacts, artifactsErr := v.unmetArtifacts(r)
	return slices.Concat(sequence, v.unmetTests(r), v.unmetConstitution(r), v.unmetElicitation(r), delegation, artifacts),
		cmp.Or(sequenceErr, delegationErr, artifactsErr)
}

func need(name, problem, remedy string) []report.Requirement {
	return []report.Requirement{{Name: name, Problem: problem, Remedy: remedy}}
}

func (v *view) unmetSequence() ([]report.Requirement, error) {
	index, ok := v.active.Index()
	if !ok {
		return nil, nil
	}
	phases, err := v.phaseList()
	// Between two phases the index is one ahead.
	if index < 0 || index >= len(phases) || slices.Contains(phases[max(0, index-1):index+1], v.active.Phase) {
		return nil, err
	}
	return need("phase_sequence", say("workflow state mismatch: current_phase_index %d names the phase %s, and the current phase is %s", index, phases[index], v.active.Phase),
		"Correct active_workflow so that the two agree."), nil
}

func (v *view) unmetTests(r requirements) []report.Requirement {
	const name, rerun = "test_iteration", "Fix what fails and run the tests until they pass; the hook records each run."
	switch t := v.Get(v.phase + state.Tests); {
	case !r.Tests.Enabled:
	case t.Get("status").String() == "escalated":
		if !t.Get("escalation_approved").Bool() || !t.Get("completed").Bool() {
			return need(name, say("the failing tests were escalated (%s), and the user has not approved", cmp.Or(t.Get("escalation_reason").String(), "no reason given")), askForApproval)
		}
	case !t.IsObject():
		return need(name, "the tests have not been run in this phase", "Run the tests; the hook records each run.")
	case t.Get("last_test_result").String() == "failed":
		return need(name, "the last test run failed", rerun)
	case !t.Get("completed").Bool():
		return need(name, "no test run has passed with enough coverage", rerun)
	}
	return nil
}

func (v *view) unmetConstitution(r requirements) []report.Requirement {
	const name = "constitutional_validation"
	validation := v.Get(v.phase + state.Constitution)
	switch status := validation.Get("status").String(); {
	case !r.Constitution.Enabled, status == "compliant" && validation.Get("completed").Bool():
		return nil
	case status == "escalated" && validation.Get("escalation_approved").Bool():
		return nil
	case status == "escalated":
		return need(name, "the constitutional validation was escalated, and the user has not approved", askForApproval)
	default:
		return need(name, say("the constitutional validation is %s", cmp.Or(status, "not started")),
			say("Check the phase's artifacts against articles %s of the constitution, then record completed, status \"compliant\" and iterations_used in %s.",
				cmp.Or(strings.Join(r.Constitution.Articles, ", "), "all"), "phases."+v.active.Phase+state.Constitution))
	}
}

func (v *view) unmetElicitation(r requirements) []report.Requirement {
	const name = "interactive_elicitation"
	elicitation, allowed := v.Get(v.phase+state.Elicitation), r.Elicitation.FinalSelections
	final := elicitation.Get("final_selection").String()
	switch {
	case !r.Elicitation.Enabled:
	case !elicitation.Get("completed").Bool():
		return need(name, "the elicitation with the user is not finished", "Go through the menus with the user until they save or continue.")
	case len(allowed) > 0 && !slices.ContainsFunc(allowed, func(selection string) bool { return strings.EqualFold(selection, final) }):
		return need(name, say("the elicitation ended with %s", cmp.Or(final, "no selection")), say("Ask the user to choose one of: %s.", strings.Join(allowed, ", ")))
	}
	return nil
}

func (v *view) unmetDelegation(r requirements) ([]report.Requirement, error) {
	owners, err := v.owners()
	first := slices.IndexFunc(owners, func(o owner) bool { return o.phase == v.active.Phase })
	if !r.Delegation.Enabled || first < 0 {
		return nil, err
	}
	agent := owners[first].agent
	for _, entry := range v.Get("skill_usage_log").ForEach {
		if agentName(entry.Get("agent").String()) == agentName(agent) && state.PhaseKey(entry.Get("agent_phase").String()) == v.active.Phase {
			return nil, nil
		}
	}
	return need("agent_delegation", say("there has been no delegation to the phase's agent, %s", agent), say("Delegate the phase's work with subagent_type %q.", agent)), nil
}

func (v *view) unmetArtifacts(r requirements) (unmet []report.Requirement, err error) {
	if !r.Artifacts.Enabled {
		return nil, nil
	}
	configured, err := artifactsFile.load(v.e.Project())
	paths := state.Strings(configured.Get("phases." + state.Key(v.active.Phase) + ".paths"))
	if len(paths) == 0 {
		paths = r.Artifacts.Paths
	}
	// The paths in one folder are alternatives.
	var folders []string
	alternatives := map[string][]string{}
	for _, template := range paths {
		file := strings.ReplaceAll(template, "{artifact_folder}", v.active.ArtifactFolder)
		if file != template && v.active.ArtifactFolder == "" {
			continue
		}
		if alternatives[path.Dir(file)] == nil {
			folders = append(folders, path.Dir(file))
		}
		alternatives[path.Dir(file)] = append(alternatives[path.Dir(file)], file)
	}
	for _, folder := range folders {
		unmet = append(unmet, v.needOneOf(alternatives[folder]...)...)
	}
	return unmet, err
}

func (v *view) needOneOf(files ...string) []report.Requirement {
	for _, file := range files {
		if project.Exists(v.e.Project().Abs(file)) {
			return nil
		}
	}
	return need("artifact_presence", say("a required artifact is missing: %s", strings.Join(files, " or ")), "Write it.")
}

func listed(unmet []report.Requirement) string {
	var list strings.Builder
	for _, requirement := range unmet {
		list.WriteString("\n- " + requirement.Name + ": " + requirement.Problem + "\n  " + requirement.Remedy)
	}
	return list.String()
}
