package install

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// pluginScript runs hooks for a host that has no hook commands. It holds settings of the usual shape,
// so the rest of this package and the doctor treat its file as any other host's.
//
//go:embed opencode.js
var pluginScript string

// settingsIn returns the JSON inside the script, and any other text as it is.
func settingsIn(path, text string) string {
	if !strings.HasSuffix(path, ".js") {
		return text
	}
	_, rest, _ := strings.Cut(text, "\nconst settings = ")
	settings, _, found := strings.Cut(rest, "// End of the settings.")
	if !found {
		return text
	}
	return settings
}

// InScript returns the current script around a file's settings. With no settings, there is no script.
func InScript(path, text string) string {
	settings := strings.TrimSpace(settingsIn(path, text))
	if settings == "" {
		return ""
	}
	lines := strings.Split(strings.ReplaceAll(pluginScript, "\r\n", "\n"), "\n")
	timeout := strconv.FormatInt(timelimit.ToolCall.Milliseconds(), 10)
	return strings.NewReplacer("SETTINGS", settings, "TOOL_TIMEOUT", timeout).Replace(strings.Join(lines, newlineOf(text)))
}

// restoreScript follows the edits of a script's settings, which leave only the JSON.
func (c *changeSet) restoreScript(path string) {
	c.edit(path, func(text string) (string, error) { return InScript(path, text), nil })
}
