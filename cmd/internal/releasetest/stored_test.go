package releasetest

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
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

func allScenarios() []scenario {
	return slices.Concat(
		planScenarios, runScenarios(), tddScenarios, consentScenarios, workflowScenarios, logScenarios, settingsScenarios(),
	)
}

func TestOpensWhatTheReleasesStored(t *testing.T) {
	t.Parallel()
	checks := map[string]func(project){}
	for _, s := range allScenarios() {
		checks[s.name] = s.check
	}
	stored := os.DirFS(testbed.Testdata("release/stored"))
	first, err := fs.Glob(stored, "*.txtar")
	must(t, err)
	later, err := fs.Glob(stored, "*/*.txtar")
	must(t, err)
	for name := range checks {
		expectSuperset(t, later, []string{latestRelease + "/" + name + ".txtar"})
	}

	for _, fixture := range slices.Concat(first, later) {
		name := strings.TrimSuffix(fixture, ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check, ok := checks[path.Base(name)]
			if !ok {
				t.Fatal("no scenario opens this fixture")
			}
			p := emptyProject(t)
			unpack(p, readFixture(t, "stored/"+fixture))
			check(p)
			for _, name := range listFiles(p) {
				if strings.HasSuffix(name, ".damaged") {
					t.Errorf("a record was set aside as %s", name)
				}
			}
		})
	}
}
