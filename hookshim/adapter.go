package hookshim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

// adapter reads one host's payloads and writes its replies. The names of its events and tools are in package hosts.
type adapter struct {
	host *hosts.Host
	// borrows lists the hosts whose hooks this one also runs, so that --host may name one of them.
	borrows []*hosts.Host
	// recognises reports whether a payload comes from this host. It is not asked if --host names this host.
	recognises func(payload) bool
	// readerFor returns the reader for the host's tools of a role, or nil if there is nothing to read.
	readerFor func(hosts.Role) toolReader
	// adjust, if set, makes the last changes to every action.
	adjust func(payload, *gate.Action)
	reply  func(hookCall, gate.Verdict) reply
	// translate, if set, turns a reply into the lines of JSON that a host with keys of its own reads.
	translate func(hookCall, reply) []any
}

// toolReader copies a tool's input and response into the call's action.
type toolReader func(*toolCall)

// adapters are tried in this order. Claude Code's accepts any payload, so it is last.
var adapters = []*adapter{
	cursorAdapter, openCodeAdapter, geminiAdapter, codexAdapter, vsCodeAdapter, copilotAdapter, claudeAdapter,
}

// findAdapter returns the adapter of the named host, unless the payload is from one that borrows its hooks.
// With no name, it returns the first that recognises the payload.
func findAdapter(hostName string, p payload) (*adapter, error) {
	isNamed := func(host *hosts.Host) bool { return host.Name == hostName }
	for _, a := range adapters {
		if isNamed(a.host) {
			return a, nil
		}
		mayBeSender := hostName == "" || slices.ContainsFunc(a.borrows, isNamed)
		if mayBeSender && a.recognises(p) {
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

// respond returns the lines of JSON that give a verdict to the host.
func (a *adapter) respond(call hookCall, verdict gate.Verdict) []any {
	r := a.reply(call, verdict)
	if a.translate == nil {
		return r.lines()
	}
	return a.translate(call, r)
}

// readEvent sets the action's Kind, and the fields that go with that kind.
func (a *adapter) readEvent(p payload, action *gate.Action) error {
	switch p.Event {
	case a.host.Events.SessionStart:
		action.Kind = gate.Started
		action.Cleared = p.Source == "clear"
		action.Compacted = p.Source == "compact"
		// A fork goes on with another conversation's context, under a new id.
		if action.Compacted || p.Source == "resume" || p.Source == "fork" {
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
	call := toolCall{payload: p, action: action}
	read(&call)
	if call.err != nil {
		return fmt.Errorf("tool_input of %s: %w", p.Tool, call.err)
	}
	return nil
}

// reader returns the reader for a role. These few serve every host.
func (a *adapter) reader(role hosts.Role) toolReader {
	switch role {
	case hosts.ChangeServerFile:
		return readServerFileChange
	case hosts.CallForge:
		return readForgeCall
	case hosts.ReadFile:
		return readDocument
	}
	return a.readerFor(role)
}
