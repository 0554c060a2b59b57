package hookshim

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// relayTags begin the prompts that hosts send for finished background work and for other agents.
var relayTags = []string{"<task-notification>", "<teammate-message", "<cross-session-message", "<system_notification>"}

// isRelayed reports whether the payload alone shows that nobody typed a prompt. Codex sends a subagent's task as one.
func isRelayed(p payload) bool {
	hasTag := slices.ContainsFunc(relayTags, func(tag string) bool { return strings.HasPrefix(p.Prompt, tag) })
	return hasTag || p.Subagent != ""
}

// scheduledPrompt is a prompt that Claude Code will send later, in the same form as one of the person's.
type scheduledPrompt struct{ Prompt string }

func textsOf(prompts []scheduledPrompt) []string {
	var texts []string
	for _, scheduled := range prompts {
		texts = append(texts, scheduled.Prompt)
	}
	return texts
}

// readScheduledPrompt covers a turn that is interrupted, and so has no stop that lists the prompt.
func readScheduledPrompt(c *toolCall) {
	var input scheduledPrompt
	c.decodeInput(&input)
	c.action.Scheduled = []string{input.Prompt}
}

// durablePrompts lists the scheduled prompts that outlive the conversation that made them.
func durablePrompts(dir string) []string {
	root := cmp.Or(hostpath.Native(os.Getenv(hosts.Claude.ProjectDirVariable)), dir)
	text, _ := textfile.Read(filepath.Join(root, hosts.Claude.Folder, "scheduled_tasks.json"), patchLimit)
	var file struct{ Tasks list[scheduledPrompt] }
	_ = json.Unmarshal([]byte(text), &file) // the host sends nothing from a file that cannot be read
	return textsOf(file.Tasks)
}
