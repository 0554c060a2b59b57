package install

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// notInstalledReply goes to the agent too, because Codex shows a person nothing when it runs without a terminal.
const notInstalledReply = `{"systemMessage":"gatehouse is not on PATH, so nothing is checked. ` +
	`Install it from a checkout of it with: go install ./cmd/...",` +
	`"hookSpecificOutput":{"hookEventName":"SessionStart",` +
	`"additionalContext":"Tell the user once that gatehouse is not on PATH; ` +
	`go install ./cmd/... in a checkout of it installs it."}}`

// hookGroup is one item of an event's list. Settings have the shape {"hooks": {"EVENT": [GROUP, ...]}}.
type hookGroup struct {
	Matcher string      `json:"matcher,omitempty"`
	Hooks   []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	If      string `json:"if,omitempty"`
	Timeout int    `json:"timeout"`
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

// hookCommand returns a shell command that succeeds even if the program is missing, because Gemini CLI
// would block on the failure. It reports the missing program once, at the start of a conversation.
func hookCommand(program string, host *hosts.Host, event string) string {
	if program != "hookshim" {
		program = shellQuote(strings.ReplaceAll(program, `\`, "/"))
	}
	command := fmt.Sprintf("command -v %s >/dev/null && exec %s --host %s; cat >/dev/null", program, program, host.Name)
	if event == host.Events.SessionStart {
		command += "; echo " + shellQuote(notInstalledReply)
	}
	return command
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// addHooks returns the text of a settings file with a hook for each event that the host needs.
func addHooks(path, text string, host *hosts.Host, program string) (string, error) {
	return editJSON(path, text, func(d *document) error {
		for _, hook := range host.Hooks() {
			entry := hookEntry{
				Type:    "command",
				Command: hookCommand(program, host, hook.Event),
				If:      hook.Condition,
				Timeout: HookTimeout(host),
			}
			if err := addHook(d, host, hook, entry); err != nil {
				return err
			}
		}
		return nil
	})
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
