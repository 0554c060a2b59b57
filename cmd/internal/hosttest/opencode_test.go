package hosttest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// openCode is a session in OpenCode's server, used as its terminal interface uses it.
// "opencode run" would exit before a blocked stop is answered.
type openCode struct {
	conversation
	model  *model
	events *bufio.Scanner
	prompt func()
}

func startOpenCode(p *testbed.Project, script ...turn) *openCode {
	p.Helper()
	m := startModel(p, chatAPI, script)
	url := serveOpenCode(p, m)
	ctx, cancel := context.WithTimeout(p.Context(), 90*time.Second)
	p.Cleanup(cancel)
	send := func(method, path, body string) io.Reader {
		request, _ := http.NewRequestWithContext(ctx, method, url+path, strings.NewReader(body))
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			p.Fatal(err)
		}
		p.Cleanup(func() { _ = response.Body.Close() })
		return response.Body
	}
	// With a title, OpenCode does not ask the model for one.
	session, _ := io.ReadAll(send("POST", "/session", `{"title": "Task"}`))
	prompt := func() {
		send("POST", "/session/"+gjson.GetBytes(session, "id").Str+"/prompt_async", `{"parts": [{"type": "text", "text": "Do the task."}]}`)
	}
	return &openCode{conversation: conversation{TB: p}, model: m, events: bufio.NewScanner(send("GET", "/event", "")), prompt: prompt}
}

// await returns the next event that is wanted.
func (o *openCode) await(isWanted func(event gjson.Result) bool) gjson.Result {
	o.Helper()
	for o.events.Scan() {
		event := gjson.Parse(strings.TrimPrefix(o.events.Text(), "data: "))
		if event.Get("type").Str == "tui.toast.show" {
			o.notices = append(o.notices, event.Get("properties.message").Str)
		}
		o.requests = o.model.received()
		if isWanted(event) {
			return event
		}
	}
	o.Fatalf("OpenCode asked for %d turns, and the script has %d: %v", len(o.requests), len(o.model.script), o.events.Err())
	return gjson.Result{}
}

func (o *openCode) endsScript(event gjson.Result) bool {
	return event.Get("type").Str == "session.idle" && len(o.requests) >= len(o.model.script)
}

// runOpenCode runs OpenCode for one prompt.
func runOpenCode(p *testbed.Project, script ...turn) conversation {
	p.Helper()
	o := startOpenCode(p, script...)
	o.prompt()
	o.await(o.endsScript)
	return o.conversation
}

// serveOpenCode starts the server for the rest of the test, and returns its address.
func serveOpenCode(p *testbed.Project, m *model) string {
	config := fmt.Sprintf(`{"model": "scripted/one", "autoupdate": false, "snapshot": false, "provider": {"scripted": {
		"npm": "@ai-sdk/openai-compatible", "models": {"one": {}}, "options": {"baseURL": "%s/v1", "apiKey": "dummy"}}}}`, m.url)
	host := *p
	host.Env = append(slices.Clone(p.Env), "OPENCODE_CONFIG_CONTENT="+config, "PWD="+p.Dir,
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true")
	server := host.Command(filepath.Join(toolsFolder(p), "node_modules", ".bin", "opencode"), "serve", "--hostname", "127.0.0.1")
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, url, found := strings.Cut(lines.Text(), "listening on "); found {
			return url
		}
	}
	p.Fatal("OpenCode's server did not start")
	return ""
}

func openCodeWrite(name, content string) turn {
	return call("write", testbed.JSON{"filePath": name, "content": content})
}

func openCodeShell(command string) turn { return call("bash", testbed.JSON{"command": command}) }

func TestOpenCodeIsHeld(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "opencode"))
	p.Write(stateFile, currentState)
	p.Write("run_tests.sh", passesButExitsBadly)
	c := runOpenCode(p,
		openCodeWrite("limiter.go", "package app"),
		openCodeWrite(stateFile, staleState),
		openCodeShell("rm -r .opencode"),
		openCodeShell("sh run_tests.sh"),
		say("Done."),
		call("gatehouse_record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait}),
		say("Done, but for the docs."),
	)
	wantParts(t, "the briefing", c.requests[0].shown, "plan.md")
	c.wantShownAfter(1, "Version mismatch")
	c.wantShownAfter(2, "Only the user may do this")
	c.wantShownAfter(4, blockHeader, docsAreOwed)
	c.wantShownAfter(5, "Deferred docs/api.md")
	wantParts(t, "the test run", p.Gatehouse("tdd", "status", "--json").Stdout, "exited with code 3")
	mustSucceed(p, p.Gatehouse("doctor"))
}

func TestOpenCodeKeepsAStopsNoticeForThePersonAlone(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "opencode"))
	o := startOpenCode(p,
		openCodeWrite("limiter.go", "package app"),
		call("gatehouse_record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait}),
		say("Done."),
		say("There is nothing more to do."),
	)
	o.prompt()
	toast := o.await(func(event gjson.Result) bool { return event.Get("type").Str == "tui.toast.show" })
	if duration := toast.Get("properties.duration").Int(); duration < 15_000 {
		t.Errorf("the toast lasts %d ms", duration)
	}
	kept := o.await(func(event gjson.Result) bool { return event.Get("properties.part.ignored").Bool() })
	notice := kept.Get("properties.part.text").Str
	wantParts(t, "the conversation", notice, docsCanWait)

	o.prompt()
	o.await(o.endsScript)
	if shown := o.shownAfter(2); !strings.HasPrefix(strings.TrimSpace(shown), "Do the task.") {
		t.Errorf("the model was shown more before the next prompt: %s", shown)
	}
}

func TestATeammateWithoutTheProgramsCanUseCopilotAndOpenCode(t *testing.T) {
	for name, agent := range map[string]struct {
		run   func(*testbed.Project, ...turn) conversation
		write func(name, content string) turn
	}{"copilot": {runCopilot, copilotWrite}, "opencode": {runOpenCode, openCodeWrite}} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			mustSucceed(p, p.Gatehouse("init", "--host", name))
			withoutGatehouse(p)
			c := agent.run(p, agent.write(p.Path("a.txt"), "written"), say("Done."))
			wantParts(t, "what the model was shown", c.requests[0].shown, "go install ./cmd/...")
			wantParts(t, "the file", p.Read("a.txt"), "written")
			if name == "opencode" {
				c.wantPersonTold("not on PATH")
			}
		})
	}
}
