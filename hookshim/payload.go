package hookshim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// payload is what a host sends to a hook. The hosts agree on most of it.
type payload struct {
	Event          string `json:"hook_event_name"`
	Session        string `json:"session_id"`
	Transcript     string `json:"transcript_path"`
	Dir            string `json:"cwd"`
	Source         string `json:"source"`
	Prompt         string `json:"prompt"`
	StopHookActive bool   `json:"stop_hook_active"`
	Tool           string `json:"tool_name"`
	ToolUse        string `json:"tool_use_id"`
	// These differ from tool to tool, and are decoded only for those we know.
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`

	// Only Claude Code sends these. The last two take the place of Response when a tool has failed.
	BackgroundTasks list[backgroundTask] `json:"background_tasks"`
	Error           string               `json:"error"`
	IsInterrupt     bool                 `json:"is_interrupt"`
	// Only Codex sends Turn, and only Gemini CLI Timestamp.
	Turn      json.RawMessage `json:"turn_id"`
	Timestamp json.RawMessage `json:"timestamp"`
}

// host translates both ways for one agent program.
type host struct {
	name       string
	recognises func(payload) bool
	// prompt and stop are its names for those events, and toolEvents for the times before a tool, after it, and after it failed.
	prompt, stop string
	toolEvents   []string
	tools        []tool
	// isOurTool recognises the names that it gives to gatehouse's MCP tools.
	isOurTool func(name string) bool
	// adjust, if set, has the last word on an action.
	adjust func(payload, *gate.Action)
	reply  func(hookCall, gate.Verdict) reply
}

// hosts are tried in this order; the last takes whatever is left.
var hosts = []*host{gemini, codex, claude}

func hostNames() string {
	var names []string
	for _, h := range hosts {
		names = append(names, h.name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// tool says what kind of action a host's tool is at each of its toolEvents.
type tool struct {
	names []string
	kinds []gate.Kind
	read  func(payload, *gate.Action) error
}

var (
	edits = []gate.Kind{gate.Edit, gate.Edited}
	runs  = []gate.Kind{gate.Run, gate.Ran, gate.Ran}
)

// reads makes a tool's reader from a function of its typed input.
func reads[Input any](read func(Input, payload, *gate.Action) error) func(payload, *gate.Action) error {
	return func(p payload, action *gate.Action) error {
		var input Input
		err := json.Unmarshal(p.Input, &input)
		if err == nil {
			err = read(input, p, action)
		}
		if err != nil {
			return fmt.Errorf("tool_input of %s: %w", p.Tool, err)
		}
		return nil
	}
}

func setFile(action *gate.Action, file gate.File) error {
	switch {
	case file.Path == "":
		return errors.New("it names no file")
	case len(file.Path) > hostpath.Longest || len(file.From) > hostpath.Longest:
		return hostpath.ErrTooLong
	case len(action.Files) == itemLimit:
		return errTooManyItems
	}
	file.Path = hostpath.Absolute(action.Dir, file.Path)
	action.Files = append(action.Files, file)
	return nil
}

// hookCall is a payload, understood. Its Kind is empty if no gate could care.
type hookCall struct {
	gate.Action
	host *host
	// event is the host's name for the event, which some replies must repeat.
	event string
}

// understand tells the host from the payload, unless one is named.
func understand(data []byte, hostName, defaultDir string) (hookCall, error) {
	var p payload
	err := json.Unmarshal(data, &p)
	at := slices.IndexFunc(hosts, func(h *host) bool { return h.name == hostName || hostName == "" && h.recognises(p) })
	if at < 0 {
		return hookCall{}, fmt.Errorf("--host %s is not one of %s", hostName, hostNames())
	}
	if err == nil && p.Event == "" {
		err = errors.New("it has no hook_event_name")
	}
	dir, dirErr := filepath.Abs(hostpath.Native(cmp.Or(p.Dir, defaultDir)))
	if err = cmp.Or(err, dirErr); err != nil {
		return hookCall{}, err
	}
	h := hosts[at]
	call := hookCall{host: h, event: p.Event, Action: gate.Action{Dir: dir, Conversation: p.Session, Transcript: p.Transcript, Call: p.ToolUse}}
	switch p.Event {
	case "SessionStart":
		if call.Kind = gate.Started; p.Source == "resume" || p.Source == "compact" {
			call.Kind, call.Compacted = gate.Resumed, p.Source == "compact"
		}
	case h.prompt:
		call.Kind, call.Text = gate.Prompted, p.Prompt
	case h.stop:
		call.Kind, call.Repeated = gate.Stop, p.StopHookActive
	default:
		err = h.readTool(p, &call.Action)
	}
	if h.adjust != nil {
		h.adjust(p, &call.Action)
	}
	if len(call.Dir) > hostpath.Longest {
		err = hostpath.ErrTooLong
	}
	return call, err
}

func (h *host) readTool(p payload, action *gate.Action) error {
	when := slices.Index(h.toolEvents, p.Event)
	if when == 0 && h.isOurTool(p.Tool) {
		action.Kind = gate.Ask
	}
	for _, t := range h.tools {
		if slices.Contains(t.names, p.Tool) && when >= 0 && when < len(t.kinds) && t.kinds[when] != "" {
			action.Kind = t.kinds[when]
			return t.read(p, action)
		}
	}
	return nil
}
