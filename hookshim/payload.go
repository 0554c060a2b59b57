package hookshim

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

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
	Reason         string `json:"reason"`
	PermissionMode string `json:"permission_mode"`
	Subagent       string `json:"agent_id"`
	Prompt         string `json:"prompt"`
	StopHookActive bool   `json:"stop_hook_active"`
	Tool           string `json:"tool_name"`
	ToolUse        string `json:"tool_use_id"`
	// These differ from tool to tool, and are decoded only for those we know.
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`

	// Only Claude Code sends these. The last two take the place of Response when a tool has failed.
	BackgroundTasks list[backgroundTask]  `json:"background_tasks"`
	SessionCrons    list[scheduledPrompt] `json:"session_crons"`
	Error           string                `json:"error"`
	IsInterrupt     bool                  `json:"is_interrupt"`
	// Only Codex sends this.
	Turn json.RawMessage `json:"turn_id"`
	// Gemini CLI, Copilot CLI and VS Code send this.
	Timestamp json.RawMessage `json:"timestamp"`
	// Only Copilot CLI sends these.
	Parent     string `json:"parent_agent_id"`
	StopReason string `json:"stop_reason"`
	Result     struct {
		Text string `json:"text_result_for_llm"`
	} `json:"tool_result"`
	cursorFields

	// raw is all that the host sent.
	raw []byte
}

// delivery gives the same digest when a host gives one event to two hooks.
// The timestamp tells that from an event that happens twice. Without one, the launcher's name does.
func (p payload) delivery() (digest, launcher string) {
	if p.Timestamp == nil {
		launcher = os.Getenv("GATEHOUSE_LAUNCHER")
		if launcher == "" {
			return "", ""
		}
	}
	sum := sha256.Sum256(p.raw)
	return hex.EncodeToString(sum[:12]), launcher
}

// isFromUnknownHost is asked about a payload that no other host's adapter has claimed from Claude Code's.
// Claude Code names every event, and the names of its events and its own tools begin with a capital.
func (p payload) isFromUnknownHost() bool {
	if p.Event == "" {
		hasKeys := gjson.GetBytes(p.raw, "@keys.0").Type == gjson.String
		return hasKeys
	}
	hasForeignTool := p.Tool != "" && !strings.HasPrefix(p.Tool, "mcp__") && !beginsWithCapital(p.Tool)
	return hasForeignTool || !beginsWithCapital(p.Event)
}

func beginsWithCapital(name string) bool { return 'A' <= name[0] && name[0] <= 'Z' }

// hookCall is the action that a payload describes, with what is needed to reply to it.
type hookCall struct {
	gate.Action
	adapter *adapter
	// event is the host's name for the event, which some replies must repeat.
	event string
}

// readCall reads one payload. If hostName is empty, the payload shows which host sent it.
// With an error, the call has only its adapter, if that is known.
func readCall(stdin io.Reader, hostName, defaultDir string) (hookCall, error) {
	data, err := readInput(stdin)
	if err != nil {
		return hookCall{}, err
	}
	p, decodeErr := decodePayload(data)
	// A wrong --host is reported first, because it may be why the payload cannot be decoded.
	a, err := findAdapter(hostName, p)
	if err != nil {
		return hookCall{}, err
	}
	if decodeErr != nil {
		return hookCall{adapter: a}, decodeErr
	}
	action, err := readAction(a, p, defaultDir)
	if err != nil {
		return hookCall{adapter: a}, err
	}
	return hookCall{Action: action, adapter: a, event: p.Event}, nil
}

// decodePayload keeps a long response from encoding/json, which would scan it twice only to copy it.
func decodePayload(data []byte) (payload, error) {
	const largePayload = 256 << 10
	p := payload{raw: data}
	var response gjson.Result
	if len(data) > largePayload {
		response = gjson.GetBytes(data, "tool_response")
	}
	if response.Index == 0 {
		err := json.Unmarshal(data, &p)
		return p, err
	}
	start := response.Index
	end := start + len(response.Raw)
	err := json.Unmarshal(slices.Concat(data[:start], []byte("null"), data[end:]), &p)
	p.Response = data[start:end]
	return p, err
}

func readInput(stdin io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stdin, payloadLimit+1))
	switch {
	case len(data) > payloadLimit:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", payloadLimit>>20)
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("it is empty")
	}
	const byteOrderMark = "\ufeff"
	return bytes.TrimPrefix(data, []byte(byteOrderMark)), nil
}

func readAction(a *adapter, p payload, defaultDir string) (gate.Action, error) {
	dir, err := filepath.Abs(hostpath.Native(cmp.Or(p.Dir, p.workspace(), defaultDir)))
	if err != nil {
		return gate.Action{}, err
	}
	action := gate.Action{Dir: dir, Conversation: p.Session, Transcript: p.Transcript, Call: p.ToolUse}
	if a == claudeAdapter && p.isFromUnknownHost() {
		action.Kind = gate.FromUnknownHost
		return action, nil
	}
	if p.Event == "" {
		return gate.Action{}, errors.New("it has no hook_event_name")
	}
	action.Delivery, action.Launcher = p.delivery()
	action.InPlanMode = p.PermissionMode == "plan" && p.Subagent == ""
	err = a.readEvent(p, &action)
	// This comes after readEvent, because a tool's input can change the directory.
	if len(action.Dir) > hostpath.Longest {
		return gate.Action{}, hostpath.ErrTooLong
	}
	if err != nil {
		return gate.Action{}, err
	}
	if a.adjust != nil {
		a.adjust(p, &action)
	}
	return action, nil
}
