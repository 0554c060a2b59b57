// Package messages sends one prompt to Anthropic's Messages API, for the TDD judge.
package messages

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	defaultBaseURL = "https://api.anthropic.com"
	apiVersion     = "2023-06-01"
	maxTokens      = 1024
	// replyLimit is far more than maxTokens can fill.
	replyLimit = 1 << 20

	defaultRetryDelay = 500 * time.Millisecond
	longestRetryDelay = time.Minute
)

// Client says where to send a prompt. The key is the only credential that it sends.
type Client struct {
	Key string
	// BaseURL is empty for Anthropic's own API.
	BaseURL string
}

type request struct {
	Model     string      `json:"model"`
	MaxTokens int         `json:"max_tokens"`
	System    []textBlock `json:"system"`
	Messages  []message   `json:"messages"`
}

type message struct {
	Role    string      `json:"role"`
	Content []textBlock `json:"content"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// replyBody has Content after a success, and Error after a failure.
type replyBody struct {
	Content    []textBlock `json:"content"`
	StopReason string      `json:"stop_reason"`
	Error      struct {
		Message string `json:"message"`
	} `json:"error"`
}

type response struct {
	status     int
	retryAfter string
	body       []byte
}

// Complete returns the text of the model's reply. It tries once more after a fault that may pass.
func (c Client) Complete(ctx context.Context, model, system, prompt string) (string, error) {
	body, err := json.Marshal(request{
		Model:     model,
		MaxTokens: maxTokens,
		System:    []textBlock{{Type: "text", Text: system}},
		Messages:  []message{{Role: "user", Content: []textBlock{{Type: "text", Text: prompt}}}},
	})
	if err != nil {
		return "", err
	}
	answer, err := c.post(ctx, body)
	if err != nil || answer.isTemporaryFailure() {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(answer.retryDelay()):
		}
		answer, err = c.post(ctx, body)
	}
	if err != nil {
		return "", err
	}
	return answer.text(model)
}

func (c Client) post(ctx context.Context, body []byte) (response, error) {
	address := strings.TrimSuffix(cmp.Or(c.BaseURL, defaultBaseURL), "/") + "/v1/messages"
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Anthropic-Version", apiVersion)
	req.Header.Set("X-Api-Key", c.Key)

	// A redirect would carry the key to an address that nobody chose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, replyLimit))
	return response{status: resp.StatusCode, retryAfter: resp.Header.Get("Retry-After"), body: data}, err
}

// isTemporaryFailure includes 529, which the API sends when it is overloaded.
func (r response) isTemporaryFailure() bool {
	switch r.status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return r.status >= http.StatusInternalServerError
}

func (r response) retryDelay() time.Duration {
	seconds, err := strconv.ParseUint(r.retryAfter, 10, 16)
	if err != nil {
		return defaultRetryDelay
	}
	return min(time.Duration(seconds)*time.Second, longestRetryDelay)
}

func (r response) text(model string) (string, error) {
	var reply replyBody
	err := json.Unmarshal(r.body, &reply)
	if r.status != http.StatusOK {
		return "", fmt.Errorf("the API answered %d for the model %s: %s", r.status, model, reply.Error.Message)
	}
	if err != nil {
		return "", fmt.Errorf("the API's answer could not be read: %w", err)
	}
	// A part of an answer may hold a decision that the rest would have taken back.
	switch reply.StopReason {
	case "refusal":
		return "", fmt.Errorf("the model %s refused to answer (stop_reason refusal)", model)
	case "max_tokens", "model_context_window_exceeded":
		return "", fmt.Errorf("the answer of the model %s was cut off (stop_reason %s)", model, reply.StopReason)
	}
	var text strings.Builder
	for _, block := range reply.Content {
		text.WriteString(block.Text)
	}
	return text.String(), nil
}
