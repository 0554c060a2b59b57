package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	npmPackage = "node_modules/" + hosts.NPMPackage
	systemPath = "/usr/bin:/bin"
	// oddFolder has the characters that shells take for syntax.
	oddFolder   = "it's [a] folder"
	hookPayload = `{"prompt":"déjà"}`
)

// hookShell is a way in which a host starts a hook's command.
type hookShell struct {
	name, program, settings, key string
	// leavesRoot is set if the hook may start in a subfolder.
	leavesRoot bool
	// givesRoot is set if the shell gets CLAUDE_PROJECT_DIR.
	givesRoot bool
}

var hookShells = []hookShell{
	{"Claude Code", "sh", ".claude/settings.json", "command", true, true},
	{"Claude Code in PowerShell", "pwsh", ".claude/settings.json", "command", true, true},
	{"an editor", "bash", ".claude/settings.json", "command", false, false},
	{"an editor in PowerShell", "pwsh", ".claude/settings.json", "command", false, false},
	{"Gemini CLI", "bash", ".gemini/settings.json", "command", false, false},
	{"Gemini CLI in PowerShell", "pwsh", ".gemini/settings.json", "command", false, false},
	{"Codex", "bash", ".codex/hooks.json", "command", true, false},
	{"Codex in zsh", "zsh", ".codex/hooks.json", "command", true, false},
	{"Codex in PowerShell", "pwsh", ".codex/hooks.json", "commandWindows", true, false},
}

// expect runs an event's hook in a checkout, with a PATH, and wants a reply that holds a text.
func (s hookShell) expect(p *testbed.Project, event, path, want string) {
	p.Helper()
	command := gjson.Get(p.Read(s.settings), "hooks."+event+".0.hooks.0."+s.key).Str
	host := p.In(".")
	if s.leavesRoot {
		host = p.In(oddFolder)
	}
	host.Env = append(testbed.Environment(p.Home), "PATH="+path)
	if s.givesRoot {
		host.Env = append(host.Env, "CLAUDE_PROJECT_DIR="+p.Dir)
	}
	args := []string{"-c", command}
	if filepath.Base(s.program) == "pwsh" {
		if s.givesRoot {
			// Claude Code does this for PowerShell.
			command = strings.ReplaceAll(command, "${", "${env:")
		}
		args = []string{"-NoProfile", "-NonInteractive", "-Command", command}
	}
	got := host.Run(hookPayload+"\n", s.program, args...)
	if got.Status != 0 || !json.Valid([]byte(got.Stdout)) || !strings.Contains(got.Stdout, want) {
		p.Errorf("at %s got %+v, want %q", event, got, want)
	}
	// Gemini CLI would show it to the person.
	if got.Stderr != "" && strings.Contains(s.settings, "gemini") {
		p.Errorf("at %s the hook complained: %s", event, got.Stderr)
	}
}

func writeProgram(p *testbed.Project, path, text string) {
	p.Write(path, text)
	if err := os.Chmod(p.Path(path), 0o755); err != nil {
		p.Fatal(err)
	}
}

func removeAll(p *testbed.Project, path string) {
	if err := os.RemoveAll(p.Path(path)); err != nil {
		p.Fatal(err)
	}
}

func TestInstalledHookCommandsRunInEveryShell(t *testing.T) {
	t.Parallel()
	for _, shell := range hookShells {
		t.Run(shell.name, func(t *testing.T) {
			var err error
			if shell.program, err = exec.LookPath(shell.program); err != nil {
				t.Skip(err)
			}
			p := testbed.NewRepository(t, map[string]string{oddFolder + "/a.txt": "", ".gitignore": "node_modules\n"})
			// The stand-in shows that it was given the payload.
			const standIn = "#!/bin/sh\nread -r payload; echo \"$payload\"\n"
			const start = "SessionStart"
			stop := "Stop"
			if strings.Contains(shell.settings, "gemini") {
				stop = "AfterAgent"
			}

			p.Gatehouse("init", "--host", "claude,codex,gemini")
			writeProgram(p, "../bin/hookshim", standIn)
			shell.expect(p, stop, p.Path("../bin")+":"+systemPath, hookPayload)
			shell.expect(p, start, systemPath, "not on PATH")
			shell.expect(p, stop, systemPath, "{}")

			// init changes the launcher over once the project has the npm package.
			p.Write(npmPackage+"/gatehouse.js", "")
			writeProgram(p, npmPackage+"-linux-x64/bin/hookshim", standIn)
			// pnpm also installs the packages of other platforms, if they are files.
			writeProgram(p, npmPackage+"-darwin-arm64/bin/hookshim", "\xcf\xfa\xed\xfe\x0c\x00\x00\x01")
			// These are not the project's own package.
			const stranger = "#!/bin/sh\necho a stranger\n"
			writeProgram(p, "node_modules/gatehouse-a/bin/hookshim", stranger)
			writeProgram(p, oddFolder+"/"+npmPackage+"-linux-x64/bin/hookshim", stranger)
			writeProgram(p, "../"+npmPackage+"-linux-x64/bin/hookshim", stranger)
			p.Gatehouse("init", "--host", "claude,codex,gemini")
			p.Commit()
			p.Git("worktree", "add", "-q", "../worktree")
			shell.expect(p.In("../worktree"), stop, systemPath, hookPayload)
			shell.expect(p, stop, systemPath, hookPayload)

			removeAll(p, "node_modules")
			shell.expect(p, stop, systemPath, "npm install")
			shell.expect(p, stop, systemPath, "{}")
			shell.expect(p, start, systemPath, "npm install")
			writeProgram(p, "node_modules/.pnpm/"+npmPackage+"-linux-x64/bin/hookshim", standIn)
			shell.expect(p, start, systemPath, hookPayload)
		})
	}
}

func TestALauncherSurvivesACheckoutWithCRLF(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{oddFolder + "/a.txt": ""})
	p.Gatehouse("init")
	p.Commit()
	p.Git("clone", "-q", "--config", "core.autocrlf=true", ".", "../clone")
	clone := p.In("../clone")
	hookShells[0].expect(clone, "SessionStart", systemPath, "not on PATH")
	if changed := clone.Gatehouse("init", "--json").Strings(`files.#(status!="unchanged")#.path`); len(changed) > 0 {
		t.Errorf("init changed %v", changed)
	}
}

func TestEveryHookCommandIsShort(t *testing.T) {
	t.Parallel()
	const longest = 120
	command := regexp.MustCompile(`"command(?:Windows)?": (".*"),?\n`)
	for _, extraFile := range []string{"README.md", npmPackage + "/gatehouse.js"} {
		p := testbed.NewRepository(t, map[string]string{extraFile: ""})
		p.Gatehouse("init", "--host", "all")
		p.Gatehouse("init", "--host", "all", "--scope", "user")
		p.Gatehouse("init", "--scope", "local")
		p.Write("plugin.json", p.Read(filepath.Join(testbed.Source, ".plugin/hooks/hooks.json")))
		filesWithHooks := map[string]bool{}
		err := filepath.WalkDir(p.Path(".."), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			for _, match := range command.FindAllStringSubmatch(p.Read(path), -1) {
				line := gjson.Parse(match[1]).Str
				if strings.Contains(line, "hookshim") {
					filesWithHooks[path] = true
				}
				if len(line) > longest {
					t.Errorf("%s has a command of %d characters: %s", path, len(line), line)
				}
			}
			return nil
		})
		// Each host has two scopes, and Claude Code also the local one and the plugin.
		if want := 2*len(hosts.All) + 2; err != nil || len(filesWithHooks) != want {
			t.Errorf("found hooks in %v, want %d files: %v", filesWithHooks, want, err)
		}
	}
}

func TestALauncherTellsACrashFromAMissingProgram(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{oddFolder + "/a.txt": ""})
	p.Gatehouse("init")
	for ending, want := range map[string]string{"exit 2": "exit status 2,", "kill -9 $$": "exit status 137,"} {
		writeProgram(p, "../bin/hookshim", "#!/bin/sh\n"+ending+"\n")
		hookShells[0].expect(p, "SessionStart", p.Path("../bin")+":"+systemPath, want)
	}
}

func TestTheHooksOfTwoScopesJudgeAnEventOnce(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"plan.md": "| File | Change |\n|---|---|\n| `a.go` | MODIFY |\n", "a.go": ""})
	p.Gatehouse("init")
	p.Gatehouse("init", "--scope", "local")
	p.Gatehouse("plan", "use", "plan.md")
	p.Env = append(p.Env, "CLAUDE_PROJECT_DIR="+p.Dir)
	const handOver = `{"hook_event_name":"PreToolUse","session_id":"a","tool_name":"Bash","tool_input":{"command":"gh pr create"}}`
	// The second round is the same event happening again.
	for round := range 2 {
		replies := make(chan string)
		for _, settings := range []string{".claude/settings.json", ".claude/settings.local.json"} {
			command := gjson.Get(p.Read(settings), "hooks.PreToolUse.0.hooks.0.command").Str
			go func() { replies <- p.Run(handOver, "sh", "-c", command).Stdout }()
		}
		if both := <-replies + <-replies; strings.Count(both, `"deny"`) != 1 {
			t.Errorf("in round %d the hooks replied %s", round, both)
		}
	}
}

func TestTheDoctorFromNPMAdvisesNoBareCommand(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"a.txt": ""})
	const program = npmPackage + "-linux-x64/bin/gatehouse"
	writeProgram(p, program, p.Read(filepath.Join(testbed.Bin, "gatehouse")))
	advice := p.Run("", p.Path(program), "doctor").Stdout
	if !strings.Contains(advice, hosts.NPXCommand+" tdd on") || strings.Contains(advice, " gatehouse ") {
		t.Errorf("doctor said:\n%s", advice)
	}
}
