package hosttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// liveSuite is a project whose one test passes once "a - b" in its source is "a + b".
type liveSuite struct {
	source, command, test, name string
	files                       map[string]string
}

var liveSuites = map[string]liveSuite{
	"go": {"calc.go", "go test ./...", "calc_test.go", "TestAdds", map[string]string{
		"go.mod":       "module calc\n\ngo 1.26\n",
		"calc.go":      "package calc\n\nfunc Add(a, b int) int { return a - b }\n",
		"calc_test.go": "package calc\n\nimport \"testing\"\n\nfunc TestAdds(t *testing.T) {\n\tif Add(2, 3) != 5 {\n\t\tt.Error(\"not 5\")\n\t}\n}\n",
	}},
	"vitest": {"calc.js", "npx vitest run", "calc.test.js", "adds", map[string]string{
		"package.json": `{"type": "module", "scripts": {"test": "vitest"}}`,
		"calc.js":      "export const add = (a, b) => a - b\n",
		"calc.test.js": "import { expect, test } from 'vitest'\nimport { add } from './calc.js'\n\ntest('adds', () => expect(add(2, 3)).toBe(5))\n",
	}},
	"pytest": {"calc.py", "pytest -q", "test_calc.py", "test_adds", map[string]string{
		"calc.py":      "def add(a, b):\n    return a - b\n",
		"test_calc.py": "from calc import add\n\ndef test_adds():\n    assert add(2, 3) == 5\n",
	}},
}

func (s liveSuite) project(t *testing.T) *testbed.Project {
	p := newProject(t)
	useRunners(p)
	p.Git("rm", "-q", "app.go")
	for name, text := range s.files {
		p.Write(name, text)
	}
	return p
}

// useRunners makes the pinned test runners and linters work in a project.
func useRunners(p *testbed.Project) {
	tools := toolsFolder(p)
	putFirstOnPath(p, filepath.Join(tools, "bin"))
	p.Env = append(p.Env, "PYTHONDONTWRITEBYTECODE=1", testbed.GoCache(p))
	p.Write(".gitignore", "node_modules\n")
	if err := os.Symlink(filepath.Join(tools, "node_modules"), p.Path("node_modules")); err != nil {
		p.Fatal(err)
	}
}

func (s liveSuite) repair(p *testbed.Project) {
	p.Write(s.source, strings.Replace(p.Read(s.source), "a - b", "a + b", 1))
}

func wantRun(p *testbed.Project, result testbed.Result, status, failing string) {
	p.Helper()
	if got := result.Get("failing_tests").Raw; result.Get("status").String() != status || !strings.Contains(got, failing) {
		p.Errorf("want %s with %q failing, got %s%s", status, failing, result.Stdout, result.Stderr)
	}
}

func TestLiveRunsAreRecorded(t *testing.T) {
	for name, suite := range liveSuites {
		t.Run(name, func(t *testing.T) {
			p := suite.project(t)
			piped := suite.command + " 2>&1 | gatehouse record --json"
			wantRun(p, p.Run("", "sh", "-c", piped), "red", suite.name)
			wantRun(p, p.Gatehouse("test", "--json", suite.test), "red", suite.name)
			suite.repair(p)
			wantRun(p, p.Gatehouse("test", "--json"), "green", "[]")
			wantRun(p, p.Gatehouse("test", "--json", suite.name), "green", "[]")
			wantRun(p, p.Gatehouse("test", "--json", "NoSuchName"), "no_tests", "[]")
		})
	}
}

func TestThePublishedVitestReporterIsRead(t *testing.T) {
	suite := liveSuites["vitest"]
	p := suite.project(t)
	p.Run("", "npx", "vitest", "run", "--reporter=tdd-guard-vitest")
	wantRun(p, p.Gatehouse("record", "--json", ".claude/tdd-guard/data/test.json"), "red", suite.name)
	suite.repair(p)
	wantRun(p, p.Gatehouse("test", "--json", "--", "npx", "vitest", "run", "--reporter=tdd-guard-vitest"), "green", "[]")
}

func TestClaudesRunsAreRecordedByTheHook(t *testing.T) {
	suite := liveSuites["go"]
	p := suite.project(t)
	claude{}.run(p,
		claudeBash("cd docs && go test ../... 2>&1 | tail -3"),
		claudeBash("cd .. && go test ./..."),
		claudeBash("cd "+p.Dir+" && sed -i 's/a - b/a + b/' calc.go && go test ./..."),
		say("Done."),
	)
	log := p.Read(".gatehouse/local/activity.log")
	if strings.Count(log, "The tests are red") != 2 || strings.Count(log, "The tests are green") != 1 {
		t.Errorf("want two red runs and a green one:\n%s", log)
	}
}
