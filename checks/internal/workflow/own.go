package workflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	// ownFormat is written into every workflow that gatehouse starts.
	ownFormat = 1
	// creatorKey marks a state file that iSDLC did not make.
	creatorKey    = "created_by"
	approvalKey   = ".escalation_approved"
	phaseApproval = ".approved"
)

// ownPhase is a phase of a workflow that gatehouse starts.
type ownPhase struct {
	name            string
	requires, files []string
}

var builtIn = []ownPhase{
	{name: "plan", requires: []string{"plan"}},
	{name: "implement", requires: []string{"tests", "blast_radius"}},
	{name: "review", requires: []string{"tests", "blast_radius"}},
}

func ownPhases(p *project.Project) ([]ownPhase, error) {
	config, err := p.Config()
	if len(config.Workflow.Phases) == 0 {
		return builtIn, err
	}
	var phases []ownPhase
	for _, configured := range config.Workflow.Phases {
		phase := ownPhase{name: configured.Name, files: configured.Files}
		if strings.Trim(phase.name, "0123456789 :-") == "" || slices.ContainsFunc(phases, func(other ownPhase) bool { return other.name == phase.name }) {
			return nil, fmt.Errorf("%s: each of workflow.phases needs a name of its own that has a letter in it, unlike %q", project.ConfigFile, phase.name)
		}
		for _, requirement := range configured.Requires {
			phase.requires = append(phase.requires, requirement.String())
		}
		phases = append(phases, phase)
	}
	return phases, nil
}

func (v *view) ownPhase() (ownPhase, error) {
	if v.active.Get("format").Int() > ownFormat {
		return ownPhase{}, fmt.Errorf("the workflow was started by a newer gatehouse; upgrade this one")
	}
	phases, err := ownPhases(v.e.Project())
	if at := slices.IndexFunc(phases, func(phase ownPhase) bool { return phase.name == v.active.Phase }); at >= 0 && err == nil {
		return phases[at], nil
	} else if err == nil {
		err = fmt.Errorf("%s no longer has the phase %q; put it back, or run: gatehouse workflow cancel", project.ConfigFile, v.active.Phase)
	}
	return ownPhase{}, err
}

func (v *view) unmetOwn(radius Radius) (unmet []report.Requirement, warnings []string, err error) {
	phase, err := v.ownPhase()
	var coverage report.Coverage
	var radiusErr error
	if slices.Contains(phase.requires, "plan") || slices.Contains(phase.requires, "blast_radius") {
		coverage, radiusErr = radius(v.e)
	}
	for _, requirement := range phase.requires {
		switch requirement {
		case "plan":
			if coverage.Plan == "" || coverage.Total == 0 && radiusErr != nil {
				unmet = append(unmet, need("plan", "no plan that names files is active", "Write a plan that lists the files to change, and call set_plan with it.")...)
			}
		case "blast_radius":
			if unmet, warnings = append(unmet, unmetRadius(coverage)...), coverage.Warnings; radiusErr != nil {
				err = radiusErr
			}
		case "tests":
			tests, testsErr := v.unmetGreen()
			if unmet = append(unmet, tests...); testsErr != nil {
				err = testsErr
			}
		case "approval":
			if !v.Get(v.phase + phaseApproval).Bool() {
				unmet = append(unmet, need("approval", "the user has not approved this phase", askForApproval)...)
			}
		}
	}
	for _, file := range phase.files {
		unmet = append(unmet, v.needOneOf(file)...)
	}
	return unmet, warnings, err
}

// Briefing tells a conversation that begins or was compacted where gatehouse's own workflow stands.
var Briefing = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record: func(e *event.Event) (event.Note, error) {
		active, _ := e.Workflow()
		if !active.Own {
			return event.Note{}, nil
		}
		return event.Note{Warnings: []string{say("A workflow (%s) is in its phase %s. check_phase_gate says what the phase needs, and advance_phase ends it.",
			strings.Join(state.Strings(active.Get("phases")), ", "), active.Phase)}}, nil
	},
}
