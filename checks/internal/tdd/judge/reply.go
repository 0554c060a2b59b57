package judge

import (
	"encoding/json"
	"fmt"
	"strings"
)

// answer is the JSON object that the model is asked to reply with.
type answer struct {
	// Decision is raw so that null, which allows the edit, differs from a missing key.
	Decision json.RawMessage `json:"decision"`
	Reason   string          `json:"reason"`
	Next     string          `json:"next"`
}

// parseReply reads the opinion at the end of a model's reply.
func parseReply(reply string) (Opinion, error) {
	const maxSearched = 16 << 10
	reply = reply[max(0, len(reply)-maxSearched):]
	last := findLastAnswer(reply)
	opinion := Opinion{
		Reason: fmt.Sprintf("%.1000s", last.Reason),
		Next:   fmt.Sprintf("%.500s", last.Next),
	}
	switch strings.ToLower(string(last.Decision)) {
	case `"block"`:
		opinion.Blocks = true
		return opinion, nil
	case `"allow"`, `"approve"`, "null":
		return opinion, nil
	default:
		return Opinion{}, fmt.Errorf("its reply holds no decision: %.200q", reply)
	}
}

// findLastAnswer returns the last JSON object that has a decision, or the zero value.
// Models often put prose or a code fence around it.
func findLastAnswer(reply string) answer {
	for start := strings.LastIndex(reply, "{"); start >= 0; start = strings.LastIndex(reply[:start], "{") {
		var candidate answer
		err := json.NewDecoder(strings.NewReader(reply[start:])).Decode(&candidate)
		if err == nil && candidate.Decision != nil {
			return candidate
		}
	}
	return answer{}
}
