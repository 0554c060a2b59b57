package compare

import (
	"maps"
	"strings"
	"testing"
)

func TestPairByName(t *testing.T) {
	usesInBase := map[string]int{"models.py": 2, "token.go": 1}
	for _, c := range []struct {
		name, planned, created string
		want                   map[string]string
	}{
		{"another folder", "a/token.go", "b/token.go", map[string]string{"a/token.go": "b/token.go"}},
		{"another letter case", "a/Card.vue", "b/card.vue", map[string]string{"a/Card.vue": "b/card.vue"}},
		{"another extension", "a/token.go", "a/token.md", nil},
		{"the nearest of two", "web/x/a.go api/x/a.go", "api/y/a.go", map[string]string{"api/x/a.go": "api/y/a.go"}},
		{"a generic name", "auth/index.ts auth/mod.rs", "cart/index.ts cart/mod.rs", nil},
		{"a generic name in its folder", "x/__init__.py", "src/x/__init__.py", map[string]string{"x/__init__.py": "src/x/__init__.py"}},
		{"a name that the repository repeats", "auth/models.py", "cart/models.py", nil},
	} {
		got := pairByName(strings.Fields(c.planned), strings.Fields(c.created), usesInBase)
		if !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
