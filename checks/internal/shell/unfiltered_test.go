package shell

import (
	"strings"
	"testing"
)

func TestPipelines(t *testing.T) {
	for line, want := range map[string]string{
		"pytest 2>&1 | grep fail | head -5":   "pytest",
		"cd web && bun test src | tail":       "cd web && bun test src",
		"go test -run 'A | tail' ./...":       "go test -run 'A | tail' ./...",
		"find . -name '*.py' | xargs pytest":  "find . -name '*.py' | xargs pytest",
		"ls | xargs pytest | tail":            "ls | xargs pytest",
		"pytest | tail -1 && npm test | tail": "pytest && npm test",
		"make; pytest -q || true":             "make && pytest -q && true",
		"pytest 'unclosed | tail":             "pytest 'unclosed | tail",
	} {
		if got := strings.Join(Pipelines(line), " && "); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}
