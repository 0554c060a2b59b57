// Package tdd is the gate for test-driven development. Package rules decides on an edit first, and a model is
// asked only about what the rules cannot decide. What is shared with tdd-guard is in package tddguard.
package tdd

import (
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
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
	// passed has the rulings on an action that the gate let through, until [Edits] records them.
	passed []rules.Ruling
	// approved are the files among those whose edit is known to be in order.
	approved []string

	// These read their files on first use.
	variables    func() tddguard.Variables
	consents     func() map[string]bool
	runs         func() ([]evidence.Record, error)
	removedCode  func() []string
	failingTests func() []evidence.FailingTest
	// rememberedCount is how many fingerprints codeToRemember has returned.
	rememberedCount int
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
		variables:    sync.OnceValue(func() tddguard.Variables { return tddguard.LoadVariables(p, e.Dir) }),
		runs:         sync.OnceValues(func() ([]evidence.Record, error) { return evidence.Runs(e) }),
		failingTests: sync.OnceValue(func() []evidence.FailingTest { return evidence.FailingTests(e) }),
		removedCode:  sync.OnceValue(func() []string { return loadRemovedCode(p) }),
	}
	c.consents = sync.OnceValue(c.loadConsents)
	c.guardConfig, c.guardConfigErr = c.data.Config()
	c.enabled = c.data.IsEnabled(c.config, c.guardConfig)
	return c
}

// isEnabledFor also heeds a subproject that has turned the gate on for its own files.
func (c *checker) isEnabledFor(file string) bool {
	if c.enabled {
		return true
	}
	inner := c.project.Inner(file)
	return inner != nil && tddguard.IsOn(inner)
}
