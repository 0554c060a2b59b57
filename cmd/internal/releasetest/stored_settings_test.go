package releasetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// installation is one run of init.
type installation struct {
	host, scope string
	// The files are named from the parent of the project and the home folder. OpenCode has one script for both.
	hooksFile, serverFile string
	// notOnPath makes init write the programs' full paths.
	notOnPath bool
}

var installations = []installation{
	{host: "claude", scope: "project", hooksFile: "project/.claude/settings.json", serverFile: "project/.mcp.json"},
	{host: "claude", scope: "local", hooksFile: "project/.claude/settings.local.json", serverFile: "home/.claude.json"},
	{host: "claude", scope: "user", hooksFile: "home/.claude/settings.json", serverFile: "home/.claude.json"},
	{host: "codex", scope: "project", hooksFile: "project/.codex/hooks.json", serverFile: "project/.codex/config.toml"},
	{host: "codex", scope: "user", hooksFile: "home/.codex/hooks.json", serverFile: "home/.codex/config.toml"},
	{host: "gemini", scope: "project", hooksFile: "project/.gemini/settings.json", serverFile: "project/.gemini/settings.json"},
	{host: "gemini", scope: "user", hooksFile: "home/.gemini/settings.json", serverFile: "home/.gemini/settings.json"},
	{host: "copilot", scope: "project", hooksFile: "project/.github/hooks/gatehouse.json", serverFile: "project/.github/mcp.json"},
	{host: "copilot", scope: "user", hooksFile: "home/.copilot/hooks/gatehouse.json", serverFile: "home/.copilot/mcp-config.json"},
	{host: "opencode", scope: "project", hooksFile: "project/.opencode/plugins/gatehouse.js"},
	{host: "opencode", scope: "user", hooksFile: "home/.config/opencode/plugins/gatehouse.js"},
	{host: "claude", scope: "user", hooksFile: "home/.claude/settings.json", serverFile: "home/.claude.json", notOnPath: true},
}

// usersHook is in the settings before init, and must outlive everything.
const usersHook = "echo welcome"

func settingsScenarios() []scenario {
	scenarios := []scenario{{
		name:   "settings-and-default-config",
		record: func(p project) { p.succeed("init", "--host", "all") },
		check: func(p project) {
			p.succeed("uninstall")
			if left := p.Git("status", "--porcelain"); left != "" {
				p.Errorf("uninstall left:\n%s", left)
			}
		},
	}}
	for _, i := range installations {
		name := "settings-" + i.host + "-" + i.scope
		if i.notOnPath {
			name += "-full-paths"
		}
		scenarios = append(scenarios, scenario{name: name, record: i.record, check: i.check})
	}
	return scenarios
}

func (i installation) record(p project) {
	if i.notOnPath {
		p.Env = append(p.Env, "PATH=/usr/bin:/bin")
	}
	if !i.isScript() {
		settings := `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "` + usersHook + `"}]}]}}` + "\n"
		p.Write(filepath.Join("..", i.hooksFile), settings)
	}
	p.succeed("init", "--host", i.host, "--scope", i.scope, "--tdd")
}

func (i installation) isScript() bool { return i.serverFile == "" }

func (i installation) files() []string {
	if i.isScript() {
		return []string{i.hooksFile}
	}
	return []string{i.hooksFile, i.serverFile}
}

func (i installation) check(p project) {
	i.checkDoctor(p)
	released := map[string]string{}
	for _, file := range i.files() {
		released[file] = i.read(p, file)
	}
	if !i.isScript() {
		i.checkReleasedCommand(p)
	}
	i.checkUninstall(p)

	// An upgrade leaves the hooks of a fresh installation: none is missing, and none is there twice.
	p.succeed("init", "--host", i.host, "--scope", i.scope)
	fresh := i.hookedEvents(p)
	p.succeed("uninstall", "--host", i.host, "--scope", i.scope)
	for file, text := range released {
		p.Write(filepath.Join("..", file), text)
	}
	p.succeed("init", "--host", i.host, "--scope", i.scope)
	if upgraded := i.hookedEvents(p); !slices.Equal(upgraded, fresh) {
		p.Errorf("the upgraded settings have hooks for %v, and fresh ones for %v", upgraded, fresh)
	}
	i.checkDoctor(p)
}

// checkDoctor relies on doctor, which starts the installed hook on a call that it must block, and starts the server.
func (i installation) checkDoctor(p project) {
	findings := p.query("doctor")
	p.expect(findings, "ok", "true")
	expectSuperset(p, findings.Strings(`checks.#(status=="ok")#.name`), []string{i.host + " hook", i.host + " server"})
	p.expect(p.query("tdd", "status"), "enabled", "true")
}

// checkReleasedCommand is for a person who has the new programs, and has not run init again.
func (i installation) checkReleasedCommand(p project) {
	payload := p.pullRequestPayload(i.host)
	event := gjson.Get(payload, "hook_event_name").Str
	command := gjson.Get(i.read(p, i.hooksFile), "hooks."+event+".0.hooks.0.command").Str
	p.succeed("plan", "use", "plan.md")
	p.expectMention(p.Run(payload, "sh", "-c", command).Stdout, "format.go")
}

func (i installation) checkUninstall(p project) {
	p.succeed("uninstall", "--host", i.host, "--scope", i.scope)
	for _, file := range i.files() {
		left := i.read(p, file)
		if strings.Contains(left, "hookshim") || strings.Contains(left, `serve"`) {
			p.Errorf("uninstall left:\n%s", left)
		}
	}
	if !i.isScript() {
		p.expectMention(i.read(p, i.hooksFile), usersHook)
	}
}

// hookedEvents has an event's name for each hook in the settings, the user's own among them.
func (i installation) hookedEvents(p project) []string {
	if i.isScript() {
		return nil
	}
	var events []string
	for event, groups := range gjson.Get(i.read(p, i.hooksFile), "hooks").ForEach {
		for range groups.Get("#.hooks|@flatten").Array() {
			events = append(events, event.Str)
		}
	}
	slices.Sort(events)
	return events
}

// read returns a settings file, or "" if it has been removed.
func (installation) read(p project, file string) string {
	data, err := os.ReadFile(p.Path(filepath.Join("..", file)))
	if !os.IsNotExist(err) {
		must(p, err)
	}
	return string(data)
}
