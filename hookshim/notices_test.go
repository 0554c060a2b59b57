package hookshim

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantHidesNotices(t *testing.T, fields string, want bool) {
	t.Helper()
	call, err := readCall(strings.NewReader(`{"session_id": "ours", `+fields+`}`), "", ".")
	if err != nil {
		t.Fatal(err)
	}
	if call.HidesNotices != want {
		t.Errorf("HidesNotices is %v for %s", call.HidesNotices, fields)
	}
}

func TestClaudeHidesNoticesOnlyWhenItSaysThatNobodyAttends(t *testing.T) {
	for name, c := range map[string]struct {
		attended, session string
		want              bool
	}{
		"with -p":                        {"0", "ours", true},
		"at a terminal":                  {"1", "ours", false},
		"a version that does not say":    {"", "ours", false},
		"inherited from another session": {"0", "theirs", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("CLAUDE_CODE_SESSION_ATTENDED", c.attended)
			t.Setenv("CLAUDE_CODE_SESSION_ID", c.session)
			wantHidesNotices(t, `"hook_event_name": "Stop"`, c.want)
			wantHidesNotices(t, `"hook_event_name": "UserPromptSubmit"`, false)
		})
	}
}

func TestCodexHidesNoticesInATurnThatExecBegan(t *testing.T) {
	const (
		started = `{"type":"event_msg","payload":{"type":"task_started","turn_attribution":{"turn_trigger":%q}}}` + "\n"
		output  = `{"type":"response_item","payload":{"type":"function_call_output","output":%q}}` + "\n"
	)
	byExec, byUser := fmt.Sprintf(started, "exec"), fmt.Sprintf(started, "user")
	for name, c := range map[string]struct {
		transcript string
		want       bool
	}{
		"exec":                          {byExec, true},
		"at a terminal":                 {byUser, false},
		"resumed by exec":               {byUser + byExec, true},
		"resumed at a terminal":         {byExec + byUser, false},
		"a command prints a transcript": {byUser + fmt.Sprintf(output, byExec), false},
		"nothing is recorded":           {"", false},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "rollout.jsonl")
			if err := os.WriteFile(file, []byte(c.transcript), 0o600); err != nil {
				t.Fatal(err)
			}
			wantHidesNotices(t, fmt.Sprintf(`"hook_event_name": "Stop", "turn_id": "1", "transcript_path": %q`, file), c.want)
		})
	}
}

func TestCursorHidesNoticesAtAStop(t *testing.T) {
	wantHidesNotices(t, `"hook_event_name": "stop", "cursor_version": "2", "status": "completed"`, true)
}
