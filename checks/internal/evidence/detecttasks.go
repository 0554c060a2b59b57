package evidence

import (
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
)

// detectTaskCommand returns the test command of a task runner or a build system here, or "".
func (f folder) detectTaskCommand() string {
	const (
		justRecipe   = `(?m)^@?test( +[*+$]?[\w-]+=\S+| +\*[\w-]+)* *:([^=]|$)`
		taskfileTask = `(?m)^( {2}| {4}|\t)["']?test["']?:`
		denoTask     = `"tasks"\s*:\s*\{[^}]*"test"\s*:`
		cmakeTesting = `(?im)^\s*(enable_testing\s*\(|include\s*\(\s*CTest\s*\))`
	)
	switch {
	case f.hasMiseTestTask():
		return "mise run test"
	case f.matches(justRecipe, "justfile", "Justfile", ".justfile"):
		return "just test"
	case f.matches(taskfileTask, "Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"):
		return "task test"
	case f.matches(`"([^"]*#)?test"\s*:`, "turbo.json", "turbo.jsonc"):
		return "npx --no-install turbo run test"
	case f.has("nx.json"):
		return "npx --no-install nx run-many -t test"
	case f.has("pnpm-workspace.yaml"):
		return "pnpm -r test"
	case f.has("bun.lock", "bun.lockb"):
		return bunCommand(f.packageJSON())
	case f.matches(denoTask, "deno.json", "deno.jsonc"):
		return "deno task test"
	case f.has("deno.json", "deno.jsonc"):
		return "deno test"
	case f.has("noxfile.py"):
		return "nox"
	case f.has("*.sln", "*.slnx"), f.hasDotnetTestProject():
		return "dotnet test"
	case f.matches(cmakeTesting, "CMakeLists.txt"):
		// CTest builds nothing, so alone it would test old code.
		return "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure"
	default:
		return ""
	}
}

// matches reports whether the text of any of the files matches the regular expression.
func (f folder) matches(pattern string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		text := f.read(name)
		return text != "" && regexp.MustCompile(pattern).MatchString(text)
	})
}

func (f folder) hasMiseTestTask() bool {
	for _, name := range []string{"mise.toml", ".mise.toml", ".config/mise.toml"} {
		var config struct{ Tasks struct{ Test any } }
		if toml.Unmarshal([]byte(f.read(name)), &config) == nil && config.Tasks.Test != nil {
			return true
		}
	}
	return f.has("mise-tasks/test", ".mise/tasks/test")
}

// hasDotnetTestProject leaves out other projects, in which "dotnet test" runs nothing.
func (f folder) hasDotnetTestProject() bool {
	return f.has("*[Tt]est*.csproj", "*[Tt]est*.fsproj")
}

func bunCommand(manifest gjson.Result) string {
	if manifest.Get("workspaces").Exists() {
		return "bun run --filter '*' test"
	}
	return "bun test"
}
