// Package state is the model of a workflow's state file, in iSDLC's format.
package state

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	stateFile = ".isdlc/state.json"
	sizeLimit = 16 << 20
	// ImplementationPhase is the phase in which the planned files are changed.
	ImplementationPhase = "06-implementation"
)

// Workflow is the active workflow. The zero value is none.
type Workflow struct {
	Type, Phase, ArtifactFolder string
}

// ReadWorkflow reads the project's active workflow.
func ReadWorkflow(p *project.Project) (Workflow, error) {
	text, err := textfile.Read(p.Abs(stateFile), sizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return Workflow{}, nil
	}
	if err != nil {
		return Workflow{}, err
	}
	if !gjson.Valid(text) {
		return Workflow{}, fmt.Errorf("%s is not valid JSON", stateFile)
	}
	active := gjson.Get(text, "active_workflow")
	if !active.IsObject() {
		return Workflow{}, nil
	}
	return Workflow{
		Type:           active.Get("type").String(),
		Phase:          cmp.Or(active.Get("current_phase").String(), gjson.Get(text, "current_phase").String()),
		ArtifactFolder: active.Get("artifact_folder").String(),
	}, nil
}

// ImpactAnalysis is where the workflow's plan is, relative to the root; empty if it has none.
func (w Workflow) ImpactAnalysis() string {
	if !filepath.IsLocal(w.ArtifactFolder) {
		return ""
	}
	return "docs/requirements/" + w.ArtifactFolder + "/impact-analysis.md"
}
