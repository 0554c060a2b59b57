package messages

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// serve answers each request with the next status, and counts the requests.
func serve(t *testing.T, statuses []int) (Client, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var sent request
		if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
			t.Error(err)
			return
		}
		if r.URL.Path != "/proxy/v1/messages" || r.Header.Get("X-Api-Key") != "dummy" || r.Header.Get("Anthropic-Version") == "" {
			t.Errorf("got a request for %s with %v", r.URL.Path, r.Header)
		}
		if sent.Model != "m" || sent.System[0].Text != "rules" || sent.Messages[0].Content[0].Text != "question" {
			t.Errorf("got the request %+v", sent)
		}
		status := statuses[requests.Add(1)-1]
		w.Header().Set("Retry-After", "0")
		w.Header().Set("Location", "/moved")
		w.WriteHeader(status)
		if status == http.StatusOK {
			_, _ = io.WriteString(w, `{"content": [{"type": "text", "text": "an "}, {"type": "text", "text": "answer"}]}`)
			return
		}
		_, _ = io.WriteString(w, `{"error": {"message": "no"}}`)
	}))
	t.Cleanup(server.Close)
	return Client{Key: "dummy", BaseURL: server.URL + "/proxy/"}, &requests
}

func TestCompleteRetriesOnlyTemporaryFailures(t *testing.T) {
	for _, c := range []struct {
		name      string
		statuses  []int
		wantError string
	}{
		{name: "success", statuses: []int{200}},
		{name: "rate limit", statuses: []int{429, 200}},
		{name: "overloaded", statuses: []int{529, 200}},
		{name: "server error", statuses: []int{500, 200}},
		{name: "lasting server error", statuses: []int{503, 503}, wantError: "503 for the model m: no"},
		{name: "bad key", statuses: []int{401}, wantError: "401 for the model m: no"},
		{name: "redirect", statuses: []int{307}, wantError: "307"},
	} {
		t.Run(c.name, func(t *testing.T) {
			client, requests := serve(t, c.statuses)
			text, err := client.Complete(t.Context(), "m", "rules", "question")
			if int(requests.Load()) != len(c.statuses) {
				t.Errorf("sent %d requests, want %d", requests.Load(), len(c.statuses))
			}
			if c.wantError == "" {
				if err != nil || text != "an answer" {
					t.Errorf("got %q, %v", text, err)
				}
				return
			}
			if err == nil || !strings.Contains(err.Error(), c.wantError) {
				t.Errorf("got the error %v, want %q", err, c.wantError)
			}
		})
	}
}

func TestAnUnfinishedAnswerIsAnErrorThatNamesItsCause(t *testing.T) {
	for _, reason := range []string{"refusal", "max_tokens"} {
		body := `{"stop_reason": "` + reason + `", "content": [{"type": "text", "text": "{\"decision\": null} but"}]}`
		text, err := response{status: http.StatusOK, body: []byte(body)}.text("m")
		if text != "" || err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %q, %v", reason, text, err)
		}
	}
}
