package judge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

const defaultModel = "claude-sonnet-4-6"

// claudeCode uses the person's own login.
type claudeCode struct{ Settings }

func (c claudeCode) complete(ctx context.Context, system, prompt string) (string, error) {
	// Safe mode loads none of the project's hooks, which would call us again.
	output, problem := run(ctx, prompt, nil, c.claude(), "-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence",
		"--model="+cmp.Or(c.Model, "sonnet"), "--system-prompt", system, "--output-format", "json", "--json-schema", replySchema)
	var result struct {
		IsError    bool            `json:"is_error"`
		Result     string          `json:"result"`
		Structured json.RawMessage `json:"structured_output"`
	}
	switch err := json.Unmarshal([]byte(output), &result); {
	case err != nil:
		return "", cmp.Or(problem, fmt.Errorf("claude printed no result: %.200q", output))
	case result.IsError:
		return "", fmt.Errorf("claude says: %.300s", result.Result)
	case bytes.HasPrefix(result.Structured, []byte("{")):
		return string(result.Structured), nil
	}
	return result.Result, problem
}

// messagesAPI starts the gatehouse program, because linking net/http would slow the start of every hook.
type messagesAPI struct{ Settings }

func (m messagesAPI) complete(ctx context.Context, system, prompt string) (string, error) {
	program := "gatehouse"
	if self, err := os.Executable(); err == nil {
		if sibling, err := exec.LookPath(filepath.Join(filepath.Dir(self), program)); err == nil {
			program = sibling
		}
	}
	return run(ctx, prompt, []string{"ANTHROPIC_API_KEY=" + m.Key, "ANTHROPIC_BASE_URL=" + m.BaseURL},
		program, "ask-model", "--model="+cmp.Or(m.Model, defaultModel), "--system="+system)
}

func run(ctx context.Context, input string, variables []string, argv ...string) (string, error) {
	var stdout, stderr strings.Builder
	cmd := child.Command(ctx, os.TempDir(), argv...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), variables...), strings.NewReader(input), &stdout, &stderr
	code, err := child.Run(cmd)
	if err == nil && code != 0 {
		err = fmt.Errorf("%.300s", cmp.Or(strings.TrimSpace(stderr.String()), fmt.Sprint(filepath.Base(argv[0]), " ended with status ", code)))
	}
	return stdout.String(), err
}
