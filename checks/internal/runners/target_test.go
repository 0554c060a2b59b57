package runners

import (
	"strings"
	"testing"
)

func TestACommandIsNarrowedToATarget(t *testing.T) {
	p := newProject(t, "cart/cart_test.go", "tests/test_a.py", "tests/api.rs", "src/lib.rs",
		`package.json={"scripts": {"test": "tsc && mocha"}}`)
	// want is empty if the command cannot be narrowed.
	tests := []struct{ command, target, want string }{
		{"go test ./...", ".", "go test ./..."},
		{"go test ./...", "cart", "go test ./cart/..."},
		{"go test ./...", "cart/cart_test.go", "go test ./cart"},
		{"cargo test", "src/lib.rs", "cargo test"},
		{"cargo test", "adds", "cargo test adds"},
		{"pytest", "adds", "pytest -k adds"},
		{"npm test", "tests", "npm test -- ./tests"},
		{"npm test", "adds", "npm test -- '--grep=adds'"},
		{"go test ./...", "cart::TestAdd", "go test ./cart/... '-run=TestAdd'"},
		{"cargo test", "tests/api.rs", "cargo test '--test=api'"},
		{"pytest", "tests/test_a.py::test_b", "pytest ./tests/test_a.py::test_b"},
		{"pytest >log", "tests", ""},
		{"go test ./...", "", "go test ./..."},
		{"go test ./...", "Add2", "go test ./... '-run=Add2'"},
		{"pytest ./...", "tests", "pytest ./... ./tests"},
		{"pytest", "adds 1.5", "pytest -k 'adds 1.5'"},
		{"cargo test", "tests/test_a.py", "cargo test"},
		{"npm test -- -b", "tests", "npm test -- -b ./tests"},
		{"npm run test:unit", "adds", "npm run test:unit -- '--testNamePattern=adds'"},
		{"(", "adds", ""},
		{"A=1", "adds", ""},
		{"make test", "cart", ""},
		{"mvn test", "cart", ""},
		{"pytest | tail", "tests", ""},
		{"tox", "adds", ""},
	}
	for _, test := range tests {
		parsed, err := parseTarget(p, p.Root, test.target)
		if err != nil {
			t.Fatal(err)
		}
		got, err := parsed.narrow(TestCommand{Command: test.command, Dir: p.Root})
		if got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s for %s: got %q, %v; want %q", test.command, test.target, got, err, test.want)
		}
	}
}

func TestTargetsThatAreRefused(t *testing.T) {
	p := newProject(t, "go.mod", "-x")
	for _, text := range []string{"..", "-x", "a -x", ":a", "a @file", "a;b", strings.Repeat("a", 501), "../a", "gone.go", "12"} {
		if got, err := ForTarget(p, p.Root, text); err == nil {
			t.Errorf("%s gives %s", text, got.Command)
		}
	}
}

func TestATargetIsRunByItsOwnPackage(t *testing.T) {
	p := newProject(t, "web/a.js", `web/package.json={"scripts": {"test": "./run-tests"}}`)
	for _, c := range []struct{ dir, target, want string }{
		{".", "web", "npm test"},
		{".", "web/a.js", "npm test -- ./a.js"},
		{"web", "adds", "npm test -- '--testNamePattern=adds'"},
		{".", "", ""},
	} {
		got, err := ForTarget(p, p.Abs(c.dir), c.target)
		if got.Command != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q, %v; want %q", c.target, got.Command, err, c.want)
		}
	}
}
