package runners

import "testing"

func TestTheTestCommandIsDetected(t *testing.T) {
	const withScript = `package.json={"scripts": {"test": "jest"}}`
	tests := []struct {
		files []string
		// from is the working directory.
		from        string
		wantCommand string
		wantDir     string
	}{
		{files: []string{"go.mod", withScript}, wantCommand: "go test -v ./..."},
		{files: []string{"Cargo.toml"}, wantCommand: "cargo test"},
		{files: []string{withScript}, wantCommand: "npm test"},
		{files: []string{withScript, "pnpm-lock.yaml", "yarn.lock"}, wantCommand: "pnpm test"},
		{files: []string{withScript, "yarn.lock"}, wantCommand: "yarn test"},
		{files: []string{withScript, "bun.lockb"}, wantCommand: "bun run test"},
		{files: []string{`package.json={"scripts": {"test": "echo no test specified"}}`}},
		{files: []string{`package.json={"devDependencies": {"vitest": "3"}}`}, wantCommand: "npx --no-install vitest run"},
		{files: []string{"spec/a_spec.rb"}, wantCommand: "rspec"},
		{files: []string{".rspec", "Gemfile"}, wantCommand: "bundle exec rspec"},
		{files: []string{"phpunit.xml.dist", "vendor/bin/phpunit"}, wantCommand: "vendor/bin/phpunit"},
		{files: []string{"pom.xml", "mvnw"}, wantCommand: "./mvnw -B test"},
		{files: []string{"build.gradle.kts"}, wantCommand: "gradle test"},
		{files: []string{"pyproject.toml", "uv.lock"}, wantCommand: "uv run pytest"},
		{files: []string{"Makefile=all:\ntest: all\n"}, wantCommand: "make test"},
		{files: []string{"makefile=test:\n"}, wantCommand: "make test"},
		{files: []string{"GNUmakefile=check test : all\n"}, wantCommand: "make test"},
		{files: []string{"GNUmakefile=all:\n", "Makefile=test:\n"}},
		{files: []string{"Makefile=test := a\ntest = a:b\n.PHONY: test\n"}},
		{files: []string{`package.json={"devDependencies": {"jest": "3"}}`}, wantCommand: "npx --no-install jest"},
		{files: []string{"lib/conftest.py"}, from: "lib"},
		{files: []string{".config/mise.toml=tasks.test = 'x'"}, wantCommand: "mise run test"},
		{files: []string{"mise-tasks/test=#!/bin/sh"}, wantCommand: "mise run test"},
		{files: []string{".justfile=@test a='b:c':\n  x\n"}, wantCommand: "just test"},
		{files: []string{"justfile=test name:\n  x\n"}},
		{files: []string{"Taskfile.yml=tasks:\n  build:\n"}},
		{files: []string{"bun.lock", `package.json={"workspaces": []}`}, wantCommand: "bun run --filter '*' test"},
		{files: []string{`deno.json={"tasks": {"test": "x"}}`}, wantCommand: "deno task test"},
		{files: []string{"go.mod", "lib/noxfile.py"}, from: "lib", wantCommand: "go test -v ./..."},
		{files: []string{"Makefile=pretest:\n"}},
		{files: []string{"mise.toml=[tasks.test]\nrun = \"x\"\n"}, wantCommand: "mise run test"},
		{files: []string{"mise.toml=[tools]\n"}},
		{files: []string{"justfile=test *args:\r\n  x\r\n"}, wantCommand: "just test"},
		{files: []string{"justfile=test := \"x\"\n"}},
		{files: []string{"Taskfile.yml=tasks:\n  test:\n"}, wantCommand: "task test"},
		{files: []string{`turbo.json={"tasks": {"test": {}}}`}, wantCommand: "npx --no-install turbo run test"},
		{files: []string{"nx.json"}, wantCommand: "npx --no-install nx run-many -t test"},
		{files: []string{"pnpm-workspace.yaml"}, wantCommand: "pnpm -r test"},
		{files: []string{"pnpm-workspace.yaml", withScript}, wantCommand: "npm test"},
		{files: []string{"bun.lock"}, wantCommand: "bun test"},
		{files: []string{"deno.json"}, wantCommand: "deno test"},
		{files: []string{"noxfile.py"}, wantCommand: "nox"},
		{files: []string{"Shop.sln"}, wantCommand: "dotnet test"},
		{files: []string{"Shop.Tests.csproj"}, wantCommand: "dotnet test"},
		{files: []string{"CMakeLists.txt=project(a)"}},
		{files: []string{"go.mod", "lib/Cargo.toml"}, from: "lib/src", wantCommand: "cargo test", wantDir: "lib"},
		{files: []string{"tests/test_a.py", "poetry.lock"}, from: "tests", wantCommand: "poetry run pytest"},
	}
	for _, test := range tests {
		p := newProject(t, test.files...)
		got, err := FindTestCommand(p, p.Abs(test.from))
		if test.wantCommand == "" {
			if err == nil {
				t.Errorf("%q: got %+v, want an error", test.files, got)
			}
			continue
		}
		want := TestCommand{Command: test.wantCommand, Dir: p.Abs(test.wantDir)}
		if err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", test.files, got, err, want)
		}
	}
}

func TestUnittestIsOnlyForAProjectWithoutPytest(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const testCase = "tests/test_a.py=class A(unittest.TestCase): pass"
	for _, c := range []struct {
		files         []string
		want, missing string
	}{
		{[]string{testCase}, "python3 -m unittest", ""},
		{[]string{testCase, "requirements-dev.txt=pytest"}, "pytest", "pytest"},
		{[]string{testCase, "tests/conftest.py"}, "pytest", "pytest"},
		{[]string{"pyproject.toml", "tests/test_a.py=def test_a(): pass"}, "pytest", "pytest"},
		{[]string{"pyproject.toml", ".venv/bin/pytest"}, ".venv/bin/pytest", ""},
	} {
		p := newProject(t, c.files...)
		got, err := FindTestCommand(p, p.Root)
		if err != nil || got.Command != c.want || got.MissingRunner() != c.missing {
			t.Errorf("%q: got %q, which lacks %q; %v", c.files, got.Command, got.MissingRunner(), err)
		}
	}
}
