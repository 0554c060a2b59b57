package runners

import (
	"fmt"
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
		{"doppler run -- ./ci quick", "ci"},
		{"./ci quick lint", guess},
		{"./ci quick .gatehouse", "ci"},
		{"./ci quick --list", guess},
		{"./ci slow", guess},
		{"./ci", guess},
		{"./other quick", guess},
		{"pnpm -r exec ./ci quick", guess},
		{"rake", guess},
		{"cat test/a.js", no},
		{"py.test --co", no},
		{"bin/pytest --co", no},
		{"mvn test -x test", "mvn"},
		{"cargo test help", "cargo"},
		{"docker run image docker run inner pytest", no},
		{"docker run image pytest --co", no},
		{"sh", no},
		{"npm run e2e:ci", guess},
		{"pnpm -F api exec ./ci quick", guess},
		{"op run -- pytest", "pytest"},
		{"pytest --co", no},
		{"pytest &", no},
		{"pytest & wait", "pytest"},
		{"pytest; git commit", "pytest"},
		{"yarn jest", "jest"},
		{"yarn run jest", guess},
		{"node --test", "node"},
		{"node a.js", no},
		{"node test/a.js", guess},
		{"python3 check.py", guess},
		{"python3 -c check", no},
		{"sh build.sh", guess},
		{"sh build.sh logs", no},
		{"./show-test-log.sh", no},
		{"test -f a", no},
		{"bin/test", guess},
		{"pixi run test", guess},
		{"npx riteway", guess},
		{"npx gatehouse done", no},
		{"npx vitest list", no},
		{"lefthook run a", guess},
		{"git push", guess},
		{"git commit --no-verify", no},
		{"gradle build -x test", no},
		{"make", guess},
		{"just", no},
		{"just --list a", no},
		{"make logs", no},
		{"make install", guess},
		{"npm run install", guess},
		{"docker run pytest", no},
		{"docker run image uv run pytest", guess},
		{"docker run image make all", no},
		{"docker run image ./run-tests.sh", no},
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

func TestWhichCommandsAreTheProjects(t *testing.T) {
	for _, c := range []struct {
		configured, line string
		want             bool
	}{
		{"npm test", "pnpm test -t a", true},
		{"npm test", "npm run test:unit", false},
		{"pytest", "uv run pytest -x", true},
		{"pytest", "go test", false},
		{"tox", "tox", true},
		{"tox", "nox", false},
		{"npm test", "make test", false},
		{"make test", "npm test", false},
		{"./run-tests", "./other-tests", false},
		{"make check", "make test", false},
		{"pytest", "docker run image pytest", true},
		{"npm test", "npm run testdata", false},
		{"tox", "tox -e lint", false},
		{"python run_tests.py", "python3 run_tests.py", true},
		{"./lint && ./run-tests", "./run-tests", false},
		{"pixi run test", "pixi run test", true},
		{"pixi run test", "test -f a", false},
	} {
		p := newProject(t, project.ConfigFile+"=test.command = '"+c.configured+"'")
		found := Find(p, parseLine(t, c.line, p.Root))
		if got := len(found) == 1 && found[0].IsProjectCommand(p); got != c.want {
			t.Errorf("%s for %s: want %v", c.line, c.configured, c.want)
		}
	}
}

func TestWhoseOutputIsARunners(t *testing.T) {
	p := newProject(t)
	for line, want := range map[string]bool{
		"go test": true, "make all": true, "sh run-tests.sh": true,
		`node --test "a b.js"`: true, `./run-tests "a b"`: true, "python test.py <<<a": false, `python -c "test(1)"`: false,
		"echo ok": false, "git commit": false, `python -c "print('test passed')"`: false,
	} {
		if IsTestCommand(p, parseLine(t, line, p.Root)[0]) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}

func TestIsIdle(t *testing.T) {
	for line, want := range map[string]bool{"tsc --help": true, "yarn jest --listTests": true, "tsc --listTests": false} {
		if IsIdle(parseLine(t, line, "")[0]) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}

func TestWhatACommandLineEndsIn(t *testing.T) {
	p := newProject(t, "web/a.js")
	for line, want := range map[string]string{
		"go test && cd web && jest": "jest web false", "cd gone && jest": " . false", "ls | cat": " . true", "(": " . true",
	} {
		command := TestCommand{Command: line, Dir: p.Root}
		last := command.LastInvocation(p)
		if got := fmt.Sprint(last.Name, " ", p.Rel(last.Dir), " ", command.HidesExitCode()); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestATaskFileOutsideTheCheckoutIsNotRead(t *testing.T) {
	p := newProject(t, ".git/HEAD")
	if err := os.Symlink(newProject(t, "Makefile=test:").Abs("Makefile"), p.Abs("Makefile")); err != nil {
		t.Skip(err)
	}
	if text := Folder(p.Root).Read("Makefile"); text != "" {
		t.Errorf("got %q", text)
	}
}
