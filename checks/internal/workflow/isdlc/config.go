package isdlc

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	hookConfig    = ".claude/hooks/config"
	projectConfig = state.Folder + "/config"
)

// configFile is one of iSDLC's JSON files. The first folder that has it wins.
type configFile struct {
	name    string
	folders []string
}

var (
	manifestFile       = configFile{"skills-manifest", []string{"src/isdlc/config", hookConfig, projectConfig}}
	requirementsFile   = configFile{"iteration-requirements", []string{hookConfig, projectConfig}}
	workflowsFile      = configFile{"workflows", []string{projectConfig, hookConfig}}
	artifactsFile      = configFile{"artifact-paths", []string{hookConfig, projectConfig}}
	settingsFile       = configFile{"config", []string{state.Folder}}
	externalSkillsFile = configFile{"external-skills-manifest", []string{"docs/isdlc", state.Folder}}
)

// configuredPhases returns the phases that iSDLC gives a type of workflow.
func configuredPhases(p *project.Project, workflowType string) ([]string, error) {
	workflows, err := workflowsFile.load(p)
	return state.Strings(workflows.Get("workflows." + gjson.Escape(workflowType) + ".phases")), err
}

// loadAgents lists the manifest's agents, in its order.
func loadAgents(p *project.Project) ([]agent, error) {
	manifest, err := manifestFile.load(p)
	var agents []agent
	for name, entry := range manifest.Get("ownership").ForEach {
		key := entry.Get("phase").String()
		if key != "" {
			agents = append(agents, agent{name: name.String(), phase: state.PhaseKey(key)})
		}
	}
	return agents, err
}

func configuredArtifacts(p *project.Project, key string) ([]string, error) {
	artifacts, err := artifactsFile.load(p)
	return state.Strings(artifacts.Get("phases." + gjson.Escape(key) + ".paths")), err
}

// configuredCoverage returns the project's own threshold for "unit" or "integration" tests, if it has one.
func configuredCoverage(p *project.Project, kind string) (float64, bool) {
	settings, _ := settingsFile.load(p)
	percent := settings.Get("coverage." + kind)
	return percent.Float(), percent.Exists()
}

func countExternalSkills(p *project.Project) int {
	manifest, _ := externalSkillsFile.load(p)
	return len(manifest.Get("skills.@values").Array())
}

// load returns the zero value if no folder has the file.
func (c configFile) load(p *project.Project) (gjson.Result, error) {
	for _, folder := range c.folders {
		content, err := loadCached(p, c.name, p.Abs(folder+"/"+c.name+".json"))
		if !errors.Is(err, fs.ErrNotExist) {
			return content, err
		}
	}
	return gjson.Result{}, nil
}

// cache maps absolute paths to a cacheEntry, for the long-lived server. Failures are not cached.
var cache sync.Map

type cacheEntry struct {
	stamp   textfile.Stamp
	content gjson.Result
}

func loadCached(p *project.Project, name, file string) (gjson.Result, error) {
	value, _ := cache.Load(file)
	if entry, ok := value.(cacheEntry); ok && entry.stamp.Holds(file) {
		project.Debug("Config cache HIT: " + name)
		return entry.content, nil
	}
	cache.Delete(file)
	// The user's own layer is outside the project.
	if project.Contains(p.Root, file) && p.LeadsOut(file) {
		return gjson.Result{}, p.LeadsOutError(file)
	}
	stamp := textfile.StampOf(file)
	text, err := textfile.Read(file, state.SizeLimit)
	if err != nil {
		return gjson.Result{}, err
	}
	project.Debug("Config cache MISS: " + name)
	content, err := state.ParseObject(text)
	if err != nil {
		return content, fmt.Errorf("%s %w; correct that file", p.Rel(file), err)
	}
	cache.Store(file, cacheEntry{stamp, content})
	return content, nil
}
