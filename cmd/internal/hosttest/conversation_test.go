package hosttest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// conversation is a finished run of a host. Turns are numbered from 0.
type conversation struct {
	testing.TB
	// requests[n] is what the model answered with turn n.
	requests []request
	// notices are the hooks' messages, as the host printed them for the person.
	notices []string
	output  string
}

// converse runs a pinned host to its end, which must also be the end of the
// model's script.
func converse(p *testbed.Project, m *model, prompt, host string, args ...string) conversation {
	p.Helper()
	result := p.Run(prompt, filepath.Join(toolsFolder(p), "node_modules", ".bin", host), args...)
	requests := m.received()
	for number, asked := range requests {
		// The first request is long and mostly the host's own.
		if number > 0 {
			p.Logf("after turn %d the model was shown:\n%s", number-1, asked.shown)
		}
	}
	if len(requests) != len(m.script) {
		p.Errorf("%s asked for %d turns, and the script has %d", host, len(requests), len(m.script))
	}
	mustSucceed(p, result)
	return conversation{TB: p, requests: requests, output: result.Stdout + result.Stderr}
}

// shownAfter returns what followed a turn: a tool's result, or the reason why a stop was blocked.
func (c conversation) shownAfter(turnNumber int) string {
	c.Helper()
	if turnNumber+1 >= len(c.requests) {
		c.Fatalf("the model was not asked again after turn %d", turnNumber)
	}
	return c.requests[turnNumber+1].shown
}

func (c conversation) wantShownAfter(turnNumber int, parts ...string) {
	c.Helper()
	wantParts(c, "what the model was shown", c.shownAfter(turnNumber), parts...)
}

func (c conversation) wantPersonTold(parts ...string) {
	c.Helper()
	wantParts(c, "what the person was told", strings.Join(c.notices, "\n"), parts...)
}

func (c conversation) wantPersonToldNothing() {
	c.Helper()
	if len(c.notices) > 0 {
		c.Errorf("the person was told %q, want nothing", c.notices)
	}
}

func wantParts(tb testing.TB, subject, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is missing from %s:\n%s", part, subject, text)
		}
	}
}
