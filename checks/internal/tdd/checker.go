// Package tdd is the gate for test-driven development. Package rules decides on an edit first, and a model is
// asked only about what the rules cannot decide. What is shared with tdd-guard is in package tddguard.
package tdd

import (
	"cmp"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// Name is the gate's name in verdicts and the log.
const Name = "tdd"

// checker has the settings and records that this package's gates need for one event.
type checker struct {
	event   *event.Event
	project *project.Project
	data    tddguard.Data
	enabled bool

	// config is from gatehouse's configuration.
	config    project.TDDConfig
	configErr error
	// guardConfig is from tdd-guard's config.json, which also holds the on/off switch.
	guardConfig    tddguard.Config
	guardConfigErr error

	// These read their files on first use.
	variables    func() tddguard.Variables
	runs         func() ([]evidence.Record, error)
	removedCode  func() []string
	failingTests func() []evidence.FailingTest
}

// checkerFor returns the event's checker, which all gates share.
func checkerFor(e *event.Event) *checker {
	return event.Shared(e, func() *checker { return newChecker(e) })
}

func newChecker(e *event.Event) *checker {
	p := e.Project()
	config, configErr := p.Config()
	c := &checker{
		event:        e,
		project:      p,
		data:         tddguard.Open(p),
		config:       config.TDD,
		configErr:    configErr,
		variables:    sync.OnceValue(func() tddguard.Variables { return tddguard.LoadVariables(e.Dir, p.Root) }),
		runs:         sync.OnceValues(func() ([]evidence.Record, error) { return evidence.Runs(p, e.Conversation) }),
		failingTests: sync.OnceValue(func() []evidence.FailingTest { return evidence.FailingTests(p) }),
		removedCode:  sync.OnceValue(func() []string { return loadRemovedCode(p) }),
	}
	c.guardConfig, c.guardConfigErr = c.data.Config()

	// A project that has tdd-guard's folder expects the gate to be on. The switch overrides everything.
	c.enabled = c.data.Shared || c.config.Enabled
	if c.guardConfig.Enabled != nil {
		c.enabled = *c.guardConfig.Enabled
	}
	return c
}

// judgeClient returns JudgeOff, JudgeCLI or JudgeAPI. tdd-guard's variables win over the configuration.
func (c *checker) judgeClient() project.Judge {
	if client, ok := c.variables().Judge(); ok {
		return client
	}
	if c.config.Judge == project.JudgeSDK {
		return project.JudgeCLI
	}
	return c.config.Judge
}

func (c *checker) hasJudge() bool { return c.judgeClient() != project.JudgeOff }

func (c *checker) judgeSettings() judge.Settings {
	variables := c.variables()
	return judge.Settings{
		Client:          c.judgeClient(),
		Model:           cmp.Or(variables.Model(), c.config.Model),
		Timeout:         min(c.config.JudgeTimeout.Or(timelimit.Judge), timelimit.LongestJudge),
		UseSystemClaude: variables.UseSystemClaude(),
		APIKey:          variables.APIKey(),
		BaseURL:         variables.BaseURL(),
	}
}

// linter returns the chosen linter. tdd-guard's variable wins over the configuration.
func (c *checker) linter() project.Linter {
	if linter, ok := c.variables().Linter(); ok {
		return linter
	}
	return c.config.Linter
}
