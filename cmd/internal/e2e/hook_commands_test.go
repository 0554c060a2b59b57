package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// hookShells are the ways in which hosts start a hook's command. A shell that is not installed is skipped.
var hookShells = []struct {
	program, settings, key string
	options                []string
}{
	{"sh", ".claude/settings.json", "command", []string{"-c"}},
	{"bash", ".gemini/settings.json", "command", []string{"-c"}},
	{"zsh", ".codex/hooks.json", "command", []string{"-c"}},
	{"pwsh", ".claude/settings.json", "command", []string{"-NoProfile", "-NonInteractive", "-Command"}},
	{"pwsh", ".codex/hooks.json", "commandWindows", []string{"-NoProfile", "-Command"}},
}

func TestInstalledHookCommandsRunInEveryShell(t *testing.T) {
	t.Parallel()
	for _, shell := range hookShells {
		t.Run(shell.program+" "+shell.key, func(t *testing.T) {
			program, err := exec.LookPath(shell.program)
			if err != nil {
				t.Skip(err)
			}
			p := testbed.NewRepository(t, map[string]string{"it's [a] folder/sub/a.txt": ""})
			// The stand-in shows that it was given the payload.
			const standIn = "#!/bin/sh\nread -r payload; echo \"$payload\"\n"
			const payload = `{"prompt":"déjà"}`
			install := func(path string) {
				p.Write(path, standIn)
				if err := os.Chmod(p.Path(path), 0o755); err != nil {
					t.Fatal(err)
				}
			}
			expect := func(folder, path, want string) {
				t.Helper()
				command := gjson.Get(p.Read(shell.settings), "hooks.SessionStart.0.hooks.0."+shell.key).Str
				host := p.In(folder)
				host.Env = append(testbed.Environment(p.Home), "PATH="+path)
				got := host.Run(payload+"\n", program, append(shell.options, command)...)
				if got.Status != 0 || got.Stderr != "" || !json.Valid([]byte(got.Stdout)) || !strings.Contains(got.Stdout, want) {
					t.Errorf("in %s got %+v, want %q", folder, got, want)
				}
			}
			const systemPath = "/usr/bin:/bin"

			p.Gatehouse("init", "--host", "claude,codex,gemini")
			install("../bin/hookshim")
			expect(".", p.Path("../bin")+":"+systemPath, payload)
			expect(".", systemPath, "not on PATH")

			// init changes the commands over once the project has the npm package.
			install("node_modules/gatehouse-linux-x64/bin/hookshim")
			// pnpm also installs the packages of other platforms, if they are files.
			const foreign = "node_modules/gatehouse-darwin-arm64/bin/hookshim"
			install(foreign)
			p.Write(foreign, "\xcf\xfa\xed\xfe\x0c\x00\x00\x01")
			p.Write("node_modules/gatehouse-docs/README.md", "Another package with a similar name.")
			p.Gatehouse("init", "--host", "claude,codex,gemini")
			p.Git("worktree", "add", "-q", "../worktree")
			expect("it's [a] folder/sub", systemPath, payload)
			expect("../worktree", systemPath, payload)
			if err := os.RemoveAll(p.Path("node_modules")); err != nil {
				t.Fatal(err)
			}
			expect(".", systemPath, "npm install")
			install(filepath.Join("it's [a] folder", "node_modules/.pnpm/node_modules/gatehouse-linux-x64/bin/hookshim"))
			expect("it's [a] folder/sub", systemPath, payload)
		})
	}
}
