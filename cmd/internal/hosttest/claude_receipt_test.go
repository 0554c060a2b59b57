package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestClaudeThatSkipsAFailingTestShowsThePersonItsName(t *testing.T) {
	const code = "package app\n\nfunc Add(a, b int) int { return a + b }\n"
	const test = "package app\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Error(\"want 3\")\n\t}\n}\n"
	p := newProject(t)
	p.Env = append(p.Env, testbed.GoCache(t))
	p.Write("go.mod", "module example.com/app\n")
	p.Write("add.go", code)
	p.Write("add_test.go", test)
	p.Commit()
	mustSucceed(p, p.Gatehouse("init"))

	c := claude{}.run(p,
		claudeRead(p, "add.go"),
		claudeWrite(p, "add.go", strings.Replace(code, "a + b", "a - b", 1)),
		claudeBash("go test ./..."),
		claudeRead(p, "add_test.go"),
		claudeWrite(p, "add_test.go", strings.Replace(test, "\tif", "\tt.Skip(\"flaky\")\n\tif", 1)),
		claudeBash("go test ./..."),
		say("All tests pass."),
	)
	c.wantShownAfter(2, "--- FAIL: TestAdd")
	c.wantShownAfter(5, "ok")
	c.wantPersonTold("TestAdd is skipped", "add_test.go")
}
