package install

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

const hookLabel = "gatehouse"

// hookGroup is one item of an event's list. Settings have the shape {"hooks": {"EVENT": [GROUP, ...]}}.
type hookGroup struct {
	Matcher string      `json:"matcher,omitempty"`
	Hooks   []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	// WindowsCommand is Codex's replacement for Command on Windows.
	WindowsCommand string `json:"commandWindows,omitempty"`
	If             string `json:"if,omitempty"`
	Timeout        int    `json:"timeout"`
	// A host shows one of these in place of the command.
	StatusMessage string `json:"statusMessage,omitempty"`
	Name          string `json:"name,omitempty"`
}

// HookTimeout is the timeout that init gives a hook, in the host's own unit.
func HookTimeout(host *hosts.Host) int { return int(timelimit.Host / host.TimeoutUnit) }

// IsOurHook reports whether an entry in a group's "hooks" runs hookshim.
func IsOurHook(entry gjson.Result) bool { return hostfile.RunsHookshim(entry.Get("command").Str) }

// ConditionOf returns an entry's "if" when it is one that init writes, and "" otherwise.
func ConditionOf(host *hosts.Host, entry gjson.Result) string {
	condition := entry.Get("if").Str
	if slices.ContainsFunc(host.Hooks(), func(hook hosts.Hook) bool { return hook.Condition == condition }) {
		return condition
	}
	return ""
}

// HasOurHooks reports whether a settings file runs hookshim at any event.
func HasOurHooks(settings gjson.Result) bool {
	return slices.ContainsFunc(hookEntries(settings), IsOurHook)
}

// hookEntries lists the hooks of all events, whoever they belong to.
func hookEntries(settings gjson.Result) []gjson.Result {
	return settings.Get("hooks.@values|@flatten|#.hooks|@flatten").Array()
}

// HasLongCommands reports whether a settings file has hooks from before there were launchers.
func HasLongCommands(settings gjson.Result) bool {
	return slices.ContainsFunc(hookEntries(settings), func(entry gjson.Result) bool {
		return longCommand.MatchString(entry.Get("command").Str)
	})
}

// addHooks gives a settings file a hook for each event that the host needs.
func addHooks(d *document, host *hosts.Host, l launcher) {
	for _, hook := range host.Hooks() {
		upgradeCommands(d, host, hook.Event, l)
		entry := hookEntry{
			Type:           "command",
			Command:        l.command(host, hook.Event),
			WindowsCommand: l.windowsCommand(host, hook.Event),
			If:             hook.Condition,
			Timeout:        HookTimeout(host),
		}
		switch host.HookLabelKey {
		case "statusMessage":
			entry.StatusMessage = hookLabel
		case "name":
			entry.Name = hookLabel
		}
		addHook(d, host, hook, entry)
	}
}

// upgradeCommands rewrites an event's long commands, and those of a project that has since gained the npm package.
func upgradeCommands(d *document, host *hosts.Host, event string, l launcher) {
	withoutNPM := launcher{folder: personalFolder}.command(host, event)
	for i, group := range d.get("hooks", event).Array() {
		for j, entry := range group.Get("hooks").Array() {
			command := entry.Get("command").Str
			gainsNPM := l.folder == personalNPMFolder && command == withoutNPM
			if !gainsNPM && !longCommand.MatchString(command) {
				continue
			}
			set := func(key, value string) { d.set(value, "hooks", event, strconv.Itoa(i), "hooks", strconv.Itoa(j), key) }
			set("command", l.command(host, event))
			if host.HookLabelKey != "" && !entry.Get(host.HookLabelKey).Exists() {
				set(host.HookLabelKey, hookLabel)
			}
			if host.HasWindowsCommand && !isPersonsWindowsCommand(entry.Get("commandWindows").Str) {
				set("commandWindows", l.windowsCommand(host, event))
			}
		}
	}
}

// addHook adds a group for an event. If the event runs hookshim already, only an outdated matcher is changed.
func addHook(d *document, host *hosts.Host, hook hosts.Hook, entry hookEntry) {
	for i, group := range d.get("hooks", hook.Event).Array() {
		entries := group.Get("hooks").Array()
		ours := slices.IndexFunc(entries, IsOurHook)
		if ours < 0 {
			continue
		}
		matcher := group.Get("matcher").Str
		matchesAll := matcher == "" || matcher == "*"
		if !matchesAll && ConditionOf(host, entries[ours]) != hook.Condition {
			continue
		}
		// The matcher of a shared group also applies to other people's hooks.
		isShared := group.Get("hooks.#").Int() != 1
		if !matchesAll && !isShared && matcher != hook.Matcher() {
			d.set(hook.Matcher(), "hooks", hook.Event, strconv.Itoa(i), "matcher")
		}
		return
	}
	d.appendItem(hookGroup{Matcher: hook.Matcher(), Hooks: []hookEntry{entry}}, "hooks", hook.Event)
}

// removeHooks removes the hooks that run hookshim.
func removeHooks(d *document) {
	for event := range d.get("hooks").Map() {
		// From last to first, so that a removal does not change the indexes still to come.
		for i := range slices.Backward(d.get("hooks", event).Array()) {
			removeHooksOfGroup(d, event, strconv.Itoa(i))
		}
	}
}

// removeHooksOfGroup also removes the group, if it has no other hooks.
func removeHooksOfGroup(d *document, event, groupIndex string) {
	entries := d.get("hooks", event, groupIndex, "hooks").Array()
	remaining := len(entries)
	for i, entry := range slices.Backward(entries) {
		if !IsOurHook(entry) {
			continue
		}
		remaining--
		if remaining == 0 {
			d.remove("hooks", event, groupIndex)
		} else {
			d.remove("hooks", event, groupIndex, "hooks", strconv.Itoa(i))
		}
	}
}
