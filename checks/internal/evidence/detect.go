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

var errNoCommand = errors.New(
	`no test command was found; set one in ` + project.ConfigFile + `, as command = "…" under [test]`)

// Suite is a test command and the folder in which it runs.
type Suite struct {
	// Command is shell text.
	Command string
	Dir     string
}

// FindSuite returns the configured command, else that of the nearest package at or above dir.
func FindSuite(p *project.Project, dir string) (Suite, error) {
	config, err := p.Config()
	if err != nil || config.Test.Command != "" {
		return Suite{Command: strings.TrimSpace(config.Test.Command), Dir: p.Root}, err
	}
	suite, found := findNearest(p, dir, func(f folder) string { return f.detectTestCommand(string(f) == p.Root) })
	if !found {
		// A language's own command, even from a folder above, comes before a task runner's.
		suite, found = findNearest(p, dir, folder.detectTaskCommand)
	}
	if !found {
		return Suite{}, errNoCommand
	}
	return suite, nil
}

// findNearest returns the first command that detect gives, from dir up to the root.
func findNearest(p *project.Project, dir string, detect func(folder) string) (Suite, bool) {
	for project.Contains(p.Root, dir) {
		command := detect(folder(dir))
		if command != "" {
			return Suite{Command: command, Dir: dir}, true
		}
		if dir == p.Root {
			break
		}
		dir = filepath.Dir(dir)
	}
	return Suite{}, false
}

// folder is the absolute path of a folder that may be the top of a package.
type folder string

// has reports whether a file here matches any of the patterns.
func (f folder) has(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return len(glob(string(f), pattern)) > 0 })
}

// read returns "" for a file that cannot be read, or that a link takes out of the checkout.
func (f folder) read(name string) string {
	const maxSize = 1 << 20
	path := filepath.Join(string(f), name)
	if !project.Exists(path) || !project.StaysInCheckout(string(f), path) {
		return ""
	}
	text, _ := textfile.Read(path, maxSize)
	return text
}

func (f folder) packageJSON() gjson.Result { return gjson.Parse(f.read("package.json")) }

// detectTestCommand returns the usual test command for the files here, or "".
func (f folder) detectTestCommand(isRoot bool) string {
	// "npm init" writes a test script that only prints this.
	const placeholderScript = "no test specified"
	manifest := f.packageJSON()
	script := manifest.Get("scripts.test").Str
	switch {
	case f.has("go.mod"):
		// Without -v, go test does not list the tests that pass.
		return "go test -v ./..."
	case f.has("Cargo.toml"):
		return "cargo test"
	case script != "" && !strings.Contains(script, placeholderScript):
		return f.nodeScriptCommand()
	case manifest.Get("devDependencies.vitest").Exists():
		return "npx --no-install vitest run"
	case manifest.Get("devDependencies.jest").Exists():
		return "npx --no-install jest"
	case f.has(".rspec", "spec/spec_helper.rb", "spec/*_spec.rb"):
		return f.ifHas("Gemfile", "bundle exec rspec", "rspec")
	case f.has("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"):
		return f.ifHas("vendor/bin/phpunit", "vendor/bin/phpunit", "phpunit")
	case f.has("pom.xml"):
		return f.ifHas("mvnw", "./mvnw -B test", "mvn -B test")
	case f.has("build.gradle", "build.gradle.kts"):
		return f.ifHas("gradlew", "./gradlew test", "gradle test")
	case f.has("pyproject.toml", "pytest.ini", "setup.py", "tox.ini"):
		return f.pythonCommand()
	case isRoot && f.has("conftest.py", "test_*.py", "test*/test_*.py"):
		// Below the root, these files do not mark the top of a package.
		return f.pythonCommand()
	case strings.Contains("\n"+f.read("Makefile"), "\ntest:"):
		return "make test"
	default:
		return ""
	}
}

// ifHas returns command if the file is here, and otherwise the fallback.
func (f folder) ifHas(file, command, fallback string) string {
	if f.has(file) {
		return command
	}
	return fallback
}

func (f folder) nodeScriptCommand() string {
	switch {
	case f.has("pnpm-lock.yaml"):
		return "pnpm test"
	case f.has("yarn.lock"):
		return "yarn test"
	case f.has("bun.lock*"):
		return "bun run test"
	default:
		return "npm test"
	}
}

func (f folder) pythonCommand() string {
	switch {
	case f.has("uv.lock"):
		return "uv run pytest"
	case f.has("poetry.lock"):
		return "poetry run pytest"
	case f.has(".venv/bin/pytest"):
		return ".venv/bin/pytest"
	}
	if _, err := exec.LookPath("pytest"); err == nil {
		return "pytest"
	}
	return "python3 -m unittest"
}
