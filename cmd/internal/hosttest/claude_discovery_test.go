package hosttest

import "testing"

// The host cuts long instructions and descriptions, and hides tools behind a search unless told not to.
func TestClaudeShowsTheModelTheWholeServerUpFront(t *testing.T) {
	p := newProject(t)
	served := runTypeScriptClient(p, nil)
	first := claude{}.run(p, say("Hello.")).requests[0]

	instructions, tools := served.Get("instructions").String(), served.Get("tools").Array()
	if instructions == "" || len(tools) == 0 {
		t.Fatalf("the server offers no instructions or no tools:\n%s", served.Stdout)
	}
	wantParts(t, "the first request", first.system+first.shown, instructions)
	for _, tool := range tools {
		name, want := "mcp__gatehouse__"+tool.Get("name").String(), tool.Get("description").String()
		if got := first.tools[name]; got == "" || got != want {
			t.Errorf("the model knows %s as %q, want %q", name, got, want)
		}
	}
}
