package snapshot

import (
	"strings"
	"testing"
)

func FuzzMentions(f *testing.F) {
	f.Add("//go:embed all:docs \"a.md\"\nread('docs/*.md', `docs`) // \"b.md\n")
	f.Fuzz(func(t *testing.T, code string) {
		mentions := mentionsIn(code, []string{"docs"})
		windows := mentionsIn(strings.ReplaceAll(code, "\n", "\r\n"), []string{"docs"})
		if strings.Join(windows, "\n") != strings.Join(mentions, "\n") {
			t.Errorf("with CRLF: %q, want %q", windows, mentions)
		}
	})
}
