package e2e

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestEveryGateSeesThroughEveryLauncher(t *testing.T) {
	t.Parallel()
	withPlan, _ := plannedRepository(t, 1)
	withTDD := testbed.NewRepository(t, map[string]string{"cart.py": "", ".gatehouse/config.toml": "[tdd]\nenabled = true\n"})
	const writesLogic = `python -c "open('cart.py','w').write('def total(a):\n    return a * 2 + 1\n')"`
	for _, launcher := range []string{
		"", "uv run ", "pixi run ", "cross-env A=1 ", "doppler run -- ", "op run -- ", "mise exec -- ", "dotenv -- ",
	} {
		for _, c := range []struct {
			project       *testbed.Project
			command, want string
		}{
			{withPlan, "gh pr create", "deny"},
			{withTDD, writesLogic, "deny"},
			{withTDD, "gatehouse tdd off", "ask"},
		} {
			reply := c.project.Hook("PreToolUse", toolCall("Bash", object{"command": launcher + c.command}))
			if got := reply.Get("hookSpecificOutput.permissionDecision").String(); got != c.want {
				t.Errorf("%s%s: got %q, want %q", launcher, c.command, got, c.want)
			}
		}

		withPlan.Hook(ranCommand(launcher+"pytest", 0, "===== 1 passed in 0.01s =====\n"))
		recorded := withPlan.Gatehouse("done", "--json").Get("tests.command").String()
		// The value of a variable is not kept.
		if recorded != strings.ReplaceAll(launcher, "=1", "=***")+"pytest" {
			t.Errorf("%spytest: the run on record is %q", launcher, recorded)
		}
	}
}
