package isdlc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// agent is an entry of iSDLC's manifest: a name, and the phase that it works in.
type agent struct{ name, phase string }

func (a agent) worksInEveryPhase() bool { return a.phase == "all" || a.phase == "setup" }

// worksIn also lets the agent of 15-upgrade work in 15-upgrade-plan.
func (a agent) worksIn(key string) bool { return key == a.phase || strings.HasPrefix(key, a.phase+"-") }

var aliases = []struct{ short, full string }{
	{"orchestrator", "sdlc-orchestrator"},
	{"requirements", "requirements-analyst"},
	{"architect", "solution-architect"},
	{"designer", "system-designer"},
	{"test-design", "test-design-engineer"},
	{"developer", "software-developer"},
	{"tester", "integration-tester"},
	{"qa", "qa-engineer"},
	{"security", "security-compliance-auditor"},
	{"cicd", "cicd-engineer"},
	{"dev-env", "environment-builder"},
	{"staging", "deployment-engineer-staging"},
	{"release", "release-manager"},
	{"sre", "site-reliability-engineer"},
	{"quality-loop", "quality-loop-engineer"},
	{"ql", "quality-loop-engineer"},
}

// withoutPlugin drops the plugin from the name of an agent or a skill, and puts it in lower case.
func withoutPlugin(name string) string {
	afterColon := name[strings.LastIndex(name, ":")+1:]
	return strings.ToLower(strings.Trim(afterColon, "/ "))
}

// canonicalName returns the name under which the manifest would know an agent.
func canonicalName(name string) string {
	name = strings.ReplaceAll(withoutPlugin(name), "_", "-")
	if prefix, rest, ok := strings.Cut(name, "-"); ok && hasOnlyDigits(prefix) {
		name = rest
	}
	for _, alias := range aliases {
		if name == alias.short {
			return alias.full
		}
	}
	return name
}

// findAgent returns an agent with no phase if the manifest does not know the name.
func findAgent(agents []agent, name string) (agent, bool) {
	for _, spelling := range []string{withoutPlugin(name), canonicalName(name)} {
		for _, candidate := range agents {
			if candidate.name == spelling {
				return candidate, true
			}
		}
	}
	return agent{name: canonicalName(name)}, false
}

// delegationTarget returns the agent and phase that a task hands work to.
// The phase is empty if the event is not a delegation to a phase.
func (v *view) delegationTarget() (agent, error) {
	if !isTask(v.Event) {
		return agent{}, nil
	}
	agents, err := v.agents()
	called, known := findAgent(agents, v.Event.Name)
	if err != nil || called.worksInEveryPhase() {
		return agent{}, err
	}
	if known {
		return called, nil
	}
	prompt := promptOf(v.Event)
	if isSetup(prompt) {
		return agent{}, nil
	}
	mentioned := agentsMentioned(prompt, agents)
	if len(mentioned) == 0 {
		mentioned, err = v.phasesMentioned(prompt, agents)
	}
	if len(mentioned) == 0 {
		return agent{}, err
	}
	// A task for the current phase may well mention another.
	for _, candidate := range mentioned {
		if candidate.worksIn(v.Key()) {
			return candidate, nil
		}
	}
	return mentioned[0], nil
}

func agentsMentioned(prompt string, agents []agent) []agent {
	var mentioned []agent
	for _, candidate := range agents {
		if !candidate.worksInEveryPhase() && phase.ContainsPhrase(prompt, candidate.name) {
			mentioned = append(mentioned, candidate)
		}
	}
	return mentioned
}

// phasesMentioned returns a nameless agent for each phase in the prompt.
// Only configured keys count, so that "32-bit" is not taken for one.
func (v *view) phasesMentioned(prompt string, agents []agent) ([]agent, error) {
	required, err := v.requirements()
	keys := slices.Concat(required.phaseKeys(), v.Workflow.Phases())
	for _, candidate := range agents {
		if !candidate.worksInEveryPhase() {
			keys = append(keys, candidate.phase)
		}
	}
	for _, key := range keys {
		keys = append(keys, state.OlderKey(key))
	}
	// The longest keys are found and removed first, so that 15-upgrade-plan is not also 15-upgrade.
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var mentioned []agent
	for _, key := range keys {
		if phase.ContainsPhrase(prompt, key) {
			mentioned = append(mentioned, agent{phase: state.PhaseKey(key)})
			prompt = strings.ReplaceAll(prompt, key, "")
		}
	}
	return mentioned, err
}
