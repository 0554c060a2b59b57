package tdd

import "testing"

func TestFilesThatAreAlwaysIgnored(t *testing.T) {
	tests := map[string]bool{
		"web/node_modules/left/pad.js": true,
		".venv/lib/site-packages/a.py": true,
		"vendor/lib/a.go":              true,
		"app/models/vendor/a.rb":       false,
		"build/a.go":                   false,
		"static/app.min.js":            true,
		".claude/hooks/check.js":       true,
		".gatehouse/config.toml":       true,
		"templates/.claude/check.js":   false,
		".github/scripts/release.js":   false,
	}
	for name, want := range tests {
		if isAlwaysIgnored(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
