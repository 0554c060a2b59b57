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
	// A host shows one of these in place of the long command.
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

// addHooks returns the text of a settings file with a hook for each event that the host needs.
func addHooks(path, text string, host *hosts.Host, program string) (string, error) {
	return editJSON(path, text, func(d *document) error {
		for _, hook := range host.Hooks() {
			if err := upgradeCommands(d, host, hook.Event, program); err != nil {
				return err
			}
			entry := hookEntry{
				Type:           "command",
				Command:        hookCommand(program, host, hook.Event),
				WindowsCommand: windowsHookCommand(program, host, hook.Event),
				If:             hook.Condition,
				Timeout:        HookTimeout(host),
			}
			switch host.HookLabelKey {
			case "statusMessage":
				entry.StatusMessage = hookLabel
			case "name":
				entry.Name = hookLabel
			}
			if err := addHook(d, host, hook, entry); err != nil {
				return err
			}
		}
		return nil
	})
}

// upgradeCommands rewrites the commands that an earlier init wrote for an event.
// Each keeps its program, unless the project now has the npm package.
func upgradeCommands(d *document, host *hosts.Host, event, program string) error {
	for i, group := range d.get("hooks", event).Array() {
		for j, entry := range group.Get("hooks").Array() {
			wanted := generatedProgram(entry.Get("command").Str, host, event)
			if wanted == "" {
				continue
			}
			if program == npmHookshim {
				wanted = program
			}
			keys := []string{"hooks", event, strconv.Itoa(i), "hooks", strconv.Itoa(j)}
			if err := setCommands(d, keys, host, event, wanted); err != nil {
				return err
			}
		}
	}
	return nil
}

func setCommands(d *document, entryKeys []string, host *hosts.Host, event, program string) error {
	entry := d.get(entryKeys...)
	command := hookCommand(program, host, event)
	if entry.Get("command").Str == command {
		return nil
	}
	if host.HookLabelKey != "" && !entry.Get(host.HookLabelKey).Exists() {
		if err := d.set(hookLabel, append(entryKeys, host.HookLabelKey)...); err != nil {
			return err
		}
	}
	oldProgram := generatedProgram(entry.Get("command").Str, host, event)
	oldWindows := entry.Get("commandWindows").Str
	hasOwnWindowsCommand := oldWindows != "" && oldWindows != windowsHookCommand(oldProgram, host, event)
	err := d.set(command, append(entryKeys, "command")...)
	if err != nil || !host.HasWindowsCommand || hasOwnWindowsCommand {
		return err
	}
	return d.set(windowsHookCommand(program, host, event), append(entryKeys, "commandWindows")...)
}

// addHook adds a group for an event. If the event runs hookshim already, only an outdated matcher is changed.
func addHook(d *document, host *hosts.Host, hook hosts.Hook, entry hookEntry) error {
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
		if matchesAll || isShared || matcher == hook.Matcher() {
			return nil
		}
		return d.set(hook.Matcher(), "hooks", hook.Event, strconv.Itoa(i), "matcher")
	}
	return d.appendItem(hookGroup{Matcher: hook.Matcher(), Hooks: []hookEntry{entry}}, "hooks", hook.Event)
}

// removeHooks returns the text of a settings file without the hooks that run hookshim.
func removeHooks(path, text string) (string, error) {
	return editJSON(path, text, func(d *document) error {
		for event := range d.get("hooks").Map() {
			// From last to first, so that a removal does not change the indexes still to come.
			for i := range slices.Backward(d.get("hooks", event).Array()) {
				removeHooksOfGroup(d, event, strconv.Itoa(i))
			}
		}
		return nil
	})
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
