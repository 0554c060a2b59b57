package hosts

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// Events are a host's names for the moments at which it calls a hook.
type Events struct {
	SessionStart string
	Prompt       string
	BeforeTool   string
	AfterTool    string
	// AfterFailure is empty if the host reports a failed tool with AfterTool.
	AfterFailure string
	Stop         string
	// SessionEnd is empty if gatehouse has no use for the host's event.
	SessionEnd string
}

// Has reports whether an event is one of these.
func (e Events) Has(event string) bool {
	all := []string{e.SessionStart, e.Prompt, e.BeforeTool, e.AfterTool, e.AfterFailure, e.Stop, e.SessionEnd}
	return event != "" && slices.Contains(all, event)
}

// Hook is an event at which hookshim must be called.
type Hook struct {
	Event string
	// Tools are those that it must be called for. An event that is not about tools has none.
	Tools []Tool
	// Condition is the hook's "if" in the settings. It is empty for a hook that hears every call of its tools.
	Condition string
	// Optional is set if the gates work without this hook. See [Tool.IsOptionalAt].
	Optional bool
}

// Hooks lists the hooks that gatehouse needs in a host's settings.
func (h *Host) Hooks() []Hook {
	hooks := []Hook{{Event: h.Events.SessionStart}, {Event: h.Events.Prompt}}
	for _, event := range []string{h.Events.BeforeTool, h.Events.AfterTool, h.Events.AfterFailure} {
		hooks = append(hooks, h.toolHooks(event)...)
	}
	hooks = append(hooks, Hook{Event: h.Events.Stop})
	if h.Events.SessionEnd != "" {
		hooks = append(hooks, Hook{Event: h.Events.SessionEnd, Optional: true})
	}
	return hooks
}

// toolHooks gives each tool that has a condition a hook of its own. The other tools share one.
func (h *Host) toolHooks(event string) []Hook {
	shared := Hook{Event: event}
	var conditional []Hook
	for _, tool := range h.Tools {
		if tool.notInMatcher || h.kindAt(event, tool.Role) == gate.Unrelated {
			continue
		}
		if tool.condition == "" {
			shared.Tools = append(shared.Tools, tool)
			continue
		}
		own := Hook{Event: event, Tools: []Tool{tool}, Condition: tool.condition, Optional: tool.IsOptionalAt(event)}
		conditional = append(conditional, own)
	}
	if len(shared.Tools) == 0 {
		return conditional
	}
	return append([]Hook{shared}, conditional...)
}

// Matcher is the regular expression that selects the hook's tools in a host's settings.
func (h Hook) Matcher() string {
	var names []string
	for _, tool := range h.Tools {
		names = append(names, tool.Name)
	}
	matcher := strings.Join(names, "|")
	if strings.Contains(matcher, ".*") {
		// Hosts look for a pattern anywhere in a name, so Edit alone would also select mcp__wiki__EditPage.
		return "^(" + matcher + ")$"
	}
	return matcher
}

// ToolCall returns the role of a tool, and the kind of action that it is at an event.
// The kind is [gate.Unrelated] if no gate cares about that tool at that event.
func (h *Host) ToolCall(event, toolName string) (Role, gate.Kind) {
	for _, tool := range h.Tools {
		if tool.matches(toolName) {
			return tool.Role, h.kindAt(event, tool.Role)
		}
	}
	return "", gate.Unrelated
}

func (h *Host) kindAt(event string, role Role) gate.Kind {
	switch event {
	case "": // an event that the host does not have
		return gate.Unrelated
	case h.Events.BeforeTool:
		return role.kinds().before
	case h.Events.AfterTool:
		return role.kinds().after
	case h.Events.AfterFailure:
		return role.kinds().afterFailure
	}
	return gate.Unrelated
}
