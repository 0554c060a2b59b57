package hostfile

import "testing"

func TestReadHooks(t *testing.T) {
	const hooks = `"hooks": {"Stop": [{"hooks": [{"command": "hookshim"}, {"command": "echo hookshim"}]}]}`
	for _, test := range []struct {
		path, text  string
		entries     int
		plugin, off bool
	}{
		{path: ".claude/settings.json", text: "{" + hooks + "}", entries: 1},
		{path: ".claude/settings.json", text: "{/* comment */" + hooks + "}"},
		{path: ".gemini/settings.json", text: "{/* comment */" + hooks + "}", entries: 1},
		{path: ".claude/settings.json", text: `{"disableAllHooks": true}`, off: true},
		{path: ".claude/settings.json", text: `{"disableAllHooks": false, "": false}`},
		{path: ".claude/settings.json", text: `{"enabledPlugins": {"gatehouse@a": true}}`, entries: 1, plugin: true},
		{path: ".claude/settings.json", text: `{"enabledPlugins": {"gatehouse@a": false}}`, off: true},
		{path: ".claude/settings.json", text: `{"enabledPlugins": {"gatehouse-extras@a": false}}`},
		{path: ".gemini/settings.json", text: `{"hooksConfig": {"enabled": false}}`, off: true},
		{path: ".gemini/settings.json", text: `{"hooksConfig": {"disabled": ["hookshim"]}}`, off: true},
		{path: ".codex/config.toml", text: "[features]\nhooks = false", off: true},
		{path: ".codex/config.toml", text: "[hooks.state.a]\ntrusted_hash = 'x'", entries: 1},
		{path: ".codex/config.toml", text: "[hooks.state.a]\ntrusted_hash = 'x'\nenabled = false"},
	} {
		got := ReadHooks(test.path, test.text)
		if len(got.Entries) != test.entries || got.Plugin != test.plugin || got.Off != test.off {
			t.Errorf("got %+v for %+v", got, test)
		}
	}
}
