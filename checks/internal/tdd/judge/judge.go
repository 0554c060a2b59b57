// Package judge asks a model about an edit that no rule could decide.
package judge

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Settings choose and set up a client.
type Settings struct {
	// Client is JudgeCLI or JudgeAPI.
	Client  project.Judge
	Model   string
	Timeout time.Duration

	// UseSystemClaude makes JudgeCLI prefer the claude on PATH to the one in the home folder.
	UseSystemClaude bool
	// APIKey and BaseURL are for JudgeAPI.
	APIKey  string
	BaseURL string
	// Path is where the client's program is looked up.
	Path child.SearchPath
}

// Question is all that the model is told about the project.
type Question struct {
	File         string          `json:"file"`
	Before       string          `json:"before"`
	After        string          `json:"after"`
	WhyUndecided string          `json:"why_rules_cannot_decide"`
	Run          *report.TestRun `json:"last_test_run"`
	Todos        []string        `json:"agent_todos,omitempty"`
	Instructions string          `json:"project_instructions,omitempty"`
}

// Opinion is the model's answer.
type Opinion struct {
	Blocks bool   `json:"blocks"`
	Reason string `json:"reason"`
	Next   string `json:"next,omitempty"`
}

// Ready returns an error if the client could not start.
func Ready(settings Settings) error {
	if settings.Client == project.JudgeAPI && settings.APIKey == "" {
		return fmt.Errorf("it has no key; set %s or %s", tddguard.KeyVariable, tddguard.AnthropicKeyVariable)
	}
	if settings.Client == project.JudgeCLI {
		if _, err := settings.Path.Find(claudeProgram(settings)); err != nil {
			if _, err := exec.LookPath("claude"); err == nil {
				return errors.New("the only claude on PATH is the project's own; to allow it, run: " + advice.Command("trust"))
			}
			return errors.New("claude is not on PATH; install Claude Code, or choose another judge")
		}
	}
	return nil
}

// Ask waits for the model's opinion until the timeout. An error says nothing about the edit.
func Ask(ctx context.Context, settings Settings, question Question) (Opinion, error) {
	if err := Ready(settings); err != nil {
		return Opinion{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, settings.Timeout)
	defer cancel()
	ask := askClaudeCode
	if settings.Client == project.JudgeAPI {
		ask = askAPI
	}
	reply, err := ask(ctx, settings, question.prompt())
	if ctx.Err() != nil {
		return Opinion{}, fmt.Errorf("it gave no answer within %s", settings.Timeout)
	}
	if err != nil {
		return Opinion{}, err
	}
	return parseReply(reply)
}
