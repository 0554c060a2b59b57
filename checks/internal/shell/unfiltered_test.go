package shell

import "testing"

func TestWithoutFilters(t *testing.T) {
	for line, want := range map[string]string{
		"pytest 2>&1 | grep fail | head -5":   "pytest",
		"cd web && bun test src | tail":       "cd web && bun test src",
		"go test -run 'A | tail' ./...":       "go test -run 'A | tail' ./...",
		"find . -name '*.py' | xargs pytest":  "find . -name '*.py' | xargs pytest",
		"ls | xargs pytest | tail":            "ls | xargs pytest",
		"pytest | tail -1 && npm test | tail": "pytest | tail -1 && npm test",
		"pytest 'unclosed | tail":             "pytest 'unclosed | tail",
	} {
		if got := WithoutFilters(line); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}
