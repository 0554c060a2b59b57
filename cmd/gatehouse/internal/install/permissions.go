package install

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/mcpserver"
)

// readOnlyTools gives a host's names for those of gatehouse's tools that change nothing and run nothing, sorted.
func readOnlyTools(host *hosts.Host) []string {
	var names []string
	for name, tool := range mcpserver.New("", "").ListTools() {
		if *tool.Tool.Annotations.ReadOnlyHint {
			names = append(names, host.Server.ToolPrefix+name)
		}
	}
	slices.Sort(names)
	return names
}

// allowTools lets the agent call the read-only tools without asking. It comes before the edit of the hooks.
// It appends the whole list, even a tool that the person has allowed, so that [disallowTools] can tell whose rule is whose.
func allowTools(d *document, host *hosts.Host) {
	if !getsAllowedTools(host) {
		disallowTools(d, host)
		return
	}
	keys := strings.Split(host.Server.AllowedToolsKey, ".")
	tools := readOnlyTools(host)
	isMissing := func(name string) bool { return !strings.Contains(d.get(keys...).Raw, strconv.Quote(name)) }
	if HasOurHooks(d.get()) && !slices.ContainsFunc(tools, isMissing) {
		return
	}
	disallowTools(d, host)
	for _, name := range tools {
		d.appendItem(name, keys...)
	}
}

// disallowTools removes the rules that init added: the longest sorted list of the read-only tools. Others are the person's.
func disallowTools(d *document, host *hosts.Host) {
	keys := strings.Split(host.Server.AllowedToolsKey, ".")
	if !d.get(keys...).IsArray() || !hasAllowedTools(d.get(), host) {
		return
	}
	tools := readOnlyTools(host)
	rules := d.get(keys...).Array()
	var longest, current []int
	for i, rule := range rules {
		if !slices.Contains(tools, rule.Str) {
			continue
		}
		if len(current) > 0 && rule.Str <= rules[current[len(current)-1]].Str {
			current = nil
		}
		current = append(current, i)
		if len(current) > len(longest) {
			longest = current
		}
	}
	for _, i := range slices.Backward(longest) {
		d.remove(append(keys, strconv.Itoa(i))...)
	}
}

// hasAllowedTools reports whether init has allowed tools in a file. Where the list would replace the person's own,
// it did so only while it wrote long commands.
func hasAllowedTools(settings gjson.Result, host *hosts.Host) bool {
	if host.Server.ReplacesAllowedTools {
		return HasLongCommands(settings)
	}
	return HasOurHooks(settings)
}
