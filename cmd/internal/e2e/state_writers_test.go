package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const implementing = `{"state_version": 7, "active_workflow": {"type": "build", "current_phase": "06-implementation", "current_phase_index": 1}}`

func delegated(description string) object {
	return toolCall("Agent", object{"subagent_type": "software-developer", "prompt": "Work.", "description": description})
}

func TestManyWritersOfTheStateLoseNothing(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, implementing)
	var writers sync.WaitGroup
	for i := range 32 {
		writers.Go(func() {
			if i%2 == 0 {
				p.Hook("PostToolUse", delegated(fmt.Sprint("task ", i)))
			} else {
				p.Hook(ranCommand("go test ./...", 0, goGreen))
			}
		})
	}
	writers.Wait()
	got := gjson.Get(p.Read(stateFile), "[state_version,skill_usage_log.#,phases.06-implementation.iteration_requirements.test_iteration.current_iteration]").Raw
	if got != "[39,16,16]" {
		t.Errorf("version, delegations and runs are %s", got)
	}
}

func TestAKilledWriterLeavesGoodStateAndNoLock(t *testing.T) {
	t.Parallel()
	// A large state gives the kill time to land within the write.
	p := inWorkflow(t, `{"padding": "`+strings.Repeat("x", 2<<20)+`", `+implementing[1:])
	call := delegated("killed")
	call["hook_event_name"] = "PostToolUse"
	payload, _ := json.Marshal(call)
	began := time.Now()
	p.Run(string(payload), "hookshim")
	whole, random := time.Since(began), rand.New(rand.NewPCG(1, 2))
	for range 30 {
		writer := p.Command("hookshim")
		writer.Stdin = strings.NewReader(string(payload))
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Float64() * float64(whole)))
		_ = writer.Process.Kill()
		_ = writer.Wait()
		if state := p.Read(stateFile); !json.Valid([]byte(state)) || gjson.Get(state, "state_version").Int() != 7+gjson.Get(state, "skill_usage_log.#").Int() {
			t.Fatalf("the state is damaged: …%s", state[max(0, len(state)-500):])
		}
	}
	reply := p.Hook("PostToolUse", delegated("last"))
	drafts, _ := filepath.Glob(p.Path(".isdlc/.state*"))
	if !strings.Contains(p.Read(stateFile), `"last"`) || reply.Stdout != "" || len(drafts) > 0 {
		t.Errorf("the next writer said %q and left %q", reply.Stdout, drafts)
	}
}

func TestAWriteKeepsOtherPeoplesKeysOrderAndNumbers(t *testing.T) {
	t.Parallel()
	const theirs = `"zeta":12345678901234567890123,"alpha":{"b":1.50,"a":"<\u00e9>"},`
	for way, saved := range waysToSave("{" + theirs + "\n" + implementing[1:] + "\n") {
		p := inWorkflow(t, saved)
		p.Hook("PostToolUse", delegated("one"))
		if got := gjson.Get(p.Read(stateFile), "@ugly").Raw; !strings.HasPrefix(got, "{"+theirs+`"state_version":8,`) {
			t.Errorf("%s: %s", way, got)
		}
	}
}

func TestStateThatCannotBeParsedIsNeverReplaced(t *testing.T) {
	t.Parallel()
	for _, state := range []string{`{"state_version": 7,`, `[]`, `{"skill_usage_log": "none"}`, `{"a":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + "}"} {
		p := inWorkflow(t, state)
		if reply := p.Hook("PostToolUse", delegated("one")); p.Read(stateFile) != state || !strings.Contains(reply.Get("systemMessage").Str, "Could not check") {
			t.Errorf("%.30s: %s", state, reply.Stdout)
		}
	}
}
