package filekind

import (
	"strings"
	"testing"
)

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
	for name, want := range map[string]bool{".git": true, "vendor": true, "node_modules": true, "dist": true, "vendors": false, "src": false} {
		if got := SkipInSearch(name); got != want {
			t.Errorf("SkipInSearch(%q) = %v", name, got)
		}
	}
}

func TestKindsOfFile(t *testing.T) {
	for file, want := range map[string]string{
		"cart.go":                       "source code",
		"docs/conf.py":                  "source code",
		"latest.py":                     "source code",
		"inspect.py":                    "source code",
		"junit_reader.py":               "source code",
		"src/coverage/a.go":             "source code",
		"vendor/a.go":                   "source code",
		"cart_test.go":                  "source code test",
		"tests/helper.py":               "source code test",
		"package.json":                  "source",
		"CMakeLists.txt":                "source",
		"api/requirements-dev.txt":      "source",
		"testdata/run.log":              "source",
		"tests/fixtures/in.md":          "source test document",
		"README.md":                     "document",
		"docs/Guide.RST":                "document",
		"web/LICENSE":                   "document",
		"notes.txt":                     "document",
		"docs/Logo.PNG":                 "",
		"cover.out":                     "",
		"out/junit-1.xml":               "",
		"coverage.xml":                  "",
		"lcov.info":                     "",
		"report.xml":                    "",
		".github/ci.yml":                "",
		"web/.eslintrc.js":              "code",
		"src/.cache/deep/a.js":          "code",
		"web/node_modules/a/index.js":   "code",
		"coverage/index.js":             "code",
		"../other/a.go":                 "code",
		"cart/__pycache__/cart.marshal": "",
	} {
		var kinds []string
		for _, kind := range []struct {
			name string
			is   func(string) bool
		}{{"source", IsSource}, {"code", IsCode}, {"test", IsTest}, {"document", IsDocument}} {
			if kind.is(file) {
				kinds = append(kinds, kind.name)
			}
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}
