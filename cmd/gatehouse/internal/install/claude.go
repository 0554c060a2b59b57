package install

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

// hookTimeout, in seconds, is longer than hookshim's own deadline, so that a slow check is reported and not cut off.
const hookTimeout = 60

type hookGroup struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []hook `json:"hooks"`
}

type hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

type stdioServer struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	// AlwaysLoad shows the model the tools' descriptions without its having to search for them.
	AlwaysLoad bool `json:"alwaysLoad,omitempty"`
}

var claudeEvents = []struct{ name, matcher string }{
	{"SessionStart", ""},
	{"UserPromptSubmit", ""},
	{"PreToolUse", "Write|Edit|MultiEdit|NotebookEdit|Bash|Agent|Task|Skill|TodoWrite|TaskCreate|TaskUpdate|mcp__gatehouse__.*"},
	{"PostToolUse", "Write|Edit|MultiEdit|NotebookEdit|Bash|Agent|Task|ExitPlanMode"},
	{"PostToolUseFailure", "Bash"},
	{"Stop", ""},
}

var claudeFiles = []settingsFile{
	{".claude/settings.json", addClaudeHooks},
	{".mcp.json", addClaudeServer},
}

func addClaudeHooks(d *document) error {
	for _, event := range claudeEvents {
		if hasOurHook(d.get("hooks", event.name)) {
			continue
		}
		group := hookGroup{Matcher: event.matcher, Hooks: []hook{{Type: "command", Command: "hookshim", Timeout: hookTimeout}}}
		if err := d.add(group, "hooks", event.name); err != nil {
			return err
		}
	}
	return nil
}

func hasOurHook(groups gjson.Result) bool {
	for _, command := range groups.Get("#.hooks.#.command|@flatten").Array() {
		for word := range strings.FieldsSeq(strings.ReplaceAll(command.String(), `\`, "/")) {
			if strings.TrimSuffix(path.Base(strings.Trim(word, `"'`)), ".exe") == "hookshim" {
				return true
			}
		}
	}
	return false
}

func addClaudeServer(d *document) error {
	if d.get("mcpServers", "gatehouse").IsObject() {
		return nil
	}
	return d.set(stdioServer{Command: "gatehouse", Args: []string{"serve"}, AlwaysLoad: true}, "mcpServers", "gatehouse")
}
