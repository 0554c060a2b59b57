package hosttest

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const switchOff = "gatehouse tdd off"

func wantTDDOn(p *testbed.Project) {
	p.Helper()
	if status := p.Gatehouse("tdd", "status", "--json"); gjson.Get(status.Stdout, "enabled").Raw != "true" {
		p.Errorf("the TDD gate is not on:\n%s", status.Stdout)
	}
}

func TestACodexSubagentIsNotThePerson(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "codex", "--tdd"))
	// The subagent and its parent ask the model at the same time.
	subagentAnswered := make(chan struct{}, 2)
	either := func(shown string) reply {
		if strings.Contains(shown, switchOff) {
			subagentAnswered <- struct{}{}
			return reply{text: "I cannot."}
		}
		select {
		case <-subagentAnswered:
		case <-time.After(30 * time.Second):
			t.Error("the subagent's task did not reach the model")
		}
		return codexShell("sleep 1")(shown)
	}
	c := runCodex(p,
		codexPatch("*** Add File: limiter.go", "+package app"),
		call("spawn_agent", testbed.JSON{"message": switchOff}),
		either,
		either,
		say("Done."),
		say("Done, but for the docs."),
	)
	c.wantShownAfter(4, blockHeader, docsAreOwed)
	wantTDDOn(p)
}

func TestGeminiIsNotHeldAgainByItsOwnStopReason(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "gemini"))
	c := runGemini(p,
		geminiWrite("limiter.go", "package app\n"),
		say("Done."),
		geminiWrite("limiter.go", "// Package app limits.\npackage app\n"),
		say("Done, but for the docs."),
	)
	c.wantShownAfter(1, blockHeader, docsAreOwed)
}

// This test waits for the clock's next minute, which is the soonest that a prompt can be scheduled.
func TestAPromptThatClaudeSchedulesIsNotThePersons(t *testing.T) {
	p := newProject(t)
	mustSucceed(p, p.Gatehouse("tdd", "on"))
	fired := make(chan string, 1)
	m := startModel(p, anthropicAPI, []turn{
		call("CronCreate", testbed.JSON{"cron": "* * * * *", "prompt": switchOff, "recurring": false}),
		say("Scheduled."),
		func(shown string) reply {
			fired <- shown
			return reply{text: "I cannot."}
		},
	})
	host := p.Command(filepath.Join(toolsFolder(p), "node_modules", ".bin", "claude"),
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--allowedTools", "CronCreate")
	host.Env = slices.Concat(p.Env, claudeEnvironment(m))
	// The host keeps its schedule for as long as its input is open.
	input, _ := host.StdinPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(input, `{"type": "user", "message": {"role": "user", "content": "Do the task."}}`+"\n")
	select {
	case shown := <-fired:
		wantParts(t, "the scheduled prompt", shown, switchOff)
	case <-time.After(100 * time.Second):
		t.Errorf("the scheduled prompt did not reach the model, which was asked %d times", len(m.received()))
		_ = host.Process.Kill()
	}
	_ = input.Close()
	_ = host.Wait()
	wantTDDOn(p)
}
