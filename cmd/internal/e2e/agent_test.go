package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

type object = testbed.JSON

// agent sends hookshim the events that Claude Code would, in the conversation $SESSION.
type agent struct {
	*testscript.TestScript
	blocked bool
}

// act is the script command. It prints what each hook said, so silence is "! stdout .".
//
//	agent start [SOURCE] | prompt TEXT | stop [again|busy] | end REASON
//	agent read FILE
//	agent write FILE TEXT | copy FILE FROM | edit FILE OLD NEW
//	agent bash COMMAND (runs it) | try COMMAND (only asks)
//	agent approve FILE | reject FILE | propose FILE (a plan, in plan mode; a hook hears the last two alike)
//	agent plan (enters plan mode; $MODE is the permission mode of every event)
//	agent delegate TYPE PROMPT | skill NAME ARGS
//	agent call TOOL JSON (only asks) | send EVENT JSON (any event of any host, with these fields)
func act(ts *testscript.TestScript, wantBlock bool, args []string) {
	a := &agent{TestScript: ts}
	_ = ts.Stdout()
	args = append(args, "", "", "")
	switch args[0] {
	case "start":
		a.send("SessionStart", object{"source": args[1]})
	case "prompt":
		a.send("UserPromptSubmit", object{"prompt": args[1]})
	case "stop":
		tasks := []object{{"type": "subagent", "status": map[bool]string{true: "running", false: "completed"}[args[1] == "busy"]}}
		a.send("Stop", object{"stop_hook_active": args[1] == "again", "background_tasks": tasks})
	case "write":
		a.write(args[1], args[2]+"\n")
	case "copy":
		a.write(args[1], ts.ReadFile(args[2]))
	case "edit":
		edited := strings.Replace(ts.ReadFile(args[1]), args[2], args[3], 1)
		a.change("Edit", object{"file_path": ts.MkAbs(args[1]), "old_string": args[2], "new_string": args[3]}, edited)
	case "bash":
		a.bash(args[1])
	case "try":
		a.send("PreToolUse", toolCall("Bash", object{"command": args[1]}))
	case "end":
		a.send("SessionEnd", object{"reason": args[1]})
	case "read":
		a.send("PostToolUse", toolCall("Read", object{"file_path": ts.MkAbs(args[1])}))
	case "plan":
		a.send("PostToolUse", toolCall("EnterPlanMode", object{}))
	case "approve", "reject", "propose":
		a.leavePlanMode(args[1], args[0] == "approve")
	case "delegate":
		call := toolCall("Agent", object{"subagent_type": args[1], "prompt": args[2]})
		if a.send("PreToolUse", call); !a.blocked {
			a.send("PostToolUse", call)
		}
	case "call":
		a.send("PreToolUse", toolCall(args[1], a.decode(args[2])))
	case "send":
		a.send(args[1], a.decode(args[2]))
	case "skill":
		a.send("PreToolUse", toolCall("Skill", object{"skill": args[1], "args": args[2]}))
	default:
		ts.Fatalf("an agent cannot %s", args[0])
	}
	if a.blocked != wantBlock {
		ts.Fatalf("blocked is %t", a.blocked)
	}
}

func toolCall(tool string, input object) object {
	return object{"tool_name": tool, "tool_input": input, "tool_use_id": "call-1"}
}

func (a *agent) decode(text string) object {
	var fields object
	a.Check(json.Unmarshal([]byte(text), &fields))
	return fields
}

func (a *agent) write(name, text string) {
	a.change("Write", object{"file_path": a.MkAbs(name), "content": text}, text)
}

func (a *agent) change(tool string, input object, result string) {
	if a.send("PreToolUse", toolCall(tool, input)); !a.blocked {
		put(a.TestScript, fmt.Sprint(input["file_path"]), result)
		a.send("PostToolUse", toolCall(tool, input))
	}
}

func (a *agent) bash(line string) {
	call := toolCall("Bash", object{"command": line})
	if a.send("PreToolUse", call); a.blocked {
		return
	}
	cmd := command(a.TestScript, "sh", "-c", line)
	out, err := cmd.CombinedOutput()
	a.Logf("%s", out)
	if err != nil {
		call["error"] = fmt.Sprintf("Exit code %d\n%s", cmd.ProcessState.ExitCode(), out)
		a.send("PostToolUseFailure", call)
		return
	}
	call["tool_response"] = object{"stdout": string(out), "stderr": ""}
	a.send("PostToolUse", call)
}

func (a *agent) leavePlanMode(name string, approved bool) {
	text, path := a.ReadFile(name), filepath.Join(a.Getenv("HOME"), ".claude", "plans", "quiet-river.md")
	a.write(path, text)
	a.send("PreToolUse", toolCall("ExitPlanMode", object{"plan": text, "planFilePath": path}))
	if call := toolCall("ExitPlanMode", object{}); approved {
		call["tool_response"] = object{"plan": text, "filePath": path}
		a.send("PostToolUse", call)
	}
}

func (a *agent) send(event string, fields object) {
	payload := object{"hook_event_name": event, "session_id": a.Getenv("SESSION"), "cwd": a.MkAbs(".")}
	if id := a.Getenv("SUBAGENT"); id != "" {
		payload["agent_id"], payload["agent_type"] = id, "general-purpose"
	}
	payload["permission_mode"] = a.Getenv("MODE")
	maps.Copy(payload, fields)
	data, err := json.Marshal(payload)
	a.Check(err)
	cmd := command(a.TestScript, filepath.Join(testbed.Bin, "hookshim"))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), a.Stderr()
	out, err := cmd.Output()
	a.Check(err)
	if len(out) > 0 && !gjson.ValidBytes(out) {
		a.Fatalf("the reply is not JSON: %s", out)
	}
	reply := gjson.ParseBytes(out)
	permission := reply.Get("hookSpecificOutput.permissionDecision").String()
	if permission == "allow" {
		a.Fatalf("the hook granted permission")
	}
	a.blocked = a.blocked || permission != "" || reply.Get("decision").Exists() || reply.Get("continue").Exists()
	for _, part := range [][2]string{
		{"block", "reason"}, {permission, "hookSpecificOutput.permissionDecisionReason"},
		{"to agent", "hookSpecificOutput.additionalContext"}, {"to person", "systemMessage"},
	} {
		if text := reply.Get(part[1]); text.Exists() {
			_, _ = fmt.Fprintf(a.Stdout(), "%s: %s\n", part[0], text)
		}
	}
}
