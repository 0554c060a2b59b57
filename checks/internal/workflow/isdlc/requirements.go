package isdlc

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

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// standard is the default profile, and the default intensity of work.
const standard = "standard"

// requirements are those of one phase.
type requirements struct {
	Tests struct {
		Enabled        bool     `json:"enabled"`
		MaxIterations  int64    `json:"max_iterations"`
		CircuitBreaker int64    `json:"circuit_breaker_threshold"`
		Commands       []string `json:"test_commands"`
		Success        struct {
			Coverage percentByIntensity `json:"min_coverage_percent"`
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

// phaseKeys lists every phase that the file has requirements for.
func (r requirements) phaseKeys() []string {
	return state.Strings(r.file.Get("phase_requirements.@keys"))
}

type percentByIntensity map[string]float64

// UnmarshalJSON also takes one number for all intensities.
func (p *percentByIntensity) UnmarshalJSON(data []byte) error {
	value := gjson.ParseBytes(data)
	if value.Type == gjson.Number {
		*p = percentByIntensity{standard: value.Float()}
		return nil
	}
	return json.Unmarshal(data, (*map[string]float64)(p))
}

func loadRequirements(v *phase.View) (requirements, error) {
	p := v.Event.Project()
	file, err := requirementsFile.load(p)
	if err != nil {
		return requirements{}, err
	}
	profile, err := loadProfile(p, cmp.Or(v.Workflow.Profile(), v.State.DefaultProfile(), standard))
	if err != nil {
		return requirements{file: file}, err
	}
	return mergeRequirements(file, profile, v.Workflow.Type, v.Key())
}

// mergeRequirements applies the overrides of the profile, then those of the workflow's type, to a phase.
func mergeRequirements(file, profile gjson.Result, workflowType, key string) (requirements, error) {
	phases := file.Get("phase_requirements")
	workflowOverrides := file.Get("workflow_overrides." + gjson.Escape(workflowType))
	profileOverrides := profile.Get("overrides")
	merged := requirements{
		file:     file,
		warnings: slices.Concat(unusedOverrides(workflowOverrides, phases), unusedOverrides(profileOverrides, phases)),
	}
	step := gjson.Escape(key)
	base := phases.Get(step)
	if !base.IsObject() {
		return merged, nil
	}
	layers := []gjson.Result{base, profile.Get("global_overrides"), profileOverrides.Get(step), workflowOverrides.Get(step)}
	for _, layer := range layers {
		if !layer.IsObject() {
			continue
		}
		// Decoding over earlier values merges objects and replaces lists, which is what iSDLC means by an override.
		err := json.Unmarshal([]byte(layer.Raw), &merged)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return requirements{}, fmt.Errorf("in iSDLC's requirements or profile for %s, %s may not be a %s; correct it",
				key, wrong.Field, wrong.Value)
		}
	}
	return merged, nil
}

func unusedOverrides(overrides, phases gjson.Result) []string {
	var warnings []string
	for key := range overrides.ForEach {
		name := key.String()
		isComment := strings.HasPrefix(name, "_")
		if !isComment && !phases.Get(gjson.Escape(name)).Exists() {
			warnings = append(warnings, phase.SafeSprintf("the override for %s has no effect, because no phase has that key", name))
		}
	}
	return warnings
}

// loadProfile returns the zero value if no profile has the name.
func loadProfile(p *project.Project, name string) (gjson.Result, error) {
	var parents []string
	if home, err := os.UserHomeDir(); err == nil {
		parents = append(parents, filepath.Join(home, state.Folder))
	}
	parents = append(parents, p.Abs(state.Folder), p.Abs(projectConfig), p.Abs(hookConfig))
	for _, parent := range parents {
		folder := filepath.Join(parent, "profiles")
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			stem, isJSON := strings.CutSuffix(entry.Name(), ".json")
			if !isJSON {
				continue
			}
			profile, err := loadCached(p, "profile "+stem, filepath.Join(folder, entry.Name()))
			// A broken file matters only if it is named after the chosen profile.
			if err != nil && stem == name {
				return gjson.Result{}, err
			}
			if strings.EqualFold(profile.Get("name").String(), name) {
				return profile, nil
			}
		}
	}
	return gjson.Result{}, nil
}
