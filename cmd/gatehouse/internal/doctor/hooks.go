package doctor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// shortestTimeout is the least timeout that a hook can have without being reported.
const shortestTimeout = 5 * time.Second

// installedHook is gatehouse's entry for an event, with the matcher of its group.
type installedHook struct {
	entry   gjson.Result
	matcher string
	// isShared is set if the group has other hooks too. init then leaves its matcher alone.
	isShared bool
}

// checkHooks checks that a scope has a working hook for every event and tool that gatehouse needs.
func (c *checker) checkHooks(scope hosts.Scope) {
	fileName := c.hooksFileName(scope)
	flags := fmt.Sprintf("--host %s --scope %s", c.host.Name, scope)
	reinstall := "run: " + advice.Command("uninstall "+flags) + " && " + advice.Command("init "+flags)
	upgrade := "run: " + advice.Command("init "+flags)
	var missedOptional []string
	probed := map[string]bool{}
	for _, needed := range c.host.Hooks() {
		installed := c.hooksFor(scope, needed)
		if len(installed) == 0 && needed.Optional {
			missedOptional = append(missedOptional, cmp.Or(needed.Matcher(), needed.Event))
			continue
		}
		if len(installed) == 0 {
			c.fail("hooks", fileName+" has no gatehouse hook for "+needed.Event, reinstall)
			continue
		}
		for _, hook := range installed {
			// A hook with no condition is checked as the event's main hook.
			if install.ConditionOf(c.host, hook.entry) != needed.Condition {
				continue
			}
			c.checkHookEntry(hook.entry, needed, "the "+needed.Event+" hook in "+fileName)
			// The events' commands are usually the same, but a person may have changed one.
			command := effectiveCommand(hook.entry)
			if !probed[command] {
				probed[command] = true
				c.probeHook(fileName, hook.entry)
			}
		}
		missed, optional := missedTools(needed, installed)
		missedOptional = append(missedOptional, optional...)
		isShared := slices.ContainsFunc(installed, func(hook installedHook) bool { return hook.isShared })
		if len(optional) > 0 && isShared {
			upgrade = reinstall
		}
		if len(missed) > 0 {
			detail := fmt.Sprintf("the %s matcher in %s misses %s", needed.Event, fileName, strings.Join(missed, ", "))
			c.fail("hooks", detail, reinstall)
		}
	}
	if install.HasLongCommands(c.settings[scope]) {
		c.note("hooks", fileName+" has the long commands of an earlier version", "run: "+advice.Command("init "+flags))
	}
	if len(missedOptional) > 0 {
		slices.Sort(missedOptional)
		names := strings.Join(slices.Compact(missedOptional), ", ")
		detail := fileName + " is out of date: it misses " + names + ", so the gates do not see those calls"
		c.note("hooks", detail, upgrade)
	}
}

// hooksFor returns the installed hooks that may serve a needed one: those with its condition, or with none.
func (c *checker) hooksFor(scope hosts.Scope, needed hosts.Hook) []installedHook {
	return slices.DeleteFunc(installedHooks(c.settings[scope], needed.Event), func(hook installedHook) bool {
		condition := install.ConditionOf(c.host, hook.entry)
		return condition != "" && condition != needed.Condition
	})
}

// installedHooks returns gatehouse's first entry in each group of an event.
func installedHooks(settings gjson.Result, event string) []installedHook {
	var hooks []installedHook
	for _, group := range settings.Get("hooks." + gjson.Escape(event)).Array() {
		entries := group.Get("hooks").Array()
		ours := slices.IndexFunc(entries, install.IsOurHook)
		if ours >= 0 {
			hook := installedHook{entry: entries[ours], matcher: group.Get("matcher").Str, isShared: len(entries) > 1}
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

// checkHookEntry looks for options that keep a hook from blocking. name is what messages call the hook.
func (c *checker) checkHookEntry(entry gjson.Result, needed hosts.Hook, name string) {
	timeout := entry.Get("timeout")
	unitsPerSecond := float64(time.Second / c.host.TimeoutUnit)
	timeoutSeconds := timeout.Float() / unitsPerSecond
	switch {
	case entry.Get("type").Str != "command":
		c.fail("hooks", name+" is not of the type command, so it is not started", `set "type": "command"`)
	case entry.Get("async").Bool():
		c.fail("hooks", name+" is async, so it cannot block", "remove async")
	case entry.Get("if").Str != needed.Condition:
		c.fail("hooks", name+" has an if, so it misses calls", "remove the if")
	case timeout.Type == gjson.Number && timeoutSeconds < shortestTimeout.Seconds():
		detail := fmt.Sprintf("%s has a timeout of %g seconds, after which a call goes through unchecked",
			name, timeoutSeconds)
		c.fail("hooks", detail, fmt.Sprintf("set timeout to %d", install.HookTimeout(c.host)))
	}
}

// effectiveCommand is a hook's command and arguments, without the parts that matter only when a program is missing.
func effectiveCommand(entry gjson.Result) string {
	command, _, _ := strings.Cut(entry.Get("command").Str, "; cat >")
	command = strings.NewReplacer(" start", "", "; exit 0", "").Replace(command)
	return command + entry.Get("args").Raw
}

// missedTools names the tools that no hook's matcher selects: those that the gates need, and the optional ones.
func missedTools(needed hosts.Hook, hooks []installedHook) (missed, optional []string) {
	for _, tool := range needed.Tools {
		// Where a name is a pattern, its shortest match is tried.
		name := strings.ReplaceAll(tool.Name, ".*", "")
		names := append([]string{name}, tool.Aliases...)
		selected := slices.ContainsFunc(hooks, func(hook installedHook) bool { return matchesAny(hook.matcher, names) })
		if selected {
			continue
		}
		if tool.IsOptionalAt(needed.Event) {
			optional = append(optional, optionalToolName(tool))
		} else {
			missed = append(missed, name)
		}
	}
	return missed, optional
}

// optionalToolName names the many tools of other MCP servers by what they do.
func optionalToolName(tool hosts.Tool) string {
	switch tool.Role {
	case hosts.ChangeServerFile:
		return "file writes through MCP"
	case hosts.CallForge:
		return "pull requests through MCP"
	}
	return tool.Name
}

func matchesAny(matcher string, toolNames []string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	pattern, err := regexp.Compile("^(?:" + matcher + ")$")
	return err == nil && slices.ContainsFunc(toolNames, pattern.MatchString)
}
