package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestEveryCapturedPayloadIsUnderstood(t *testing.T) {
	t.Parallel()
	payloads, _ := filepath.Glob(testbed.Testdata("payloads/*/*.json"))
	if len(payloads) == 0 {
		t.Fatal("no payloads")
	}
	files := map[string]string{"README.md": "hello\n"}
	p := testbed.NewRepository(t, files)
	for _, file := range payloads {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		payload := strings.NewReplacer(`"/project`, `"`+p.Dir, `"/home/dev`, `"`+p.Home).Replace(string(data))
		_ = os.RemoveAll(p.Path(".gatehouse"))
		result := p.Run(payload, "hookshim")
		// Only plan mode has something to say in a project without a plan.
		isAboutPlanMode := strings.Contains(file, "ExitPlanMode")
		if result.Status != 0 || result.Stderr != "" || (result.Stdout != "") != isAboutPlanMode {
			t.Errorf("%s: %+v", file, result)
		}
		if isAboutPlanMode {
			p = testbed.NewRepository(t, files)
		}
	}
}

func TestBadInputIsReportedAndBlocksNothing(t *testing.T) {
	t.Parallel()
	p, _ := plannedRepository(t, 1)
	for name, payload := range map[string]string{
		"empty":        "",
		"cut":          `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"comm`,
		"binary":       "\x00\xff\xfe\x1b[2J",
		"a list":       `[1, 2]`,
		"null":         `null`,
		"wrong type":   `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":5}}`,
		"no file":      `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{}}`,
		"deep":         `{"hook_event_name":"Stop","x":` + strings.Repeat("[", 1<<20),
		"past a limit": `{"hook_event_name":"Stop","x":"` + strings.Repeat("a", 33<<20) + `"}`,
	} {
		result := p.Run(payload, "hookshim")
		said := result.Get("systemMessage").String()
		if result.Status != 0 || !strings.Contains(said, "Could not check") || len(result.Get("@keys").Array()) != 1 {
			t.Errorf("%s: %+v", name, result)
		}
	}
}
