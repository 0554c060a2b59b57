package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
)

// HookSeconds is longer than hookshim's own deadline, so that a slow check is reported and not cut off.
const HookSeconds = 60

// notInstalled goes to the agent too, because Codex shows a person nothing when it runs without a terminal.
const notInstalled = `{"systemMessage":"gatehouse is not on PATH, so nothing is checked. Install it from a checkout of it with: go install ./cmd/...",` +
	`"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"Tell the user once that gatehouse is not on PATH; go install ./cmd/... in a checkout of it installs it."}}`

type hookGroup struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []hook `json:"hooks"`
}

type hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// hookCommand succeeds without the program too, since Gemini CLI blocks on a missing one, and says so once a conversation.
func hookCommand(program string, h *Host, event Event) string {
	if program != "hookshim" {
		program = "'" + strings.ReplaceAll(strings.ReplaceAll(program, `\`, "/"), "'", `'\''`) + "'"
	}
	command := fmt.Sprintf("command -v %s >/dev/null && exec %s --host %s; cat >/dev/null", program, program, h.Name)
	if event.Name == "SessionStart" {
		command += "; echo '" + notInstalled + "'"
	}
	return command
}

// IsOurs recognises gatehouse's hook.
func IsOurs(entry gjson.Result) bool { return hostfile.RunsHookshim(entry.Get("command").Str) }

// HookEntries lists the hooks of all events, whoever they belong to.
func HookEntries(settings gjson.Result) []gjson.Result {
	return settings.Get("hooks.@values|@flatten|#.hooks|@flatten").Array()
}

func addHooks(d *document, h *Host, program string) error {
	for _, event := range h.Events {
		groups := d.get("hooks", event.Name).Array()
		at := slices.IndexFunc(groups, func(group gjson.Result) bool { return slices.ContainsFunc(group.Get("hooks").Array(), IsOurs) })
		var err error
		if at < 0 {
			err = d.add(hookGroup{event.Matcher, []hook{{"command", hookCommand(program, h, event), HookSeconds * h.Second}}}, "hooks", event.Name)
		} else if matcher := groups[at].Get("matcher").Str; groups[at].Get("hooks.#").Int() == 1 && matcher != event.Matcher && matcher != "" && matcher != "*" {
			err = d.set(event.Matcher, "hooks", event.Name, fmt.Sprint(at), "matcher")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func removeHooks(d *document) {
	for event := range d.get("hooks").Map() {
		for g, group := range slices.Backward(d.get("hooks", event).Array()) {
			for i, entry := range slices.Backward(group.Get("hooks").Array()) {
				if !IsOurs(entry) {
					continue
				}
				if at := []string{"hooks", event, fmt.Sprint(g)}; len(d.get(append(at, "hooks")...).Array()) == 1 {
					d.prune(at...)
				} else {
					d.prune(append(at, "hooks", fmt.Sprint(i))...)
				}
			}
		}
	}
}

// Rivals says how to avoid running, beside gatehouse, the hooks that it replaces.
func Rivals(settings gjson.Result, file string) (advice []string) {
	var commands strings.Builder
	for _, entry := range HookEntries(settings) {
		commands.WriteString(entry.Get("command").Str + "\n")
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(commands.String(), name) })
	}
	if has("tdd-guard") || strings.Contains(settings.Get("enabledPlugins").Raw, "tdd-guard") {
		advice = append(advice, file+" also runs tdd-guard, so each edit is judged twice; remove its entries there, and keep .claude/tdd-guard/")
	}
	if has("-dispatcher.cjs", "gate-blocker", "state-write-validator", "state-file-guard", "test-watcher", "blast-radius-validator", "log-skill-usage") {
		advice = append(advice, file+" also runs iSDLC's hooks, so test runs and delegations are counted twice; remove its dispatchers and the hooks that docs/isdlc.md lists as replaced")
	}
	return advice
}
