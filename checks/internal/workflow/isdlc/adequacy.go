package isdlc

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

const (
	upgradePhase       = "15-upgrade"
	upgradeAgent       = "upgrade-engineer"
	minUpgradeCoverage = 50
)

// Adequacy (iSDLC's test-adequacy-blocker) blocks an upgrade of code that has too few tests to show what the upgrade breaks.
var Adequacy = event.Gate{
	Name:     "test-adequacy-blocker",
	Concerns: isTask,
	Check:    inPhase(blockUntestedUpgrade),
}

func blockUntestedUpgrade(v *view) (gate.Verdict, error) {
	tests, discovered := v.State.DiscoveredTests()
	if !discovered || !strings.HasPrefix(v.Key(), upgradePhase) {
		return gate.Verdict{}, nil
	}
	target, err := v.delegationTarget()
	isUpgrade := strings.HasPrefix(target.phase, upgradePhase) ||
		canonicalName(v.Event.Name) == upgradeAgent ||
		taskMentions(v.Event, upgradeAgent, "upgrade engineer")
	isAdequate := tests.Count > 0 && tests.UnitCoverage >= minUpgradeCoverage
	if !isUpgrade || isAdequate {
		return gate.Verdict{}, err
	}
	message := fmt.Sprintf("TEST ADEQUACY REQUIRED: discovery found %d tests and a unit test coverage of %g%%; "+
		"an upgrade needs tests, and %d%%.\n"+
		"Add tests first (/isdlc test generate), then run /discover again to update the coverage.",
		tests.Count, tests.UnitCoverage, minUpgradeCoverage)
	return gate.Verdict{Outcome: gate.Block, Message: message}, nil
}
