package isdlc

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

var errNoRequirements = errors.New(
	"iSDLC's iteration-requirements.json is in neither " + hookConfig + " nor " + projectConfig)

// Check lists what keeps the current phase from ending. The error is about a part that could not be checked.
func Check(base *phase.View, planCoverage phase.PlanCoverage) (phase.Findings, error) {
	v := withConfig(base)
	findings, err := v.checkRequirements()
	if !v.isImplementingPlan() {
		return findings, err
	}
	coverage, coverageErr := planCoverage(v.Event)
	findings.Unmet = append(findings.Unmet, phase.CheckPlannedFiles(coverage)...)
	findings.Warnings = slices.Concat(findings.Warnings, coverage.Warnings)
	return findings, cmp.Or(err, coverageErr)
}

// PhaseKeys returns the current keys of a workflow's phases, in order. The list is never nil.
// For a workflow that lists none, they come from iSDLC's configuration.
func PhaseKeys(v *phase.View) ([]string, error) {
	written := v.Workflow.Phases()
	var err error
	if !v.Workflow.ListsPhases() {
		written, err = configuredPhases(v.Event.Project(), v.Workflow.Type)
	}
	keys := []string{}
	for _, key := range written {
		keys = append(keys, state.PhaseKey(key))
	}
	return keys, err
}

// checkRequirements is [Check] without the planned files.
func (v *view) checkRequirements() (phase.Findings, error) {
	required, err := v.requirements()
	findings := phase.Findings{Warnings: required.warnings}
	if !v.State.EnforcesIterations() {
		return findings, nil
	}
	if err != nil {
		return findings, err
	}
	if !required.file.Exists() {
		return findings, errNoRequirements
	}
	findings.Unmet = checkReview(v.Workflow.ReviewStatus())
	if len(findings.Unmet) > 0 || v.Workflow.HasEnded() {
		return findings, nil
	}
	record := v.Record()
	index, indexErr := v.checkPhaseIndex()
	delegation, delegationErr := v.checkDelegation(required)
	artifacts, artifactsErr := v.checkArtifacts(required)
	findings.Unmet = slices.Concat(
		index,
		checkTests(required, record),
		checkConstitution(required, record),
		checkElicitation(required, record),
		delegation,
		artifacts,
	)
	return findings, cmp.Or(indexErr, delegationErr, artifactsErr)
}

func checkReview(status string) []report.Requirement {
	if status != "reviewing" && status != "rejected" {
		return nil
	}
	return phase.Unmet("supervised_review", "the supervised review is "+status,
		"Wait for the user to finish the review, or redo the phase as they ask.")
}

func (v *view) checkPhaseIndex() ([]report.Requirement, error) {
	index, ok := v.Workflow.PhaseIndex()
	if !ok {
		return nil, nil
	}
	keys, err := PhaseKeys(v.View)
	if index < 0 || index >= len(keys) {
		return nil, err
	}
	// Between two phases the index is one ahead.
	isOneAhead := index > 0 && keys[index-1] == v.Key()
	if keys[index] == v.Key() || isOneAhead {
		return nil, nil
	}
	problem := phase.SafeSprintf(
		"workflow state mismatch: current_phase_index %d names the phase %s, and the current phase is %s",
		index, keys[index], v.Key())
	return phase.Unmet("phase_sequence", problem, "Correct active_workflow so that the two agree."), nil
}

func checkTests(required requirements, record state.Phase) []report.Requirement {
	const name = "test_iteration"
	const rerun = "Fix what fails and run the tests until they pass; the hook records each run."
	tests := record.Tests()
	isApproved := tests.Escalated() && tests.EscalationApproved() && tests.Completed()
	switch {
	case !required.Tests.Enabled || isApproved:
		return nil
	case tests.Escalated():
		reason := cmp.Or(tests.EscalationReason(), "no reason given")
		problem := phase.SafeSprintf("the failing tests were escalated (%s), and the user has not approved", reason)
		return phase.Unmet(name, problem, phase.AskForApproval())
	case !tests.Started():
		return phase.Unmet(name, "the tests have not been run in this phase", "Run the tests; the hook records each run.")
	case tests.LastResult() == state.Failed:
		return phase.Unmet(name, "the last test run failed", rerun)
	case !tests.Completed():
		return phase.Unmet(name, "no test run has passed with enough coverage", rerun)
	}
	return nil
}

func checkConstitution(required requirements, record state.Phase) []report.Requirement {
	const name = "constitutional_validation"
	validation := record.Constitution()
	isCompliant := validation.Status() == "compliant" && validation.Completed()
	isApproved := validation.Escalated() && validation.EscalationApproved()
	if !required.Constitution.Enabled || isCompliant || isApproved {
		return nil
	}
	if validation.Escalated() {
		const problem = "the constitutional validation was escalated, and the user has not approved"
		return phase.Unmet(name, problem, phase.AskForApproval())
	}
	problem := phase.SafeSprintf("the constitutional validation is %s", cmp.Or(validation.Status(), "not started"))
	articles := cmp.Or(strings.Join(required.Constitution.Articles, ", "), "all")
	remedy := phase.SafeSprintf("Check the phase's artifacts against articles %s of the constitution, "+
		"then record completed, status \"compliant\" and iterations_used in %s.",
		articles, "phases."+record.Key+"."+state.ConstitutionPath)
	return phase.Unmet(name, problem, remedy)
}

func checkElicitation(required requirements, record state.Phase) []report.Requirement {
	const name = "interactive_elicitation"
	if !required.Elicitation.Enabled {
		return nil
	}
	elicitation := record.Elicitation()
	if !elicitation.Completed() {
		return phase.Unmet(name, "the elicitation with the user is not finished",
			"Go through the menus with the user until they save or continue.")
	}
	allowed := required.Elicitation.FinalSelections
	final := elicitation.FinalSelection()
	isAllowed := slices.ContainsFunc(allowed, func(selection string) bool { return strings.EqualFold(selection, final) })
	if len(allowed) == 0 || isAllowed {
		return nil
	}
	return phase.Unmet(name,
		phase.SafeSprintf("the elicitation ended with %s", cmp.Or(final, "no selection")),
		phase.SafeSprintf("Ask the user to choose one of: %s.", strings.Join(allowed, ", ")))
}

func (v *view) checkDelegation(required requirements) ([]report.Requirement, error) {
	agents, err := v.agents()
	first := slices.IndexFunc(agents, func(a agent) bool { return a.phase == v.Key() })
	if !required.Delegation.Enabled || first < 0 {
		return nil, err
	}
	expected := agents[first].name
	for _, name := range v.State.DelegatedAgents(v.Key()) {
		if canonicalName(name) == canonicalName(expected) {
			return nil, nil
		}
	}
	return phase.Unmet("agent_delegation",
		phase.SafeSprintf("there has been no delegation to the phase's agent, %s", expected),
		phase.SafeSprintf("Delegate the phase's work with subagent_type %q.", expected)), nil
}

func (v *view) checkArtifacts(required requirements) ([]report.Requirement, error) {
	if !required.Artifacts.Enabled {
		return nil, nil
	}
	p := v.Event.Project()
	templates, err := configuredArtifacts(p, v.Key())
	if len(templates) == 0 {
		templates = required.Artifacts.Paths
	}
	// The paths in one folder are alternatives.
	var folderOrder []string
	alternatives := map[string][]string{}
	for _, template := range templates {
		const placeholder = "{artifact_folder}"
		if strings.Contains(template, placeholder) && v.Workflow.ArtifactFolder == "" {
			continue
		}
		file := strings.ReplaceAll(template, placeholder, v.Workflow.ArtifactFolder)
		folder := path.Dir(file)
		if alternatives[folder] == nil {
			folderOrder = append(folderOrder, folder)
		}
		alternatives[folder] = append(alternatives[folder], file)
	}
	var unmet []report.Requirement
	for _, folder := range folderOrder {
		unmet = append(unmet, phase.CheckAnyExists(p, alternatives[folder]...)...)
	}
	return unmet, err
}
