// Package hostfile knows the formats of hosts' settings files, so that the installer,
// the doctor and the switch guard all read them in the same way.
package hostfile

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// Hooks is what one settings file says about gatehouse's hooks.
type Hooks struct {
	// Entries has a string for each entry that makes a hook run. The string changes whenever the entry does.
	Entries []string
	// Plugin is true if the file enables gatehouse's plugin.
	Plugin bool
	// Off is true if the file switches the hooks or the plugin off.
	Off bool
}

// ReadHooks reads the text of any host's settings file. The path decides its format. Invalid JSON has no hooks.
func ReadHooks(path, text string) Hooks {
	if strings.HasSuffix(path, ".toml") {
		return readCodexHooks(text)
	}
	if strings.HasSuffix(path, ".js") {
		return readScript(text)
	}
	text = Uncommented(path, text)
	if !json.Valid([]byte(text)) {
		return Hooks{}
	}
	settings := gjson.Parse(text)
	hooks := Hooks{Entries: hookshimEntries(settings), Off: switchesHooksOff(settings)}
	for plugin, enabled := range settings.Get("enabledPlugins").ForEach {
		if !strings.HasPrefix(plugin.Str, "gatehouse@") {
			continue
		}
		if enabled.Bool() {
			hooks.Plugin = true
			hooks.Entries = append(hooks.Entries, plugin.Str)
		} else {
			hooks.Off = true
		}
	}
	return hooks
}

// readScript takes a script that starts hookshim as one entry, because any change to it may stop a hook.
func readScript(text string) Hooks {
	if !strings.Contains(text, "hookshim") {
		return Hooks{}
	}
	return Hooks{Entries: []string{text}}
}

// hookshimEntries gives each hook that runs hookshim as its event, its matcher and its JSON.
func hookshimEntries(settings gjson.Result) []string {
	var entries []string
	for event, groups := range settings.Get("hooks").ForEach {
		for _, group := range groups.Array() {
			for _, hook := range group.Get("hooks").Array() {
				if !RunsHookshim(hook.Get("command").Str) {
					continue
				}
				// Encoding it again removes differences of spacing and key order.
				normalised, _ := json.Marshal(hook.Value())
				entries = append(entries, event.Str+group.Get("matcher").Raw+string(normalised))
			}
		}
	}
	return entries
}

// switchesHooksOff looks for every host's way of stopping hooks.
func switchesHooksOff(settings gjson.Result) bool {
	for _, host := range hosts.All {
		if host.HooksOff.Key != "" && hasSetting(settings, host.HooksOff) {
			return true
		}
		if host.DisabledHooksKey == "" {
			continue
		}
		disabled := settings.Get(host.DisabledHooksKey).Raw
		if strings.Contains(disabled, "hookshim") || strings.Contains(disabled, "gatehouse") {
			return true
		}
	}
	return false
}

func hasSetting(settings gjson.Result, setting hosts.Setting) bool {
	value := settings.Get(setting.Key)
	if setting.Value {
		return value.Bool()
	}
	// Bool is also false for a key that is missing.
	return value.Type == gjson.False
}
