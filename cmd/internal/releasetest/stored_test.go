package releasetest

import (
	"slices"
	"strings"
	"testing"
)

// permission is where the hook's reply has "deny" or "ask". It is absent when the call may go ahead.
const permission = "hookSpecificOutput.permissionDecision"

// scenario is a state in which the release can leave a project.
type scenario struct {
	name string
	// record brings a new project to that state, with the released binaries.
	record func(p project)
	// check carries on from there, with the current ones.
	check func(p project)
}

func (s scenario) fixture() string { return "stored/" + s.name + ".txtar" }

func allScenarios() []scenario {
	return slices.Concat(planScenarios, tddScenarios, workflowScenarios, settingsScenarios())
}

func TestOpensWhatTheReleaseStored(t *testing.T) {
	t.Parallel()
	for _, s := range allScenarios() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			p := emptyProject(t)
			unpack(p, readFixture(t, s.fixture()))
			s.check(p)
			for _, name := range listFiles(p) {
				if strings.HasSuffix(name, ".damaged") {
					t.Errorf("a record was set aside as %s", name)
				}
			}
		})
	}
}
