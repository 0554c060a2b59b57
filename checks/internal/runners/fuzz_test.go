package runners

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

func FuzzTaskFiles(f *testing.F) {
	f.Add("# a\ntest: build\n\t@go test \\\n\t\t./...\n\t-pytest\nbuild:\n\tgo build\n")
	f.Add("[tasks]\na = 'b'\n[tasks.test]\nrun = ['go test', \"pytest\"]\n")
	f.Add("tasks.test = '''\ngo test\npytest\n'''")
	f.Fuzz(func(t *testing.T, text string) {
		recipe := func(text, name string) string {
			recipe, _ := ReadRecipe("Makefile", text, name)
			return joinSteps(recipe.Commands)
		}
		task := func(text, name string) string {
			script, _ := miseScript(text, name)
			return script
		}
		for _, read := range []func(text, name string) string{recipe, task} {
			script := read(text, "test")
			windows := read(strings.ReplaceAll(text, "\n", "\r\n"), "test")
			if !strings.Contains(text, "\r") && windows != script {
				t.Errorf("with CRLF: %q, want %q", windows, script)
			}
		}
	})
}

func TestPnpmWorkspaceInEachForm(t *testing.T) {
	for _, text := range []string{
		"packages:\n  - 'apps/*' # ours\n  - \"!apps/old\"\nonlyBuiltDependencies:\n  - a\n",
		"---\r\n\"packages\":\r\n- apps/*\r\n\r\n- '!apps/old'",
		"packages: [apps/*, '!apps/old']\n",
		"packages: [\n  \"apps/*\",\"!apps/old\",\n]\ncatalog:\n  a: 1\n",
	} {
		if got := pnpmPatterns(text); !slices.Equal(got, []string{"apps/*", "!apps/old"}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func FuzzPnpmWorkspace(f *testing.F) {
	f.Add("packages:\n  - 'apps/*' # a\nother: [b]\n")
	f.Fuzz(func(t *testing.T, text string) {
		patterns := pnpmPatterns(text)
		if windows := pnpmPatterns(strings.ReplaceAll(text, "\n", "\r\n")); !slices.Equal(windows, patterns) {
			t.Errorf("with CRLF: %q, want %q", windows, patterns)
		}
	})
}

func FuzzInvocation(f *testing.F) {
	for _, line := range []string{
		"go test -run=A -count 1 ./a/...", "uv run pytest -k 'not a' a.py::b", "pnpm -F a run test -- -t b",
		"docker compose run a npx jest", "cargo +a nextest run -p b", "make -C a test B=c", "turbo run a#test",
	} {
		f.Add(line)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		// These would search this machine.
		if strings.ContainsAny(line, "*?~") || strings.Contains(line, " /") {
			return
		}
		commands, _ := shell.Parse(line, dir)
		for _, command := range commands {
			if inv, runsTests := Read(command); runsTests {
				inv.Contents()
				inv.ReportFiles()
				if command.Name == "echo" {
					t.Errorf("%q runs tests", line)
				}
			}
			KeepsCode(command)
		}
		shell.Pipelines(line)
	})
}
