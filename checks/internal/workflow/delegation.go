package workflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

var shortNames = [][2]string{
	{"orchestrator", "sdlc-orchestrator"}, {"requirements", "requirements-analyst"}, {"architect", "solution-architect"},
	{"designer", "system-designer"}, {"test-design", "test-design-engineer"}, {"developer", "software-developer"},
	{"tester", "integration-tester"}, {"qa", "qa-engineer"}, {"security", "security-compliance-auditor"},
	{"cicd", "cicd-engineer"}, {"dev-env", "environment-builder"}, {"staging", "deployment-engineer-staging"},
	{"release", "release-manager"}, {"sre", "site-reliability-engineer"},
	{"quality-loop", "quality-loop-engineer"}, {"ql", "quality-loop-engineer"},
}

// agentName returns the name under which the manifest would know an agent.
func agentName(name string) string {
	name = strings.ReplaceAll(unqualified(name), "_", "-")
	if number, rest, ok := strings.Cut(name, "-"); ok && strings.Trim(number, "0123456789") == "" {
		name = rest
	}
	for _, names := range shortNames {
		if name == names[0] {
			return names[1]
		}
	}
	return name
}

// owner is an agent, and the phase that it works in.
type owner struct{ agent, phase string }

func (o owner) servesEveryPhase() bool { return o.phase == "all" || o.phase == "setup" }

// worksIn lets the owner of 15-upgrade work in 15-upgrade-plan.
func (o owner) worksIn(phase string) bool {
	return phase == o.phase || strings.HasPrefix(phase, o.phase+"-")
}

// owners lists the manifest's agents, in its order.
func (v *view) owners() ([]owner, error) {
	manifest, err := v.manifest()
	var owners []owner
	for agent, entry := range manifest.Get("ownership").ForEach {
		if phase := entry.Get("phase").String(); phase != "" {
			owners = append(owners, owner{agent.String(), state.PhaseKey(phase)})
		}
	}
	return owners, err
}

func find(owners []owner, agent string) (owner, bool) {
	for _, name := range []string{unqualified(agent), agentName(agent)} {
		if at := slices.IndexFunc(owners, func(o owner) bool { return o.agent == name }); at >= 0 {
			return owners[at], true
		}
	}
	return owner{agent: agentName(agent)}, false
}

// delegation returns the phase that a task hands work to; its phase is empty if the task is no delegation.
func (v *view) delegation() (owner, error) {
	if v.e.Kind != gate.Delegate {
		return owner{}, nil
	}
	owners, err := v.owners()
	if typed, known := find(owners, v.e.Name); err != nil || typed.servesEveryPhase() {
		return owner{}, err
	} else if known {
		return typed, nil
	}
	said := textOf(v.e)
	if said.says(setupWords...) {
		return owner{}, nil
	}
	named := slices.DeleteFunc(slices.Clone(owners), func(o owner) bool { return o.servesEveryPhase() || !said.says(o.agent) })
	if len(named) == 0 {
		if named, err = v.phasesNamed(said, owners); len(named) == 0 {
			return owner{}, err
		}
	}
	// A task may well mention another phase beside its own.
	return named[max(0, slices.IndexFunc(named, func(o owner) bool { return o.worksIn(v.active.Phase) }))], nil
}

// phasesNamed finds only configured keys, so that "32-bit" is none.
func (v *view) phasesNamed(said text, owners []owner) ([]owner, error) {
	r, err := v.requirements()
	keys := append(state.Strings(r.file.Get("phase_requirements.@keys")), state.Strings(v.active.Get("phases"))...)
	for _, o := range owners {
		if !o.servesEveryPhase() {
			keys = append(keys, o.phase)
		}
	}
	for _, key := range keys {
		keys = append(keys, state.OlderKey(key))
	}
	// The longest go first and are struck out, so that 15-upgrade-plan is not also 15-upgrade.
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var named []owner
	for _, key := range keys {
		if said.says(key) {
			named, said = append(named, owner{phase: state.PhaseKey(key)}), text(strings.ReplaceAll(string(said), key, ""))
		}
	}
	return named, err
}

// unlessDelegation runs a check on anything but a delegation, whose prompt may well speak of gates.
func unlessDelegation(check func(*view) (gate.Verdict, error)) func(*view) (gate.Verdict, error) {
	return func(v *view) (gate.Verdict, error) {
		if target, err := v.delegation(); err != nil || target.phase != "" {
			return gate.Verdict{}, err
		}
		return check(v)
	}
}
