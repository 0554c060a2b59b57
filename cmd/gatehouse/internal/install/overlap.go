package install

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// isdlcHookNames are parts of the commands of those iSDLC hooks that gatehouse replaces.
var isdlcHookNames = []string{
	"-dispatcher.cjs", "gate-blocker", "state-write-validator", "state-file-guard",
	"test-watcher", "blast-radius-validator", "log-skill-usage",
}

// OverlapWarnings has a warning for each program in a settings file that does the same work as gatehouse.
func OverlapWarnings(settings gjson.Result, fileName string) []string {
	var commands strings.Builder
	for _, entry := range hookEntries(settings) {
		commands.WriteString(entry.Get("command").Str + "\n")
	}
	runs := func(name string) bool { return strings.Contains(commands.String(), name) }

	var warnings []string
	if runs("tdd-guard") || strings.Contains(settings.Get("enabledPlugins").Raw, "tdd-guard") {
		warnings = append(warnings, fileName+" also runs tdd-guard, so each edit is judged twice; "+
			"remove its entries there, and keep .claude/tdd-guard/")
	}
	if slices.ContainsFunc(isdlcHookNames, runs) {
		warnings = append(warnings, fileName+" also runs iSDLC's hooks, so test runs and delegations are counted twice; "+
			"remove its dispatchers and the hooks that docs/isdlc.md lists as replaced")
	}
	return warnings
}

// hostOverlapWarnings looks in every scope, because a host runs the hooks of them all.
func hostOverlapWarnings(host *hosts.Host, root string) []string {
	var warnings []string
	for _, scope := range Scopes {
		file := host.HooksFile(root, scope)
		settings, _ := ReadJSON(file) // a file that cannot be read runs no hooks
		warnings = append(warnings, OverlapWarnings(settings, DisplayPath(root, file))...)
	}
	return warnings
}
