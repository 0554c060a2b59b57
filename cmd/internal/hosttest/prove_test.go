package hosttest

import (
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestClaudeMendsATestThatAssertsNothing(t *testing.T) {
	const header = "package app\n\nimport \"testing\"\n\n"
	p := newProjectWithTest(t, "claude")
	proveChange := call("mcp__gatehouse__prove_change", testbed.JSON{})
	c := claude{}.run(p,
		claudeWrite(p, "half.go", "package app\n\nfunc Half(n int) int { return n / 2 }\n"),
		claudeWrite(p, "half_test.go", header+"func TestHalf(t *testing.T) { Half(4) }\n"),
		proveChange,
		claudeWrite(p, "half_test.go", header+"func TestHalf(t *testing.T) {\n\tif Half(4) != 2 {\n\t\tt.Error(\"want 2\")\n\t}\n}\n"),
		proveChange,
		claudeBash("go test ./..."),
		call("mcp__gatehouse__check_done", testbed.JSON{}),
		say("Done."),
	)
	c.wantShownAfter(2, "untested", "half.go", "Half", "no test fails when it is emptied")
	c.wantShownAfter(4, "Every change is tested", "TestHalf")
	c.wantShownAfter(6, "Done.", "Every change is tested")
}
