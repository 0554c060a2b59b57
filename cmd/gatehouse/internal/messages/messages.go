// Package messages sends one prompt to Anthropic's Messages API, for the TDD judge.
package messages

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/tidwall/gjson"
)

// Complete returns the reply's text. The key and the address are in ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL.
func Complete(ctx context.Context, model, system, prompt string) (string, error) {
	// No credential but the chosen key may be sent.
	options := []option.RequestOption{option.WithoutEnvironmentDefaults(), option.WithAPIKey(os.Getenv("ANTHROPIC_API_KEY")), option.WithMaxRetries(1)}
	if address := os.Getenv("ANTHROPIC_BASE_URL"); address != "" {
		options = append(options, option.WithBaseURL(address))
	}
	client := anthropic.NewClient(options...)
	reply, err := client.Messages.New(ctx, anthropic.MessageNewParams{
		Model: model, MaxTokens: 1024, System: []anthropic.TextBlockParam{{Text: system}},
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt))},
	})
	if refusal, ok := errors.AsType[*anthropic.Error](err); ok {
		return "", fmt.Errorf("the API answered %d for the model %s: %s", refusal.StatusCode, model, gjson.Get(refusal.RawJSON(), "error.message"))
	}
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, block := range reply.Content {
		text.WriteString(block.Text)
	}
	return text.String(), nil
}
