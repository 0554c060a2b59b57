package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// checkHooksAllowed looks for settings that switch hooks off. Like the switch guard, it tries every host's keys.
func (c *checker) checkHooksAllowed() {
	for _, host := range hosts.All {
		if host.HooksOff.Key != "" {
			c.checkOffSetting(host.HooksOff)
		}
		if host.DisabledHooksKey != "" {
			c.checkDisabledHooks(host.DisabledHooksKey)
		}
	}
	if c.extra.hooksAllowed != nil {
		c.extra.hooksAllowed(c)
	}
}

// checkOffSetting looks only at the first scope that has the key, because it overrides the others.
func (c *checker) checkOffSetting(off hosts.Setting) {
	for _, scope := range scopesByPriority {
		value := c.settings[scope].Get(off.Key)
		if !value.Exists() {
			continue
		}
		if value.IsBool() && value.Bool() == off.Value {
			detail := fmt.Sprintf("%s is %s in %s, so no hook runs", off.Key, value.Raw, c.hooksFileName(scope))
			c.fail("settings", detail, "remove that key")
		}
		return
	}
}

func (c *checker) checkDisabledHooks(key string) {
	for _, scope := range install.Scopes {
		if strings.Contains(c.settings[scope].Get(key).Raw, "hookshim") {
			c.fail("settings", key+" in "+c.hooksFileName(scope)+" names gatehouse's hook", "remove it from that list")
		}
	}
}

// jsonType is the name of a JSON type in messages.
type jsonType string

const (
	jsonNull    jsonType = "null"
	jsonBoolean jsonType = "boolean"
	jsonNumber  jsonType = "number"
	jsonString  jsonType = "string"
	jsonList    jsonType = "list"
	jsonObject  jsonType = "object"
)

func typeOf(value gjson.Result) jsonType {
	switch {
	case value.IsBool():
		return jsonBoolean
	case value.Type == gjson.Number:
		return jsonNumber
	case value.Type == gjson.String:
		return jsonString
	case value.IsArray():
		return jsonList
	case value.IsObject():
		return jsonObject
	}
	return jsonNull
}

// The types of the keys in a group of hooks, and in one hook.
var (
	groupTypes = map[string]jsonType{"matcher": jsonString, "hooks": jsonList}
	hookTypes  = map[string]jsonType{
		"type":    jsonString,
		"command": jsonString,
		"timeout": jsonNumber,
		"async":   jsonBoolean,
		"args":    jsonList,
		"if":      jsonString,
	}
)

// checkTypes looks for values of the wrong type. One is enough to make a host drop all the hooks of a file.
func (c *checker) checkTypes(scope hosts.Scope) {
	settings := c.settings[scope]
	c.checkObjectTypes(scope, "", settings, c.extra.settingTypes)
	for _, hook := range c.host.Hooks() {
		prefix := "hooks." + hook.Event + ": "
		for _, group := range settings.Get("hooks." + gjson.Escape(hook.Event)).Array() {
			c.checkObjectTypes(scope, prefix, group, groupTypes)
			for _, entry := range group.Get("hooks").Array() {
				c.checkObjectTypes(scope, prefix, entry, hookTypes)
			}
		}
	}
}

// checkObjectTypes begins each message with prefix, which says where the object is in its file.
func (c *checker) checkObjectTypes(scope hosts.Scope, prefix string, object gjson.Result, types map[string]jsonType) {
	for _, key := range slices.Sorted(maps.Keys(types)) {
		value := object.Get(key)
		if !value.Exists() || typeOf(value) == types[key] {
			continue
		}
		detail := fmt.Sprintf("%s%s in %s is %.40s, so the host drops that file's hooks",
			prefix, key, c.hooksFileName(scope), value.Raw)
		c.fail("settings", detail, "make it a JSON "+string(types[key]))
	}
}
