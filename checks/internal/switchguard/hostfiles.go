package switchguard

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// settingsFiles are where hosts keep hooks, in a project or a home folder.
var settingsFiles = []string{".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".codex/config.toml", ".gemini/settings.json"}

func hostFile(e *event.Event, change edit.Change) string {
	for _, name := range settingsFiles {
		file := change
		if !strings.HasSuffix(slashed(change.Path), "/"+name) {
			if file.Path = e.Project().Abs(name); !removes(change, file.Path) {
				continue
			}
		} else if strings.Contains(file.Path, shell.Unknown) {
			file.Path = e.Project().Abs(name)
		}
		before, after, err := file.Texts()
		was, now := read(name, before), read(name, after)
		switch {
		case err != nil && file.Means == edit.Shell && (len(was.hooks) > 0 || strings.Contains(strings.ToLower(e.Command), "hooks")):
			return "changes " + name + " in a way that cannot be told"
		case err != nil:
		case now.off && !was.off:
			return "switches hooks off in " + name
		case slices.ContainsFunc(was.hooks, func(hook string) bool { return !slices.Contains(now.hooks, hook) }):
			return "changes gatehouse's hooks in " + name
		}
	}
	return ""
}

// settings is the part of a host's file that the gates depend on.
type settings struct {
	hooks []string
	off   bool
}

func read(name, text string) (s settings) {
	if strings.HasSuffix(name, ".toml") {
		var config struct {
			Features struct{ Hooks *bool }
			Hooks    struct {
				State map[string]struct {
					Enabled *bool
					Hash    string `toml:"trusted_hash"`
				}
			}
		}
		_ = toml.Unmarshal([]byte(text), &config)
		for _, key := range slices.Sorted(maps.Keys(config.Hooks.State)) {
			if trust := config.Hooks.State[key]; trust.Enabled == nil || *trust.Enabled {
				s.hooks = append(s.hooks, key+trust.Hash)
			}
		}
		s.off = config.Features.Hooks != nil && !*config.Features.Hooks
		return s
	}
	if !json.Valid([]byte(text)) {
		return s
	}
	file := gjson.Parse(text)
	for eventName, groups := range file.Get("hooks").ForEach {
		for _, group := range groups.Array() {
			for _, hook := range group.Get("hooks").Array() {
				if strings.Contains(hook.Get("command").Str, "hookshim") {
					entry, _ := json.Marshal(hook.Value())
					s.hooks = append(s.hooks, eventName.Str+group.Get("matcher").Raw+string(entry))
				}
			}
		}
	}
	for plugin, enabled := range file.Get("enabledPlugins").ForEach {
		if strings.HasPrefix(plugin.Str, "gatehouse@") && enabled.Bool() {
			s.hooks = append(s.hooks, plugin.Str)
		} else if strings.HasPrefix(plugin.Str, "gatehouse@") {
			s.off = true
		}
	}
	disabled := file.Get("hooksConfig.disabled").Raw
	s.off = s.off || file.Get("disableAllHooks").Bool() || file.Get("hooksConfig.enabled").Type == gjson.False ||
		strings.Contains(disabled, "hookshim") || strings.Contains(disabled, "gatehouse")
	return s
}
