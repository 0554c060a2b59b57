package testrun

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

func TestOnlyATaskRunnersTotalsSpeakForAWorkspace(t *testing.T) {
	for file, want := range map[string]Workspace{
		"turbo-green": WorkspacePassed, "turbo-cached": WorkspacePassed, "nx-green": WorkspacePassed,
		"turbo-middle": WorkspaceUnproven, "pnpm-green": WorkspaceUnproven, "npm-green": WorkspaceUnproven,
		"bun-green": WorkspaceUnproven, "mise-green": WorkspaceUnproven, "just-green": NoWorkspace,
	} {
		run := read(t, string(readFile(t, capturesDir+"/tasks/"+file+".txt")))
		if run.Workspace != want {
			t.Errorf("%s: got %q, want %q", file, run.Workspace, want)
		}
	}
}

func TestAFailingTestHasItsPackagesFolder(t *testing.T) {
	run := read(t, string(readFile(t, capturesDir+"/tasks/pnpm-middle.txt")))
	if !slices.ContainsFunc(run.Modules, func(m Module) bool { return m.ID == "packages/core/sum.test.js" }) {
		t.Errorf("modules are %+v", run.Modules)
	}
}

func TestATaskRunnersFailureLineIsEnough(t *testing.T) {
	passing := string(readFile(t, capturesDir+"/tasks/just-green.txt"))
	for _, tool := range []string{"pnpm", "pnpm-no-bail", "turbo", "bun", "mise", "nx", "yarn", "task", "just", "lefthook"} {
		lines := strings.SplitAfter(string(readFile(t, capturesDir+"/tasks/"+tool+"-middle.txt")), "\n")
		tail := strings.Join(lines[len(lines)-10:], "")
		if got := read(t, passing+tail).Status; got == report.Green {
			t.Errorf("%s: the last lines are green", tool)
		}
	}
}
