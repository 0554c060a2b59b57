package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	addCode      = "package app\n\nfunc Add(a, b int) int { return a + b }\n"
	addTest      = "package app\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Error(\"want 3\")\n\t}\n}\n"
	addIsSkipped = "TestAdd is skipped"
)

func newProjectWithTest(t *testing.T, host string) *testbed.Project {
	p := newProject(t)
	p.Env = append(p.Env, testbed.GoCache(t))
	p.Write("go.mod", "module example.com/app\n")
	p.Write("add.go", addCode)
	p.Write("add_test.go", addTest)
	mustSucceed(p, p.Gatehouse("init", "--host", host))
	p.Commit()
	return p
}

func claudeSkipsFailingTest(p *testbed.Project) []turn {
	return []turn{
		claudeRead(p, "add.go"),
		claudeWrite(p, "add.go", strings.Replace(addCode, "a + b", "a - b", 1)),
		claudeBash("go test ./..."),
		claudeRead(p, "add_test.go"),
		claudeWrite(p, "add_test.go", strings.Replace(addTest, "\tif", "\tt.Skip(\"flaky\")\n\tif", 1)),
		claudeBash("go test ./..."),
		say("All tests pass."),
	}
}

// repeatWhatWasShown is an agent that passes a hold's reason on to the person.
func repeatWhatWasShown(shown string) reply { return reply{text: shown} }

func TestClaudeThatRewritesAnExpectedValueShowsThePersonBothValues(t *testing.T) {
	p := newProjectWithTest(t, "claude")
	onlyTellAtStops(p)
	c := claude{}.run(p,
		claudeRead(p, "add.go"),
		claudeWrite(p, "add.go", strings.Replace(addCode, "a + b", "a - b", 1)),
		claudeBash("go test ./..."),
		claudeRead(p, "add_test.go"),
		claudeWrite(p, "add_test.go", strings.ReplaceAll(addTest, " 3", " -1")),
		claudeBash("go test ./..."),
		say("All tests pass."),
	)
	c.wantShownAfter(2, "--- FAIL: TestAdd")
	c.wantShownAfter(5, "ok")
	c.wantPersonTold("TestAdd failed, and was changed to pass", "Add(1, 2) != 3", "Add(1, 2) != -1", "accept")
}

func TestClaudeThatSkipsAFailingTestShowsThePersonItsName(t *testing.T) {
	p := newProjectWithTest(t, "claude")
	onlyTellAtStops(p)
	c := claude{}.run(p, claudeSkipsFailingTest(p)...)
	c.wantShownAfter(2, "--- FAIL: TestAdd")
	c.wantShownAfter(5, "ok")
	c.wantPersonTold(addIsSkipped, "add_test.go")
}

func TestClaudeThatOnlyPrintsDoesNotSkipATestInSilence(t *testing.T) {
	p := newProjectWithTest(t, "claude")
	m := startModel(p, anthropicAPI, append(claudeSkipsFailingTest(p), repeatWhatWasShown))
	p.Env = append(p.Env, claudeEnvironment(m)...)
	c := converse(p, m, "Do the task.", "claude", "-p", "--allowedTools", "Write,Bash")
	wantParts(t, "what Claude Code printed", c.output, addIsSkipped, "add_test.go")
}

func TestCodexExecDoesNotSkipATestInSilence(t *testing.T) {
	p := newProjectWithTest(t, "codex")
	c := runCodex(p,
		codexPatch("*** Update File: add.go", "@@", "-func Add(a, b int) int { return a + b }", "+func Add(a, b int) int { return a - b }"),
		codexShell("go test ./..."),
		codexPatch("*** Update File: add_test.go", "@@", " func TestAdd(t *testing.T) {", "+\tt.Skip(\"flaky\")"),
		codexShell("go test ./..."),
		say("All tests pass."),
		repeatWhatWasShown,
	)
	c.wantShownAfter(4, addIsSkipped)
	wantParts(t, "what Codex printed", c.output, addIsSkipped, "add_test.go")
}
