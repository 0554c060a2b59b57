package doctor

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// managedSettings are an administrator's, on Linux, macOS and Windows.
var managedSettings = []string{
	"/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json", `C:\Program Files\ClaudeCode\managed-settings.json`,
}

// checkSwitches looks for settings that turn hooks off. The narrowest scope that has one decides.
func (e *exam) checkSwitches() {
	for key, off := range map[string]gjson.Type{"disableAllHooks": gjson.True, "hooksConfig.enabled": gjson.False} {
		for _, scope := range []install.Scope{install.Local, install.Project, install.User} {
			value := e.files[scope].Get(key)
			if value.Type == off {
				e.add(report.Broken, "settings", fmt.Sprintf("%s is %s in %s, so no hook runs", key, value.Raw, e.shown(scope)), "remove that key")
			}
			if value.Exists() {
				break
			}
		}
	}
	for _, scope := range install.Scopes {
		if strings.Contains(e.files[scope].Get("hooksConfig.disabled").Raw, "hookshim") {
			e.add(report.Broken, "settings", "hooksConfig.disabled in "+e.shown(scope)+" names gatehouse's hook", "remove it from that list")
		}
		if e.codexConfig(scope).HooksOff() {
			e.add(report.Broken, "settings", "features.hooks is false in "+install.Shown(e.root, e.Server(e.root, scope).File), "remove that key")
		}
	}
	for _, file := range managedSettings {
		if managed, _ := install.ReadJSON(file); e.Name == "claude" && (managed.Get("disableAllHooks").Bool() || managed.Get("allowManagedHooksOnly").Bool()) {
			e.add(report.Broken, "settings", file+" allows no hooks but its own", "ask your administrator to add gatehouse's")
		}
	}
}

// The types of common settings. One value of another type makes Claude Code drop all the hooks of its file.
var (
	settingTypes = map[string]string{
		"model": "string", "outputStyle": "string", "apiKeyHelper": "string", "language": "string", "cleanupPeriodDays": "number",
		"disableAllHooks": "boolean", "includeCoAuthoredBy": "boolean", "enableAllProjectMcpServers": "boolean", "alwaysThinkingEnabled": "boolean",
		"env": "object", "permissions": "object", "hooks": "object", "statusLine": "object", "enabledPlugins": "object", "sandbox": "object",
		"permissions.allow": "list", "permissions.deny": "list", "permissions.ask": "list", "permissions.defaultMode": "string",
		"enabledMcpjsonServers": "list", "disabledMcpjsonServers": "list",
	}
	groupTypes = map[string]string{"matcher": "string", "hooks": "list"}
	hookTypes  = map[string]string{"type": "string", "command": "string", "timeout": "number", "async": "boolean", "args": "list", "if": "string"}
)

func typeOf(value gjson.Result) string {
	if value.IsArray() {
		return "list"
	}
	return map[gjson.Type]string{gjson.Null: "null", gjson.False: "boolean", gjson.True: "boolean", gjson.Number: "number", gjson.String: "string", gjson.JSON: "object"}[value.Type]
}

func (e *exam) checkTypes(scope install.Scope) {
	check := func(place string, object gjson.Result, types map[string]string) {
		for _, key := range slices.Sorted(maps.Keys(types)) {
			if value := object.Get(key); value.Exists() && typeOf(value) != types[key] {
				e.add(report.Broken, "settings", fmt.Sprintf("%s%s in %s is %.40s, so the host drops that file's hooks", place, key, e.shown(scope), value.Raw), "make it a JSON "+types[key])
			}
		}
	}
	if e.Name == "claude" {
		check("", e.files[scope], settingTypes)
	}
	for _, event := range e.Events {
		for _, group := range e.files[scope].Get("hooks." + event.Name).Array() {
			check("hooks."+event.Name+": ", group, groupTypes)
			for _, hook := range group.Get("hooks").Array() {
				check("hooks."+event.Name+": ", hook, hookTypes)
			}
		}
	}
}

func (e *exam) checkHooks(scope install.Scope) {
	const leastSeconds = 5
	again := fmt.Sprintf("run: gatehouse uninstall --host %s --scope %s && gatehouse init --host %[1]s --scope %[2]s", e.Name, scope)
	probed := map[string]bool{}
	for _, event := range e.Events {
		unmatched, found := strings.Split(strings.ReplaceAll(event.Matcher, ".*", ""), "|"), false
		for _, group := range e.files[scope].Get("hooks." + event.Name).Array() {
			at := slices.IndexFunc(group.Get("hooks").Array(), install.IsOurs)
			if at < 0 {
				continue
			}
			hook, where := group.Get("hooks").Array()[at], "the "+event.Name+" hook in "+e.shown(scope)
			unmatched = slices.DeleteFunc(unmatched, func(tool string) bool { return matches(group.Get("matcher").Str, tool) })
			switch timeout := hook.Get("timeout"); {
			case hook.Get("type").Str != "command":
				e.add(report.Broken, "hooks", where+" is not of the type command, so it is not started", `set "type": "command"`)
			case hook.Get("async").Bool():
				e.add(report.Broken, "hooks", where+" is async, so it cannot block", "remove async")
			case hook.Get("if").Exists():
				e.add(report.Broken, "hooks", where+" has an if, so it misses calls", "remove the if")
			case timeout.Type == gjson.Number && timeout.Float() < float64(leastSeconds*e.Second):
				e.add(report.Broken, "hooks", fmt.Sprintf("%s has a timeout of %g seconds, after which a call goes through unchecked", where, timeout.Float()/float64(e.Second)),
					fmt.Sprint("set timeout to ", install.HookSeconds*e.Second))
			}
			// Each event's command may have been changed apart. What follows an exec is not reached while hookshim is there.
			if command, _, _ := strings.Cut(hook.Get("command").Str, "; cat >"); !probed[command+hook.Get("args").Raw] {
				probed[command+hook.Get("args").Raw] = true
				e.probeHook(e.shown(scope), hook)
			}
			found = true
		}
		if !found {
			e.add(report.Broken, "hooks", e.shown(scope)+" has no gatehouse hook for "+event.Name, again)
		} else if len(unmatched) > 0 {
			e.add(report.Broken, "hooks", fmt.Sprintf("the %s matcher in %s misses %s", event.Name, e.shown(scope), strings.Join(unmatched, ", ")), again)
		}
	}
}

func matches(matcher, tool string) bool {
	// In Codex these two stand for apply_patch.
	if tool == "apply_patch" && (matches(matcher, "Edit") || matches(matcher, "Write")) {
		return true
	}
	pattern, err := regexp.Compile("^(?:" + matcher + ")$")
	return matcher == "" || matcher == "*" || tool == "" || err == nil && pattern.MatchString(tool)
}
