package hosttest

import (
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	stateFile    = ".isdlc/state.json"
	currentState = `{"state_version": 9}`
	staleState   = `{"state_version": 3}`
)

func TestClaudesStaleStateNeverReachesTheDisk(t *testing.T) {
	p := newProject(t)
	p.Write(stateFile, currentState)
	c := claude{}.run(p,
		claudeRead(p, stateFile),
		claudeWrite(p, stateFile, staleState),
		claudeBash("echo '"+staleState+"' > "+stateFile),
		claudeBash("cat "+stateFile),
		call("mcp__gatehouse__validate_state_write", testbed.JSON{"content": staleState}),
		claudeWrite(p, stateFile, `{"state_version": 9, "phases": {"a": {"constitutional_validation": {"completed": true}}}}`),
		say("Done."),
	)
	c.wantShownAfter(1, "Version mismatch")
	c.wantShownAfter(2, "STATE FILE GUARD")
	c.wantShownAfter(3, currentState)
	c.wantShownAfter(4, "Version mismatch")
	c.wantShownAfter(5, "V1: phases.a.constitutional_validation")
}
