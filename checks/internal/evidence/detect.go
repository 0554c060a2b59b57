package evidence

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

var errNoCommand = errors.New(`no test command was found; set one in ` + project.ConfigFile + `, as command = "…" under [test]`)

// Suite is a test command and the folder in which it runs.
type Suite struct {
	// Command is shell text.
	Command, Dir string
}

// FindSuite returns the configured command, else that of the nearest package at or above dir.
func FindSuite(p *project.Project, dir string) (Suite, error) {
	config, err := p.Config()
	if err != nil || config.Test.Command != "" {
		return Suite{Command: strings.TrimSpace(config.Test.Command), Dir: p.Root}, err
	}
	for ; project.Contains(p.Root, dir); dir = filepath.Dir(dir) {
		if command := folder(dir).testCommand(dir == p.Root); command != "" {
			return Suite{Command: command, Dir: dir}, nil
		}
		if dir == p.Root {
			break
		}
	}
	return Suite{}, errNoCommand
}

type folder string

func (f folder) has(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return len(glob(string(f), pattern)) > 0 })
}

func (f folder) text(name string) string {
	text, _ := textfile.Read(filepath.Join(string(f), name), 1<<20)
	return text
}

// first returns the command whose marking file is here, else the last one. Its arguments alternate between the two.
func (f folder) first(choices ...string) string {
	for ; len(choices) > 1; choices = choices[2:] {
		if f.has(choices[0]) {
			return choices[1]
		}
	}
	return choices[0]
}

func (f folder) testCommand(isRoot bool) string {
	manifest := gjson.Parse(f.text("package.json"))
	script := manifest.Get("scripts.test").Str
	switch {
	case f.has("go.mod"):
		// Without -v, go test does not count the tests that pass.
		return "go test -v ./..."
	case f.has("Cargo.toml"):
		return "cargo test"
	case script != "" && !strings.Contains(script, "no test specified"):
		return f.first("pnpm-lock.yaml", "pnpm test", "yarn.lock", "yarn test", "bun.lock*", "bun run test", "npm test")
	case manifest.Get("devDependencies.vitest").Exists():
		return "npx --no-install vitest run"
	case manifest.Get("devDependencies.jest").Exists():
		return "npx --no-install jest"
	case f.has(".rspec", "spec/spec_helper.rb", "spec/*_spec.rb"):
		return f.first("Gemfile", "bundle exec rspec", "rspec")
	case f.has("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"):
		return f.first("vendor/bin/phpunit", "vendor/bin/phpunit", "phpunit")
	case f.has("pom.xml"):
		return f.first("mvnw", "./mvnw -B test", "mvn -B test")
	case f.has("build.gradle", "build.gradle.kts"):
		return f.first("gradlew", "./gradlew test", "gradle test")
	case f.has("pyproject.toml", "pytest.ini", "setup.py", "tox.ini"), isRoot && f.has("conftest.py", "test_*.py", "test*/test_*.py"):
		return f.first("uv.lock", "uv run pytest", "poetry.lock", "poetry run pytest", ".venv/bin/pytest", ".venv/bin/pytest", pythonTests())
	case strings.Contains("\n"+f.text("Makefile"), "\ntest:"):
		return "make test"
	}
	return ""
}

func pythonTests() string {
	if _, err := exec.LookPath("pytest"); err == nil {
		return "pytest"
	}
	return "python3 -m unittest"
}
