package install

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/mcpserver"
)

// readOnlyTools gives a host's names for those of gatehouse's tools that change nothing and run nothing.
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

// allowTools returns the text of a settings file in which the read-only tools need no permission.
func allowTools(path, text string, host *hosts.Host) (string, error) {
	if host.Server.AllowedToolsKey == "" {
		return text, nil
	}
	keys := strings.Split(host.Server.AllowedToolsKey, ".")
	return editJSON(path, text, func(d *document) error {
		for _, name := range readOnlyTools(host) {
			isAllowed := slices.ContainsFunc(d.get(keys...).Array(), func(rule gjson.Result) bool { return rule.Str == name })
			if isAllowed {
				continue
			}
			if err := d.appendItem(name, keys...); err != nil {
				return err
			}
		}
		return nil
	})
}

// disallowTools undoes [allowTools]. Rules for gatehouse's other tools are the person's, and stay.
func disallowTools(path, text string, host *hosts.Host) (string, error) {
	if host.Server.AllowedToolsKey == "" {
		return text, nil
	}
	keys := strings.Split(host.Server.AllowedToolsKey, ".")
	ours := readOnlyTools(host)
	return editJSON(path, text, func(d *document) error {
		if !d.get(keys...).IsArray() {
			return nil
		}
		for i, rule := range slices.Backward(d.get(keys...).Array()) {
			if slices.Contains(ours, rule.Str) {
				d.remove(append(keys, strconv.Itoa(i))...)
			}
		}
		return nil
	})
}
