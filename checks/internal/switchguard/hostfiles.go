package switchguard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// settingsFiles are where hosts keep hooks, in a project or a home folder.
var settingsFiles = []string{".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".codex/config.toml", ".gemini/settings.json"}

// movedHomes are the variables that put a host's personal folder elsewhere.
var movedHomes = map[string]string{".claude": "CLAUDE_CONFIG_DIR", ".codex": "CODEX_HOME"}

func hostFile(e *event.Event, change edit.Change) string {
	for _, name := range settingsFiles {
		file := change
		if file.Path = placeOf(e, change, name); file.Path == "" {
			continue
		}
		before, after, err := file.Texts()
		was, now := read(name, before), read(name, after)
		switch {
		case err != nil && file.Tool == edit.Shell && (len(was.hooks) > 0 || strings.Contains(strings.ToLower(e.Command), "hooks")):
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

// placeOf returns the settings file of that name which a change writes or takes away, if any.
func placeOf(e *event.Event, change edit.Change, name string) string {
	if strings.HasSuffix(slashed(change.Path), "/"+name) {
		if strings.Contains(change.Path, shell.Unknown) {
			return e.Project().Abs(name)
		}
		return change.Path
	}
	places := []string{e.Project().Abs(name)}
	folder, base, _ := strings.Cut(name, "/")
	if moved := os.Getenv(movedHomes[folder]); moved != "" {
		places = append(places, filepath.Join(moved, base))
	} else if home, err := os.UserHomeDir(); err == nil {
		places = append(places, filepath.Join(home, name))
	}
	for _, place := range places {
		if place == change.Path || removes(change, place) {
			return place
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
		var config hostfile.CodexConfig
		_ = toml.Unmarshal([]byte(text), &config)
		return settings{hooks: config.TrustedHooks(), off: config.HooksOff()}
	}
	if text = hostfile.Uncommented(name, text); !json.Valid([]byte(text)) {
		return s
	}
	file := gjson.Parse(text)
	for eventName, groups := range file.Get("hooks").ForEach {
		for _, group := range groups.Array() {
			for _, hook := range group.Get("hooks").Array() {
				if hostfile.RunsHookshim(hook.Get("command").Str) {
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
