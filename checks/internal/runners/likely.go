package runners

import (
	"cmp"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// LikelyChecks returns the type check and the linter that a folder's files speak of, if they do.
func LikelyChecks(f Folder) []project.Check {
	var found []project.Check
	if command := cmp.Or(f.taskCommand("typecheck type-check check-types check:types types"), f.typeChecker()); command != "" {
		found = append(found, project.Check{Name: "types", Command: command})
	}
	if command := cmp.Or(f.taskCommand("lint"), f.linter()); command != "" {
		found = append(found, project.Check{Name: "lint", Command: command})
	}
	return found
}

// taskCommand starts the first of some tasks that the project has.
func (f Folder) taskCommand(names shell.WordList) string {
	for _, name := range names.Words() {
		if _, ok := f.nodeScript(name); ok {
			return f.nodePackageManager() + " run " + name
		}
		if _, ok := f.makeGoal(name); ok {
			return "make " + name
		}
		if _, ok := f.justRecipe(name); ok {
			return "just " + name
		}
		if _, ok := f.miseTask(name); ok {
			return "mise run " + name
		}
	}
	return ""
}

func (f Folder) nodePackageManager() string {
	npm, _ := named("npm")
	name, _, _ := strings.Cut(cmp.Or(npm.variantIn(f), "npm"), " ")
	return name
}

func (f Folder) typeChecker() string {
	switch {
	case f.has("tsconfig.json"):
		return "npx --no-install tsc --noEmit"
	case f.has("mypy.ini", ".mypy.ini") || f.matches(`\[(tool\.)?mypy\]`, "pyproject.toml", "setup.cfg"):
		return f.pythonLauncher() + "mypy ."
	case f.has("pyrightconfig.json") || f.matches(`\[tool\.pyright\]`, "pyproject.toml"):
		return f.pythonLauncher() + "pyright"
	}
	return ""
}

func (f Folder) linter() string {
	switch {
	case f.has("ruff.toml", ".ruff.toml") || f.matches(`\[tool\.ruff`, "pyproject.toml"):
		return f.pythonLauncher() + "ruff check ."
	case f.has(".golangci.yml", ".golangci.yaml", ".golangci.toml"):
		return "golangci-lint run"
	case f.has("go.mod"):
		return "go vet ./..."
	case f.has("Cargo.toml"):
		return "cargo clippy"
	case f.has(".rubocop.yml"):
		return "bundle exec rubocop"
	}
	return ""
}

// pythonLauncher is what pytest would be started with, such as "uv run ".
func (f Folder) pythonLauncher() string {
	pytest, _ := named("pytest")
	return strings.TrimSuffix(pytest.variantIn(f), "pytest")
}
