package tddguard

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Config is config.json. A nil field is not set, which differs from false or an empty list.
type Config struct {
	Enabled        *bool     `json:"guardEnabled,omitempty"`
	IgnorePatterns *[]string `json:"ignorePatterns,omitempty"`
}

// Config reads config.json. With an error, it returns the defaults.
func (d Data) Config() (Config, error) {
	var config Config
	if err := d.readJSON(ConfigFile, &config); err != nil {
		return Config{}, err
	}
	return config, nil
}

// IsEnabled reports whether some settings turn the TDD gate on.
func (d Data) IsEnabled(config project.TDDConfig, guardConfig Config) bool {
	// The switch overrides everything.
	if guardConfig.Enabled != nil {
		return *guardConfig.Enabled
	}
	// A project that has tdd-guard's folder expects the gate to be on.
	return d.Shared || config.Enabled
}

// IsOn is [Data.IsEnabled] for a project's own settings. Those that cannot be read count as the defaults.
func IsOn(p *project.Project) bool {
	config, _ := p.Config()
	data := Open(p)
	guardConfig, _ := data.Config()
	return data.IsEnabled(config.TDD, guardConfig)
}

// SaveConfig replaces config.json.
func (d Data) SaveConfig(config Config) error {
	if err := d.writeJSON(ConfigFile, config); err != nil {
		return err
	}
	holds := ""
	if config.Enabled != nil && *config.Enabled {
		holds = "the TDD switch"
	}
	d.project.MarkVital(d.path(ConfigFile), holds)
	return nil
}

const instructionsTemplate = `# TDD instructions

The model judge reads this file along with its own rules, and follows it where they differ.
Add what is particular to this project.
`

// Instructions returns what the project tells the model judge, or "" if nobody has written anything.
func (d Data) Instructions() string {
	text, _ := d.read(instructionsFile)
	if text == instructionsTemplate {
		return ""
	}
	return text
}

// CreateInstructions puts a template in tdd-guard's folder if the instructions there are missing or blank.
func (d Data) CreateInstructions() error {
	if !d.Shared {
		return nil
	}
	text, err := d.read(instructionsFile)
	isBlank := err == nil && strings.TrimSpace(text) == ""
	if !isBlank {
		return nil
	}
	return d.write(instructionsFile, instructionsTemplate)
}

// InstructionsError says why the instructions cannot be read, if they cannot.
func (d Data) InstructionsError() error {
	_, err := d.read(instructionsFile)
	return err
}
