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

const (
	defaultCLIModel = "sonnet"
	defaultAPIModel = "claude-sonnet-4-6"
)

// claudeResult is what claude prints with --output-format json.
type claudeResult struct {
	IsError    bool            `json:"is_error"`
	Result     string          `json:"result"`
	Structured json.RawMessage `json:"structured_output"`
}

// askClaudeCode returns the model's reply. It uses the person's own login.
func askClaudeCode(ctx context.Context, settings Settings, prompt string) (string, error) {
	argv := []string{
		claudeProgram(settings), "-p",
		// Safe mode loads none of the project's hooks, which would call gatehouse again.
		"--safe-mode",
		"--tools", "",
		"--strict-mcp-config",
		"--no-session-persistence",
		"--model=" + cmp.Or(settings.Model, defaultCLIModel),
		"--system-prompt", systemPrompt,
		"--output-format", "json",
		"--json-schema", replySchema,
	}
	// Even if claude fails, its output may give a better reason than its exit status.
	output, runErr := runProgram(ctx, settings.Path, argv, nil, prompt)
	var result claudeResult
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		return "", cmp.Or(runErr, fmt.Errorf("claude printed no result: %.200q", output))
	}
	if result.IsError {
		return "", fmt.Errorf("claude says: %.300s", result.Result)
	}
	if bytes.HasPrefix(result.Structured, []byte("{")) {
		return string(result.Structured), nil
	}
	return result.Result, runErr
}

// claudeProgram prefers the copy that Claude Code installs in the home folder.
func claudeProgram(settings Settings) string {
	const name = "claude"
	home, err := os.UserHomeDir()
	if err != nil || settings.UseSystemClaude {
		return name
	}
	local, err := exec.LookPath(filepath.Join(home, ".claude", "local", name))
	if err != nil {
		return name
	}
	return local
}

// askAPI returns the model's reply. The gatehouse program sends the request,
// because linking net/http into hookshim would slow the start of every hook.
func askAPI(ctx context.Context, settings Settings, prompt string) (string, error) {
	argv := []string{
		gatehouseProgram(), "ask-model",
		"--model=" + cmp.Or(settings.Model, defaultAPIModel),
		"--system=" + systemPrompt,
	}
	variables := []string{"ANTHROPIC_API_KEY=" + settings.APIKey, "ANTHROPIC_BASE_URL=" + settings.BaseURL}
	return runProgram(ctx, settings.Path, argv, variables, prompt)
}

// gatehouseProgram prefers the copy next to the running program.
func gatehouseProgram() string {
	const name = "gatehouse"
	self, err := os.Executable()
	if err != nil {
		return name
	}
	sibling, err := exec.LookPath(filepath.Join(filepath.Dir(self), name))
	if err != nil {
		return name
	}
	return sibling
}

// runProgram runs a program outside the project, and returns its standard output even if it fails.
func runProgram(ctx context.Context, path child.SearchPath, argv, variables []string, input string) (string, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout := child.Output{Stop: stop}
	stderr := child.Output{Stop: stop}
	cmd := path.Command(ctx, os.TempDir(), argv...)
	cmd.Env = append(cmd.Env, variables...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	exitCode, err := child.Run(cmd)
	if stdout.Overflowed || stderr.Overflowed {
		return "", fmt.Errorf("%s printed more than the limit of %d MiB", filepath.Base(argv[0]), child.MaxOutput>>20)
	}
	if err == nil && exitCode != 0 {
		status := fmt.Sprintf("%s ended with status %d", filepath.Base(argv[0]), exitCode)
		err = fmt.Errorf("%.300s", cmp.Or(strings.TrimSpace(stderr.String()), status))
	}
	return stdout.String(), err
}
