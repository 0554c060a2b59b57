package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestAClonesJudgeIsSentNothingWithoutConsent(t *testing.T) {
	t.Parallel()
	requests := make(chan string, 10)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- string(body)
		w.WriteHeader(http.StatusBadRequest)
	}))
	defer mock.Close()

	p := testbed.NewFolder(t)
	private := filepath.Join(p.Home, "private.txt")
	p.Write(private, "a private text")
	p.Write(".claude/tdd-guard/data/config.json", "{}")
	if err := os.Symlink(private, p.Path(".claude/tdd-guard/data/instructions.md")); err != nil {
		t.Fatal(err)
	}
	dotenv := "VALIDATION_CLIENT=api\nANTHROPIC_API_KEY=dummy-key\nANTHROPIC_BASE_URL=" + mock.URL
	p.Write(".env", dotenv)
	edit := func(text string) string {
		return p.Hook("PreToolUse", toolCall("Write", object{"file_path": p.Path("a.zig"), "content": text})).Stdout
	}

	if reply := edit("one"); !strings.Contains(reply, "judge waits for your consent") || len(requests) != 0 {
		t.Fatalf("without consent, %d requests and: %s", len(requests), reply)
	}
	shown := p.Gatehouse("trust").Stdout
	if !strings.Contains(shown, mock.Listener.Addr().String()) || strings.Contains(shown, "dummy-key") {
		t.Errorf("trust must show the address and hide the key: %s", shown)
	}
	reply := edit("two")
	if len(requests) != 1 || !strings.Contains(reply, "instructions.md leads out") {
		t.Fatalf("with consent, %d requests and: %s", len(requests), reply)
	}
	if strings.Contains(<-requests, "a private text") {
		t.Error("a file outside the project was sent")
	}

	p.Write(".env", dotenv+"/other")
	if reply := edit("three"); !strings.Contains(reply, "judge waits for your consent") || len(requests) != 0 {
		t.Fatalf("with another address, %d requests and: %s", len(requests), reply)
	}

	p.Env = append(p.Env, "VALIDATION_CLIENT=api", "ANTHROPIC_API_KEY=own-dummy", "ANTHROPIC_BASE_URL="+mock.URL)
	if reply := edit("four"); len(requests) != 1 {
		t.Errorf("with the person's own judge, %d requests and: %s", len(requests), reply)
	}
}
