// Package judge asks a model about an edit that no rule could decide.
package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/report"
)

// The clients.
const (
	CLI = "cli"
	API = "api"
)

// DefaultDeadline leaves the hook time to say that the judge did not answer.
const DefaultDeadline = 40 * time.Second

// Settings choose and set up a client.
type Settings struct {
	Client, Model string
	Deadline      time.Duration
	// SystemClaude prefers the claude on PATH to the one in the home folder.
	SystemClaude bool
	Key, BaseURL string
}

// Question is all that the model is told about the project.
type Question struct {
	File         string          `json:"file"`
	Before       string          `json:"before"`
	After        string          `json:"after"`
	Doubt        string          `json:"why_rules_cannot_decide"`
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

// client returns a model's reply to one prompt.
type client interface {
	complete(ctx context.Context, system, prompt string) (string, error)
}

// Ask gives up at the deadline. Its error is never a finding about the edit.
func Ask(ctx context.Context, s Settings, q Question) (Opinion, error) {
	if err := Ready(s); err != nil {
		return Opinion{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.Deadline)
	defer cancel()
	var model client = claudeCode{s}
	if s.Client == API {
		model = messagesAPI{s}
	}
	reply, err := model.complete(ctx, systemPrompt, q.prompt())
	if ctx.Err() != nil {
		return Opinion{}, fmt.Errorf("it gave no answer within %s", s.Deadline)
	}
	if err != nil {
		return Opinion{}, err
	}
	return readOpinion(reply)
}

// readOpinion takes the last object that has a decision, wherever the model has put it.
func readOpinion(reply string) (Opinion, error) {
	const longest = 16 << 10
	reply = reply[max(0, len(reply)-longest):]
	for at := strings.LastIndex(reply, "{"); at >= 0; at = strings.LastIndex(reply[:at], "{") {
		var answer struct {
			Decision     json.RawMessage
			Reason, Next string
		}
		if json.NewDecoder(strings.NewReader(reply[at:])).Decode(&answer) != nil || answer.Decision == nil {
			continue
		}
		opinion := Opinion{Reason: fmt.Sprintf("%.1000s", answer.Reason), Next: fmt.Sprintf("%.500s", answer.Next)}
		switch strings.ToLower(string(answer.Decision)) {
		case `"block"`:
			opinion.Blocks = true
			return opinion, nil
		case `"allow"`, `"approve"`, "null":
			return opinion, nil
		}
		break
	}
	return Opinion{}, errors.New("its reply holds no decision: " + fmt.Sprintf("%.200q", reply))
}
