package runners

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// KeepsCode reports whether a command is known to leave the meaning of all code as it is:
// a linter, a type checker, a compiler or a formatter, or a task that starts only those.
func KeepsCode(command shell.Command) bool { return newTaskReader().keepsCode(command) }

func (r *taskReader) keepsCode(command shell.Command) bool {
	const (
		checkers shell.WordList = "mypy pyright basedpyright ty ruff flake8 pylint black tsc vue-tsc eslint oxlint biome prettier " +
			"gofmt gofumpt golangci-lint staticcheck rustfmt rubocop phpstan shellcheck"
		checkingVerbs shell.WordList = "vet build fmt check clippy lint"
		fixingOptions shell.WordList = "--fix* --apply* --unsafe* --autocorrect* -a -A"
	)
	inv, _ := Read(command)
	// Unlike Prettier, Biome also applies its linter's fixes with --write.
	fixes := slices.ContainsFunc(inv.Args, fixingOptions.Has) || (inv.Name == "biome" && inv.HasOption("--write"))
	switch {
	case fixes:
		return false
	case checkers.Has(inv.Name) || command.Effect() == shell.ChangesNoFile:
		return true
	case shell.WordList("go cargo deno").Has(inv.Name):
		return len(inv.Args) > 0 && checkingVerbs.Has(inv.Args[0])
	}
	commands := r.parse(inv.Script())
	return len(commands) > 0 && !slices.ContainsFunc(commands, func(inner shell.Command) bool { return !r.keepsCode(inner) })
}
