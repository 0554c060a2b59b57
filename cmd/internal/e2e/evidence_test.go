package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	goGreen = "ok  \tcalc\t0.013s\n"
	goRed   = "--- FAIL: TestAdd (0.00s)\n    calc_test.go:7: got -1, want 5\nFAIL\nFAIL\tcalc\t0.007s\nFAIL\n"
)

// ranCommand is the event that Claude Code sends after a shell command.
func ranCommand(command string, exitCode int, output string) (string, object) {
	call := toolCall("Bash", object{"command": command})
	if exitCode != 0 {
		call["error"] = fmt.Sprintf("Exit code %d\n%s", exitCode, output)
		return "PostToolUseFailure", call
	}
	call["tool_response"] = object{"stdout": output, "stderr": ""}
	return "PostToolUse", call
}

// seenAs says what the hook makes of an event: green, red, unknown, no_tests, or "" for no run.
func seenAs(p *testbed.Project, event string, call object) string {
	call["hook_event_name"], call["session_id"] = event, "session-a"
	payload, _ := json.Marshal(call)
	message := p.Run(string(payload), "gatehouse", "explain", "--json").Get("message").String()
	if strings.Contains(message, "No test ran") {
		return "no_tests"
	}
	for _, status := range []string{"unknown", "green", "red"} {
		if strings.Contains(message, " is "+status) || strings.Contains(message, " are "+status) {
			return status
		}
	}
	return ""
}

func TestRunsAreToldFromOtherCommands(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"pkg/a.go": "", ".gatehouse/config.toml": "[test]\ncommand = './ci all'\n"})
	for isRun, commands := range map[bool][]string{
		true: {
			"go test ./...", "cd pkg && go test", "GOFLAGS=-v timeout 60 go test ./... 2>&1 | tail -5", "T='go test'; $T ./...", "bash -c 'go test'",
			"go -C pkg test", "npx vitest run", "npx -y jest@30", "npm test", "npm t", "npm run test:unit", "npm --prefix pkg test", "pnpm --filter api test",
			"pnpm vitest", "yarn workspace api test", "yarn jest", "bun test", "node --test", "node node_modules/.bin/jest", "./node_modules/.bin/vitest",
			"uv run --with x pytest -q", "poetry run python -m pytest", "python3.12 -m unittest discover", "python manage.py test", "coverage run -m pytest",
			"bundle exec rspec", "bundle exec rake test", "bin/rails test", "php vendor/bin/phpunit", "php artisan test", "composer test",
			"cargo test --workspace", "cargo +nightly test -p core", "cargo nextest run", "make test", "make -C pkg lint test", "mvn -q clean verify",
			"./gradlew :app:test", "dotnet test", "npx playwright test", "./scripts/run_tests.sh", "python tests/test_a.py", "./ci all",
			"docker compose run --rm app go test ./...", "docker exec -w /app web npm test", "python -mpytest", "go tool gotestsum", "make -j test", "make -j 4 test", "make check",
			"git commit -m x", "make build", "./ci other", "mise run all", "rtk go test", "tox", "go test ./... & wait", "(cd pkg && go test) 2>&1 | tee out.log",
		},
		false: {
			"cat jest.config.js", "echo 'go test ./...'", "echo '--- FAIL: TestAdd'", "cat test.log", "grep -r pytest .", "git log", "gh run view 1 --log", "make logs", "git push; cat a.log | docker logs web",
			"go test ./... &", "go vet ./...", "go test -c", "pytest --collect-only", "pytest --version", "npx jest --listTests", "npx vitest list",
			"cargo test --no-run", "npm install jest", "npm install test", "pip install pytest", "test -f a.go", "which pytest",
			"docker build .", "docker run app ls", "python app.py -m pytest", "pytest -V", "npx jest -v", "go test --list=.",
			"mvn package -DskipTests", "node app.js", "cat <<'EOF' > run.sh\ngo test ./...\nEOF", "go test ./... | gatehouse record",
		},
	} {
		for _, command := range commands {
			event, call := ranCommand(command, 0, goRed)
			if got := seenAs(p, event, call); got != map[bool]string{true: "red"}[isRun] {
				t.Errorf("%q was seen as %q", command, got)
			}
		}
	}
}

func TestNeitherExitCodeNorTextIsTrustedAlone(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"out.log": goRed, "whole.txt": goGreen + goRed, "stale.log": goGreen})
	p.Write(".gatehouse/config.toml", "[test]\ncommand = './ci all'\n")
	p.Write("package.json", `{"scripts": {"test:all": "turbo run test"}}`)
	if err := os.Chtimes(p.Path("stale.log"), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command  string
		exitCode int
		output   string
		response object
		want     string
	}{
		{"go test ./...", 0, goGreen, nil, "green"},
		{"go test ./...", 1, goRed, nil, "red"},
		{"go test ./... | tail", 0, goRed, nil, "red"},
		{"go test ./... | tail", 0, goGreen, nil, "green"},
		{"go test ./...", 1, goGreen, nil, "red"},
		{"go test ./... && golangci-lint run", 1, goGreen, nil, "green"},
		{"make test", 0, "all fine\n", nil, "unknown"},
		{"go test ./... | grep ok", 0, goGreen, nil, "unknown"},
		{"go test ./... | grep -E 'ok|FAIL'", 0, goGreen, nil, "green"},
		{"go test ./... | grep -v FAIL", 0, goGreen, nil, "unknown"},
		{"go test ./... | grep -vi fail", 0, goGreen, nil, "unknown"},
		{"go test ./... | grep -iE 'ok|fail'", 0, goGreen, nil, "green"},
		{`go test ./... | grep 'ok\|FAIL'`, 0, goGreen, nil, "green"},
		{"go test ./... | grep -v 'no test files'", 0, goGreen, nil, "green"},
		{"go test ./... | grep -E '^(ok|--- FAIL)'", 0, goGreen, nil, "unknown"},
		{"go test ./... | grep -m1 -E 'ok|FAIL'", 0, goGreen, nil, "unknown"},
		{"go test ./... | sort | tail -1", 0, goGreen, nil, "unknown"},
		{`out=$(go test ./...); echo "$out" | grep ok`, 0, goGreen, nil, "unknown"},
		{`go test ./...; echo "exit $?"; git status | head -1`, 0, goGreen, nil, "green"},
		{"go test ./... >> out.log; grep ok out.log", 0, goGreen, nil, "unknown"},
		{"go vet && go test ./... > stale.log; cat stale.log", 0, goGreen, nil, "unknown"},
		{"./ci all", 0, "fine\n", nil, "green"},
		{"./ci all", 3, "bad\n", nil, "red"},
		{"./ci all", 0, "No tests found\n", nil, "no_tests"},
		{"./ci all", 0, "nothing to do\n", nil, "unknown"},
		{"./ci all | tail", 0, "fine\n", nil, "unknown"},
		{"./ci all; cd ..", 0, "fine\n", nil, "unknown"},
		{"true || ./ci all", 0, "", nil, "unknown"},
		{"go vet && ./ci all", 1, "bad\n", nil, "unknown"},
		{"pnpm -r test | tail -1", 0, goGreen, nil, "unknown"},
		{"npm test --workspaces | tail -3", 0, goGreen, nil, "unknown"},
		{"npm run test:all | tail -3", 0, goGreen, nil, "unknown"},
		{"pnpm -r test", 0, goGreen, nil, "green"},
		{"git stash && go test ./...; git stash pop", 0, goGreen, nil, ""},
		{"git worktree add w && cd w && go test; cd ..; git worktree remove w", 0, goGreen, nil, ""},
		{"timeout 5 go test ./... | tail", 0, goGreen, nil, "unknown"},
		{"true || go test; cat old.log", 0, goGreen, nil, "unknown"},
		{"false && go test; cat stale.log", 0, goGreen, nil, "unknown"},
		{"go test ./... | grep -v '^ok'", 0, "?   \tcalc\t[no test files]\n", nil, "unknown"},
		{"make check", 0, "no findings\n", nil, ""},
		{"npm run testdata", 0, "done\n", nil, ""},
		{"docker run -d app pytest", 0, "4f1c\n", nil, ""},
		{"go test ./... | head -1", 0, goGreen, nil, "unknown"},
		{"go test ./... | head -n 50", 0, goGreen, nil, "green"},
		{"go test ./... >/dev/null; cat old.log", 0, goGreen, nil, "unknown"},
		{`true || go test; printf 'ok  \tcalc\t0.1s\n'`, 0, goGreen, nil, "unknown"},
		{"go test ./... > out.log 2>&1; echo done", 0, "done\n", nil, "red"},
		{"go test ./...", 0, goGreen, object{"persistedOutputPath": p.Path("whole.txt")}, "red"},
		{"go test ./... | tail -1", 0, goGreen, object{"hiddenRunFailure": "tests"}, "unknown"},
		{"go test ./...", 0, goGreen, object{"interrupted": true}, "unknown"},
		{"go test ./...", 0, goGreen, object{"backgroundTaskId": "b1"}, ""},
		{"./scripts/make_test_data.sh", 0, "done\n", nil, ""},
	} {
		p.Write("out.log", goRed)
		event, call := ranCommand(c.command, c.exitCode, c.output)
		for key, value := range c.response {
			call["tool_response"].(object)[key] = value
		}
		if got := seenAs(p, event, call); got != c.want {
			t.Errorf("%q with exit code %d and %v: seen as %q, want %q", c.command, c.exitCode, c.response, got, c.want)
		}
	}
}

func TestRecordReadsEveryCaptureAndPassesItThrough(t *testing.T) {
	t.Parallel()
	p := testbed.NewFolder(t)
	data, err := os.ReadFile(testbed.Testdata("runs/index.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range (testbed.Result{Stdout: string(data)}).Get("@this").Array() {
		file := testbed.Testdata("runs/" + want.Get("file").String())
		got := p.Gatehouse("record", file, "--json", "--command", want.Get("command").String(), "--exit-code", want.Get("exit_code").String())
		for _, key := range []string{"status", "passed", "failed", "skipped"} {
			if want.Get(key).Raw != "null" && got.Get(key).Raw != want.Get(key).Raw {
				t.Errorf("%s: %s is %s, want %s", want.Get("file"), key, got.Get(key).Raw, want.Get(key).Raw)
			}
		}
		if piped := p.Run(p.Read(file), "gatehouse", "record"); piped.Stdout != p.Read(file) || piped.Status != got.Status {
			t.Errorf("%s: in a pipe, status %d and other output", want.Get("file"), piped.Status)
		}
	}
}
