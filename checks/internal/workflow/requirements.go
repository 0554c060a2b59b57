package workflow

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// requirements are those of one phase. Decoding one layer over another merges
// objects and replaces lists, which is what iSDLC means by an override.
type requirements struct {
	Tests struct {
		Enabled        bool     `json:"enabled"`
		MaxIterations  int64    `json:"max_iterations"`
		CircuitBreaker int64    `json:"circuit_breaker_threshold"`
		Commands       []string `json:"test_commands"`
		Success        struct {
			Coverage threshold `json:"min_coverage_percent"`
		} `json:"success_criteria"`
	} `json:"test_iteration"`
	Constitution struct {
		Enabled       bool     `json:"enabled"`
		MaxIterations int64    `json:"max_iterations"`
		Articles      []string `json:"articles"`
	} `json:"constitutional_validation"`
	Elicitation struct {
		Enabled         bool     `json:"enabled"`
		FinalSelections []string `json:"required_final_selection"`
	} `json:"interactive_elicitation"`
	Delegation struct {
		Enabled bool `json:"enabled"`
	} `json:"agent_delegation_validation"`
	Artifacts struct {
		Enabled bool     `json:"enabled"`
		Paths   []string `json:"paths"`
	} `json:"artifact_validation"`

	// file is the whole of iteration-requirements.json, and warnings are about it.
	file     gjson.Result
	warnings []string
}

// threshold is a percentage for each intensity of work.
type threshold map[string]float64

const standard = "standard"

// UnmarshalJSON also takes one number for all intensities.
func (t *threshold) UnmarshalJSON(data []byte) error {
	if value := gjson.ParseBytes(data); value.Type == gjson.Number {
		*t = threshold{standard: value.Float()}
		return nil
	}
	return json.Unmarshal(data, (*map[string]float64)(t))
}

var errNoRequirements = errors.New("iSDLC's iteration-requirements.json is in neither " + hookConfig + " nor " + projectConfig)

func (v *view) mergeRequirements() (r requirements, err error) {
	if r.file, err = requirementsFile.load(v.e.Project()); err != nil {
		return r, err
	}
	phase := state.Key(v.active.Phase)
	overrides := r.file.Get("workflow_overrides." + state.Key(v.active.Type))
	base := r.file.Get("phase_requirements." + phase)
	profile, err := v.profile()
	if err != nil {
		return r, err
	}
	for _, layer := range []gjson.Result{overrides, profile.Get("overrides")} {
		for key := range layer.ForEach {
			if name := key.String(); !strings.HasPrefix(name, "_") && !r.file.Get("phase_requirements."+state.Key(name)).Exists() {
				r.warnings = append(r.warnings, say("the override for %s has no effect, because no phase has that key", name))
			}
		}
	}
	if !base.IsObject() {
		return r, nil
	}
	for _, layer := range []gjson.Result{base, profile.Get("global_overrides"), profile.Get("overrides." + phase), overrides.Get(phase)} {
		if !layer.IsObject() {
			continue
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal([]byte(layer.Raw), &r)); ok {
			return requirements{}, fmt.Errorf("in iSDLC's requirements or profile for %s, %s may not be a %s; correct it", v.active.Phase, wrong.Field, wrong.Value)
		}
	}
	return r, nil
}

// profile returns the zero value if no file has the chosen name.
func (v *view) profile() (gjson.Result, error) {
	p := v.e.Project()
	name := cmp.Or(v.active.Get("profile").String(), v.Get("default_profile").String(), standard)
	folders := []string{p.Abs(state.Folder), p.Abs(projectConfig), p.Abs(hookConfig)}
	if home, err := os.UserHomeDir(); err == nil {
		folders = slices.Insert(folders, 0, filepath.Join(home, state.Folder))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(folder, "profiles"))
		for _, entry := range entries {
			stem, isJSON := strings.CutSuffix(entry.Name(), ".json")
			if !isJSON {
				continue
			}
			// A broken file matters only if it seems to be the one that was chosen.
			profile, err := loadCached(p, "profile "+stem, filepath.Join(folder, "profiles", entry.Name()))
			if err != nil && stem == name || strings.EqualFold(profile.Get("name").String(), name) {
				return profile, err
			}
		}
	}
	return gjson.Result{}, nil
}

// phaseList returns the active workflow's phases, in order.
func (v *view) phaseList() ([]string, error) {
	list := v.active.Get("phases")
	if !list.IsArray() {
		workflows, err := workflowsFile.load(v.e.Project())
		if err != nil {
			return []string{}, err
		}
		list = workflows.Get("workflows." + state.Key(v.active.Type) + ".phases")
	}
	phases := []string{}
	for _, phase := range state.Strings(list) {
		phases = append(phases, state.PhaseKey(phase))
	}
	return phases, nil
}
