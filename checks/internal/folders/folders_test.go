package folders

import "testing"

func TestDependencies(t *testing.T) {
	for _, c := range []struct {
		path          string
		surely, maybe bool
	}{
		{path: "web/node_modules/a/index.js", surely: true, maybe: true},
		{path: ".venv/lib/site-packages/a.py", surely: true, maybe: true},
		{path: "vendor/a/a.go", surely: true, maybe: true},
		{path: "app/models/vendor/a.rb", maybe: true},
		{path: "vendors/a.go"},
		{path: "src/my_node_modules/a.js"},
		{path: "build/a.go"},
	} {
		if got := InDependency(c.path); got != c.surely {
			t.Errorf("InDependency(%q) = %v", c.path, got)
		}
		if got := MayBeInDependency(c.path); got != c.maybe {
			t.Errorf("MayBeInDependency(%q) = %v", c.path, got)
		}
	}
}

func TestSkipInSearch(t *testing.T) {
	for name, want := range map[string]bool{".git": true, "vendor": true, "node_modules": true, "dist": true, "src": false} {
		if got := SkipInSearch(name); got != want {
			t.Errorf("SkipInSearch(%q) = %v", name, got)
		}
	}
}
