package hookshim

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

// adapter reads one host's payloads and writes its replies. The names of its events and tools are in package hosts.
type adapter struct {
	host *hosts.Host
	// recognises reports whether a payload comes from this host. It is asked only when --host is not given.
	recognises func(payload) bool
	// readerFor returns the reader for the host's tools of a role, or nil if there is nothing to read.
	readerFor func(hosts.Role) toolReader
	// adjust, if set, makes the last changes to every action.
	adjust func(payload, *gate.Action)
	reply  func(hookCall, gate.Verdict) reply
}

// toolReader copies a tool's input and response into an action whose Kind and Dir are already set.
type toolReader func(payload, *gate.Action) error

// adapters are tried in this order. Claude Code's accepts any payload, so it is last.
var adapters = []*adapter{geminiAdapter, codexAdapter, claudeAdapter}

// findAdapter returns the adapter of the named host or, with no name, the first that recognises the payload.
func findAdapter(hostName string, p payload) (*adapter, error) {
	for _, a := range adapters {
		if a.host.Name == hostName {
			return a, nil
		}
		if hostName == "" && a.recognises(p) {
			return a, nil
		}
	}
	return nil, fmt.Errorf("--host %s is not one of %s", hostName, hostNames())
}

func hostNames() string {
	var names []string
	for _, host := range hosts.All {
		names = append(names, host.Name)
	}
	return strings.Join(names, ", ")
}

// readEvent sets the action's Kind, and the fields that go with that kind.
func (a *adapter) readEvent(p payload, action *gate.Action) error {
	switch p.Event {
	case a.host.Events.SessionStart:
		action.Kind = gate.Started
		action.Cleared = p.Source == "clear"
		action.Compacted = p.Source == "compact"
		if action.Compacted || p.Source == "resume" {
			action.Kind = gate.Resumed
		}
	case a.host.Events.Prompt:
		action.Kind = gate.Prompted
		action.Text = p.Prompt
		if isRelayed(p) {
			action.Kind = gate.Relayed
		}
	case a.host.Events.Stop:
		action.Kind = gate.Stop
		action.Repeated = p.StopHookActive
	case a.host.Events.SessionEnd:
		action.Kind = gate.Ended
		action.Cleared = p.Reason == "clear"
	default:
		return a.readToolCall(p, action)
	}
	return nil
}

func (a *adapter) readToolCall(p payload, action *gate.Action) error {
	role, kind := a.host.ToolCall(p.Event, p.Tool)
	action.Kind = kind
	action.InPowerShell = a.host.RunsPowerShell(p.Tool)
	read := a.reader(role)
	if kind == gate.Unrelated || read == nil {
		return nil
	}
	if err := read(p, action); err != nil {
		return fmt.Errorf("tool_input of %s: %w", p.Tool, err)
	}
	return nil
}

// reader returns the reader for a role. An MCP server's tools have the same input in every host.
func (a *adapter) reader(role hosts.Role) toolReader {
	switch role {
	case hosts.ChangeServerFile:
		return readServerFileChange
	case hosts.CallForge:
		return readForgeCall
	}
	return a.readerFor(role)
}
