package compare

import "testing"

func TestMatchesName(t *testing.T) {
	for _, c := range []struct {
		file, name string
		want       bool
	}{
		{"src/a.go", "src/a.go", true},
		{"web/src/A.go", "src/a.go", true},
		{"src/data.go", "a.go", false},
		{"docs/api/a.md", "docs/", true},
		{"mydocs/a.md", "docs/", false},
		{"tests/a.py", "tests/*.py", true},
		{"tests/unit/a.py", "tests/*.py", false},
		{"src/b.ts", "src/{a,b}.ts", true},
		{"app/[id]/page.tsx", "app/[id]/*.tsx", true},
		{"a.py", "**/a.py", true},
		{"src/a.py", "src/**/a.py", true},
		{"src", "src/**", true},
		{"src/ab/c.py", "src/a?/*.p?", true},
		{"src/a/b.ts", "{src,lib}/**/*.{js,ts}", true},
		{"app/i/page.tsx", "app/[id]/*.tsx", false},
	} {
		if MatchesName(c.file, c.name) != c.want {
			t.Errorf("MatchesName(%q, %q) is not %v", c.file, c.name, c.want)
		}
	}
}

func TestHasPlaceholder(t *testing.T) {
	for _, name := range []string{"docs/{slug}.md", "src/<name>.go", "src/.../a.go", "$ROOT/a.go", "path/to/a.go", "db/NNN_add.sql"} {
		if !HasPlaceholder(name) {
			t.Errorf("%s was taken for a real name", name)
		}
	}
	for _, name := range []string{"app/[id].tsx", "app/[...all].tsx", "src/{a,b}.go", "$id.tsx"} {
		if HasPlaceholder(name) {
			t.Errorf("%s was taken for a placeholder", name)
		}
	}
}
