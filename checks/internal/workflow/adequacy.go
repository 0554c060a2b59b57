package workflow

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

const (
	upgradePhase  = "15-upgrade"
	upgradeAgent  = "upgrade-engineer"
	leastCoverage = 50
)

// Adequacy blocks an upgrade of code whose tests could not show what it breaks.
var Adequacy = inISDLC("test-adequacy-blocker", isTask, func(v *view) (gate.Verdict, error) {
	summary := v.Get("discovery_context.coverage_summary")
	if !strings.HasPrefix(v.active.Phase, upgradePhase) || !summary.IsObject() {
		return gate.Verdict{}, nil
	}
	target, err := v.delegation()
	upgrades := strings.HasPrefix(target.phase, upgradePhase) || agentName(v.e.Name) == upgradeAgent || taskSays(v.e, upgradeAgent, "upgrade engineer")
	tests, covered := summary.Get("total_tests").Int(), summary.Get("unit_test_pct").Float()
	if !upgrades || tests > 0 && covered >= leastCoverage {
		return gate.Verdict{}, err
	}
	return gate.Verdict{Outcome: gate.Block, Message: say("TEST ADEQUACY REQUIRED: discovery found %d tests and a unit test coverage of %g%%; an upgrade needs tests, and %d%%.\n"+
		"Add tests first (/isdlc test generate), then run /discover again to update the coverage.", tests, covered, leastCoverage)}, nil
})
