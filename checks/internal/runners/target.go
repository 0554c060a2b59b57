package runners

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// target limits a run to a path or to the name of a test. Its zero value is all tests.
type target struct {
	// path is absolute.
	path string
	// suffix is what followed the path, such as "::test_b".
	suffix string
	// testName is set if there is no path.
	testName string
}

// ForTarget returns the project's test command, limited to a target that the caller typed.
func ForTarget(p *project.Project, dir, targetText string) (TestCommand, error) {
	t, err := parseTarget(p, dir, filepath.ToSlash(targetText))
	if err != nil {
		return TestCommand{}, err
	}
	if t.path != "" {
		dir = t.folder()
	}
	testCommand, err := FindTestCommand(p, dir)
	if err != nil {
		return TestCommand{}, err
	}
	testCommand.Command, err = t.narrow(testCommand)
	return testCommand, err
}

func parseTarget(p *project.Project, dir, text string) (target, error) {
	if text == "" {
		return target{}, nil
	}
	if !isSafeTarget(text) {
		return target{}, fmt.Errorf(
			"target %.100q is not a test file, a folder or a test's name; options and shell text are not accepted", text)
	}
	file, _ := splitTarget(text)
	for _, base := range []string{dir, p.Root} {
		path := project.Join(base, file)
		if !p.Contains(path) {
			return target{}, fmt.Errorf("target %q is outside the project", text)
		}
		if project.Exists(path) {
			suffix := text[min(len(file), len(text)):]
			return target{path: path, suffix: strings.TrimPrefix(suffix, "...")}, nil
		}
	}
	first, _ := utf8.DecodeRuneInString(text)
	looksLikeFile := filepath.Ext(file) != "" && !strings.Contains(file, " ")
	if looksLikeFile || !unicode.IsLetter(first) {
		return target{}, fmt.Errorf("target %q does not exist", text)
	}
	return target{testName: text}, nil
}

// isSafeTarget reports whether text is harmless even to a script that passes it on without quotes.
func isSafeTarget(text string) bool {
	const maxLength = 500
	isShellSyntax := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-./:@+,[]", r)
	}
	switch {
	case len(text) > maxLength:
		return false
	case strings.HasPrefix(text, "-") || strings.Contains(text, " -"):
		return false // an option
	case strings.HasPrefix(text, ":"):
		return false // the name of a test without its file, or one of Gradle's tasks
	case strings.Contains(text, " @"):
		return false // a file of more arguments
	default:
		return !strings.ContainsFunc(text, isShellSyntax)
	}
}

// folder is the target's path if that is a folder, and otherwise the folder that holds it.
func (t target) folder() string {
	if project.IsDir(t.path) {
		return t.path
	}
	return filepath.Dir(t.path)
}

// narrow returns the test command, changed to run only the target.
func (t target) narrow(whole TestCommand) (string, error) {
	if t == (target{}) || t.path == whole.Dir {
		return whole.Command, nil
	}
	commands, err := shell.Parse(whole.Command, whole.Dir)
	if err != nil || len(commands) == 0 {
		return "", fmt.Errorf("the test command %q cannot be read: %w", whole.Command, err)
	}
	inv, _ := Read(commands[len(commands)-1])
	args, ok := t.arguments(inv)
	if !ok {
		return "", fmt.Errorf("%q cannot be narrowed to this target; leave it out", whole.Command)
	}

	command := whole.Command
	if inv.Name == "go" && t.path != "" {
		command = strings.Replace(command, " ./...", "", 1)
	}
	// npm passes on only the arguments after "--".
	if inv.Name == "npm" && !inv.HasOption("--") {
		command += " --"
	}
	for _, arg := range args {
		command += " " + shell.Quote(arg)
	}
	return command, nil
}

// arguments returns what to add to a command so that it runs the target, or false if there is no way.
func (t target) arguments(inv Invocation) ([]string, bool) {
	if t.testName != "" {
		return testNameArguments(inv, t.testName)
	}
	if inv.runner.has(takesGoals) || inv.Pipeline != 0 || len(inv.Redirects) > 0 {
		return nil, false
	}
	relative, _ := filepath.Rel(inv.Dir, t.path)
	switch inv.Name {
	case "go":
		return t.goArguments(relative), true
	case "cargo":
		return cargoArguments(relative), true
	default:
		return []string{pathArgument(relative) + t.suffix}, true
	}
}

// pathArgument starts a path with ./ so that it is not taken for an option or a file of options.
func pathArgument(relative string) string { return "./" + filepath.ToSlash(relative) }

// goArguments names a package, because go test cannot run one file of it.
func (t target) goArguments(relative string) []string {
	packages := pathArgument(filepath.Dir(relative))
	if project.IsDir(t.path) {
		packages = pathArgument(relative) + "/..."
	}
	if testName, ok := strings.CutPrefix(t.suffix, "::"); ok {
		return []string{packages, "-run=" + testName}
	}
	return []string{packages}
}

// cargoArguments can pick only an integration test. For any other path the whole package runs.
func cargoArguments(relative string) []string {
	isInTestsFolder := slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), "tests")
	name, isRust := strings.CutSuffix(filepath.Base(relative), ".rs")
	if isInTestsFolder && isRust {
		return []string{"--test=" + name}
	}
	return nil
}

func testNameArguments(inv Invocation, testName string) ([]string, bool) {
	if inv.Name == "cargo" {
		return []string{testName}, true
	}
	// The runner at the end of a script receives the added options.
	if inner := inv.Contents().Runners; len(inner) > 0 && shell.NodePackageManagers.Has(inv.Name) {
		inv = inner[len(inner)-1]
	}
	options := inv.runner.filterOptions.Words()
	if len(options) == 0 {
		return nil, false
	}
	option := options[0]
	isShortOption := len(option) == len("-k")
	if isShortOption {
		return []string{option, testName}, true
	}
	return []string{option + "=" + testName}, true
}
