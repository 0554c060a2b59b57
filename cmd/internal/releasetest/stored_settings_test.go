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
	// The files are named from the parent of the project and the home folder.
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
	settings := `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "` + usersHook + `"}]}]}}` + "\n"
	p.Write(filepath.Join("..", i.hooksFile), settings)
	p.succeed("init", "--host", i.host, "--scope", i.scope, "--tdd")
}

func (i installation) check(p project) {
	findings := p.query("doctor")
	p.expect(findings, "ok", "true")
	expectSuperset(p, findings.Strings(`checks.#(status=="ok")#.name`), []string{i.host + " hook", i.host + " server"})
	p.expect(p.query("tdd", "status"), "enabled", "true")

	// Uninstall must know the release's entries as they are, so init is tried on them afterwards.
	released := map[string]string{}
	for _, file := range []string{i.hooksFile, i.serverFile} {
		released[file] = i.read(p, file)
	}
	i.checkUninstall(p)
	for file, text := range released {
		p.Write(filepath.Join("..", file), text)
	}
	i.checkInit(p)
}

func (i installation) checkUninstall(p project) {
	p.succeed("uninstall", "--host", i.host, "--scope", i.scope)
	left := i.read(p, i.hooksFile) + i.read(p, i.serverFile)
	if strings.Contains(left, "hookshim") || strings.Contains(left, "serve\"") {
		p.Errorf("uninstall left:\n%s", left)
	}
	p.expectMention(left, usersHook)
}

func (i installation) checkInit(p project) {
	eventsBefore := i.hookedEvents(p)
	p.succeed("init", "--host", i.host, "--scope", i.scope)
	eventsAfter := i.hookedEvents(p)
	expectSuperset(p, eventsAfter, eventsBefore)
	if len(slices.Compact(slices.Clone(eventsAfter))) != len(eventsAfter) {
		p.Errorf("init added a hook twice: %v", eventsAfter)
	}
	p.expectMention(i.read(p, i.hooksFile), usersHook)
	p.expect(p.query("doctor"), "ok", "true")
	p.expect(p.query("tdd", "status"), "enabled", "true")
}

// hookedEvents has an event's name, with the hook's condition if it has one, for each hook of gatehouse.
func (i installation) hookedEvents(p project) []string {
	var events []string
	for event, groups := range gjson.Get(i.read(p, i.hooksFile), "hooks").ForEach {
		for _, hook := range groups.Get("#.hooks|@flatten").Array() {
			if strings.Contains(hook.Get("command").Str, "hookshim") {
				events = append(events, event.Str+hook.Get("if").Str)
			}
		}
	}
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
