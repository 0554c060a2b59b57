package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestClaudeIsHeldToTheCycleWithNoReporter(t *testing.T) {
	suite := liveSuites["go"]
	p := liveSuite{files: map[string]string{"go.mod": suite.files["go.mod"]}}.project(t)
	mustSucceed(p, p.Gatehouse("tdd", "on"))
	calc := func(signature, value string) string {
		return "package calc\n\nfunc " + signature + " int { return " + value + " }\n"
	}
	logic := calc("Add(a, b int)", "a + b")
	c := claude{}.run(p,
		claudeWrite(p, "calc.go", logic),
		claudeBash("cat > calc.go <<'EOF'\n"+logic+"EOF"),
		claudeWrite(p, "calc_test.go", suite.files["calc_test.go"]),
		claudeWrite(p, "calc.go", calc("Add(a, b int)", "0")),
		claudeBash("go test ./..."),
		claudeWrite(p, "calc.go", logic),
		claudeBash("go test ./..."),
		claudeWrite(p, "calc.go", calc("Add(x, y int)", "x + y")),
		claudeBash("go test ./..."),
		say("Done."),
	)
	c.wantShownAfter(0, "TDD rule P11")
	c.wantShownAfter(1, "TDD rule P11")
	c.wantShownAfter(4, "--- FAIL: TestAdds")
	c.wantShownAfter(6, "ok ")
	c.wantPersonToldNothing()
	wantParts(t, "the log", p.Read(".gatehouse/local/activity.log"), "(T1)", "(P5)", "(P8)", "(P13)")
	wantParts(t, "the source", p.Read("calc.go"), "x + y")
}

func TestRealLintersNotifyOnceAndOnlyOnGreen(t *testing.T) {
	for linter, c := range map[string]struct{ suite, dirt, rule string }{
		"eslint":        {"vitest", "const unused = 1\n", "no-unused-vars"},
		"golangci-lint": {"go", "\nconst unused = 1\n", "unused"},
	} {
		t.Run(linter, func(t *testing.T) {
			suite := liveSuites[c.suite]
			p := suite.project(t)
			p.Write("eslint.config.js", `export default [{ rules: { "no-unused-vars": "warn" } }]`)
			p.Write(".claude/tdd-guard/data/config.json", "{}")
			p.Env = append(p.Env, "LINTER_TYPE="+linter)
			mustSucceed(p, p.Gatehouse("trust"))
			send := func(event string) string {
				return p.Hook(event, testbed.JSON{"tool_name": "Write", "tool_input": testbed.JSON{"file_path": suite.source, "content": p.Read(suite.source)}}).Stdout
			}
			p.Write(suite.source, p.Read(suite.source)+c.dirt)
			p.Gatehouse("test")
			said := []string{send("PostToolUse"), send("PreToolUse")}
			suite.repair(p)
			mustSucceed(p, p.Gatehouse("test"))
			said = append(said, send("PreToolUse"), send("PreToolUse"), send("PostToolUse"))
			p.Write(suite.source, strings.TrimSuffix(p.Read(suite.source), c.dirt))
			said = append(said, send("PostToolUse"), send("PreToolUse"))
			for i, want := range []string{"", "", "deny", "", "Lint issues remain", "", ""} {
				if !strings.Contains(said[i], want) || strings.Contains(said[i], c.rule) != (want != "") || want == "" && said[i] != "" {
					t.Errorf("step %d: want %q, got %s", i, want, said[i])
				}
			}
		})
	}
}
