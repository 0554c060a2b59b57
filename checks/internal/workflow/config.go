package workflow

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
	manifestFile     = configFile{"skills-manifest", []string{"src/isdlc/config", hookConfig, projectConfig}}
	requirementsFile = configFile{"iteration-requirements", []string{hookConfig, projectConfig}}
	workflowsFile    = configFile{"workflows", []string{projectConfig, hookConfig}}
	artifactsFile    = configFile{"artifact-paths", []string{hookConfig, projectConfig}}
	settingsFile     = configFile{"config", []string{state.Folder}}
	externalSkills   = configFile{"external-skills-manifest", []string{"docs/isdlc", state.Folder}}
)

// cache maps absolute paths to what was read there. It serves the long-lived server, and keeps no failure.
var cache sync.Map

type cached struct {
	stamp   textfile.Stamp
	content gjson.Result
}

// load returns the zero value if the file is nowhere.
func (c configFile) load(p *project.Project) (gjson.Result, error) {
	for _, folder := range c.folders {
		if content, err := loadCached(p, c.name, p.Abs(folder+"/"+c.name+".json")); !errors.Is(err, fs.ErrNotExist) {
			return content, err
		}
	}
	return gjson.Result{}, nil
}

func loadCached(p *project.Project, name, path string) (gjson.Result, error) {
	if entry, ok := cache.Load(path); ok && entry.(cached).stamp.Holds(path) {
		project.Debug("Config cache HIT: " + name)
		return entry.(cached).content, nil
	}
	cache.Delete(path)
	stamp := textfile.StampOf(path)
	text, err := textfile.Read(path, state.SizeLimit)
	if err != nil {
		return gjson.Result{}, err
	}
	project.Debug("Config cache MISS: " + name)
	content, err := state.ParseObject(text)
	if err != nil {
		return content, fmt.Errorf("%s %w; correct that file", p.Rel(path), err)
	}
	cache.Store(path, cached{stamp, content})
	return content, nil
}
