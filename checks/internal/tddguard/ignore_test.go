package tddguard

import "testing"

func pathOf(fromRoot string) Path {
	return Path{FromRoot: fromRoot, Absolute: "/home/shop/" + fromRoot}
}

func TestIgnorePatterns(t *testing.T) {
	tests := []struct {
		pattern, file string
		want          bool
	}{
		{"*.md", "docs/deep/a.md", true},
		{"*.md", "a.md/code.go", false},
		{"*.js", ".hidden.js", true},
		{"src/*.js", "src/a.js", true},
		{"src/*.js", "src/deep/a.js", false},
		{"./src/*.js", "src/a.js", true},
		{"gen/", "gen/deep/a.go", true},
		{"gen/", "src/gen/a.go", false},
		{"**/shop/**", "a.go", true},
		{"/home/shop/a.go", "a.go", true},
		{"*.{js,ts}", "a.ts", true},
		{"!*.go", "a.js", true},
		{"!*.go", "a.go", false},
		{"*.@(js|ts)", "a.ts", true},
		{"*.+(js|ts)", "a.go", false},
		{"a?(.min).js", "a.js", true},
		{"a*(.min).js", "a.min.js", true},
		{"!(main).go", "other.go", true},
		{"!(main).go", "main.go", false},
		{"app/(shop)/*.ts", "app/(shop)/page.ts", true},
		{"[", "a.go", false},
	}
	for _, test := range tests {
		if pathOf(test.file).matches(test.pattern) != test.want {
			t.Errorf("%s on %s: want %v", test.pattern, test.file, test.want)
		}
	}
}

func TestConfiguredPatternsReplaceTheDefaults(t *testing.T) {
	readme := pathOf("README.md")
	if !(Config{}).Ignores(readme) {
		t.Error("the default patterns must ignore Markdown")
	}
	if (Config{IgnorePatterns: &[]string{}}).Ignores(readme) {
		t.Error("an empty list must ignore nothing")
	}
}
