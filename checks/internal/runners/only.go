package runners

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Pick asks for some of the tests of a command.
type Pick struct {
	// Files are absolute. With none, the runner keeps those that the command gives it.
	Files []string
	// Names, if any, are the Go tests to run. Other runners run their files whole.
	Names []string
	// StopsEarly ends the run at the first failure.
	StopsEarly bool
}

// picking has a runner's options. A run of a few files could not meet a floor of coverage.
type picking struct {
	always    string
	withFiles string
	// stopEarly ends a run at a failure, and goOn takes it past a file that does not load.
	stopEarly, goOn string
}

func pickingOf(inv Invocation) (picking, bool) {
	if inv.Task != "" || inv.IsGuess {
		return picking{}, false
	}
	found, ok := map[string]picking{
		"go":       {always: "-v -count=1 -vet=off", stopEarly: "-failfast"},
		"vitest":   {always: "--coverage.enabled=false", stopEarly: "--bail=1"},
		"jest":     {always: "--coverage=false", withFiles: "--runTestsByPath", stopEarly: "--bail=1"},
		"mocha":    {stopEarly: "--bail"},
		"bun":      {stopEarly: "--bail=1"},
		"node":     {},
		"tsx":      {},
		"pytest":   {stopEarly: "-x", goOn: "--continue-on-collection-errors"},
		"unittest": {stopEarly: "-f"},
		"rspec":    {stopEarly: "--fail-fast"},
	}[inv.Name]
	return found, ok
}

// Only returns the runner behind a command, started for some files alone. It reports false if there is no way.
// Steps such as a linter are left out, and the programs of node_modules must be on the PATH.
func (t TestCommand) Only(pick Pick) (TestCommand, bool) {
	line, inv, ok := runnerLine(t.Command, t.Dir, 0)
	options, canPick := pickingOf(inv)
	if !ok || !canPick {
		return TestCommand{}, false
	}
	if len(pick.Files) > 0 {
		line = withoutWords(line, inv.Operands) + " " + options.withFiles
	}
	words := append([]string{strings.TrimSpace(line)}, strings.Fields(options.always)...)
	switch {
	case !pick.StopsEarly:
		words = append(words, strings.Fields(options.goOn)...)
	case !strings.Contains(line, "--bail"):
		words = append(words, strings.Fields(options.stopEarly)...)
	}
	if inv.Name == "go" && len(pick.Names) > 0 {
		words = append(words, "-run", shell.Quote("^("+strings.Join(pick.Names, "|")+")$"))
	}
	for _, file := range pick.Files {
		if inv.Name == "go" {
			file = filepath.Dir(file)
		}
		relative, _ := filepath.Rel(inv.Dir, file)
		if word := shell.Quote(pathArgument(relative)); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return TestCommand{Command: strings.Join(words, " "), Dir: inv.Dir}, true
}

func withoutWords(line string, words []string) string {
	for _, word := range words {
		for _, written := range []string{word, `"` + word + `"`, "'" + word + "'"} {
			line = strings.TrimSpace(strings.Replace(line+" ", " "+written+" ", " ", 1))
		}
	}
	return line
}

// runnerLine finds the one part of a line that runs tests, and follows it into the scripts of package.json.
func runnerLine(line, dir string, depth int) (string, Invocation, bool) {
	const deepest = 5
	commands, _ := shell.Parse(line, dir)
	parts := strings.Split(line, "&&")
	if len(parts) != len(commands) || depth == deepest {
		return "", Invocation{}, false
	}
	var found []Invocation
	for i, command := range commands {
		if inv, runsTests := Read(command); runsTests && !inv.IsIndirect {
			inv.Index = i
			found = append(found, inv)
		}
	}
	if len(found) != 1 || found[0].runsManyPackages() {
		return "", Invocation{}, false
	}
	inv := found[0]
	if inv.Task != "" && shell.NodePackageManagers.Has(inv.Name) {
		script, scriptDir := inv.Script()
		return runnerLine(script, scriptDir, depth+1)
	}
	return strings.TrimSpace(parts[inv.Index]), inv, inv.Dir == dir
}
