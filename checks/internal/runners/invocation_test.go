package runners

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// newProject makes a project with these files. Each is a path, or a path, "=" and the file's text.
func newProject(t *testing.T, files ...string) *project.Project {
	t.Helper()
	root := t.TempDir()
	for _, file := range append([]string{project.ConfigFile}, files...) {
		name, text, _ := strings.Cut(file, "=")
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p := project.Open(t.Context(), root, "", project.ReadOnly)
	t.Cleanup(p.Close)
	return p
}

func parseLine(t *testing.T, line, dir string) []shell.Command {
	t.Helper()
	commands, err := shell.Parse(line, dir)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return commands
}

func TestWhichCommandsRunTests(t *testing.T) {
	const (
		no    = "no"
		guess = "guess"
	)
	// want is no, guess or the name of the runner.
	tests := []struct{ line, want string }{
		{"go build ./test", no},
		{"uv run --with pytest-cov python3.12 -m pytest", "pytest"},
		{"python -X dev -mpytest", "pytest"},
		{"npx cross-env CI=1 jest@29", "jest"},
		{"node node_modules/jest/bin/jest.js", "jest"},
		{"php -d memory_limit=1G phpunit.phar", "phpunit"},
		{"vitest run list", "vitest"},
		{"jest --version", no},
		{"npm t", "npm"},
		{"npm run test:unit", "npm"},
		{"npm run testdata", guess},
		{"npm install test-utils", no},
		{"cargo +nightly test", "cargo"},
		{"cargo nextest list", no},
		{"make clean test", "make"},
		{"make check", guess},
		{"make -n test", no},
		{"./gradlew clean :app:test", "gradlew"},
		{"mvn install -DskipTests=true", no},
		{"docker compose exec web pytest", guess},
		{"docker build -t pytest .", no},
		{"bash scripts/run-tests.sh", guess},
		{"./latest.sh", guess},
		{"./show-logs.sh", no},
		{"git commit -m x", guess},
		{"git log", no},
		{"docker logs web", no},
		{"mise run test:ci", "mise"},
		{"mise exec go@1 -- go test", "go"},
		{"mise install", no},
		{"just verify", guess},
		{"npx nx run-many -t test", "nx"},
		{"pnpm turbo run test --filter api", "turbo"},
		{"pnpm -w test", "pnpm"},
		{"yarn workspaces foreach -A run test", "yarn"},
		{"rtk test bun run test", "bun"},
		{"rtk proxy go test", "go"},
		{"./ci quick --verbose", "ci"},
	}
	p := newProject(t, project.ConfigFile+"=[test]\ncommand = './ci quick'")
	for _, test := range tests {
		got := no
		for _, found := range Find(p, parseLine(t, test.line, p.Root)) {
			got = found.Name
			if found.IsGuess {
				got = guess
			}
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.line, got, test.want)
		}
	}
}
