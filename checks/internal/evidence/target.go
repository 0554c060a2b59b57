package evidence

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// target narrows a run to a path, a test's name, or both. Its zero value is everything.
type target struct {
	// path is absolute, and suffix what followed it, as in "::test_b".
	path, suffix string
	name         string
}

// parseTarget accepts only text that is harmless even to a script that passes it on unquoted.
func parseTarget(p *project.Project, dir, text string) (target, error) {
	if text == "" {
		return target{}, nil
	}
	if len(text) > 500 || strings.HasPrefix(text, "-") || strings.HasPrefix(text, ":") || strings.Contains(text, " -") || strings.Contains(text, " @") || strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-./:@+,[]", r)
	}) {
		return target{}, fmt.Errorf("target %.100q is not a test file, a folder or a test's name; options and shell text are not accepted", text)
	}
	file, _ := splitTarget(text)
	for _, from := range []string{dir, p.Root} {
		path := project.Join(from, file)
		if !p.Contains(path) {
			return target{}, fmt.Errorf("target %q is outside the project", text)
		}
		if project.Exists(path) {
			return target{path: path, suffix: strings.TrimPrefix(text[min(len(file), len(text)):], "...")}, nil
		}
	}
	if first := []rune(text)[0]; !unicode.IsLetter(first) || filepath.Ext(file) != "" && !strings.Contains(file, " ") {
		return target{}, fmt.Errorf("target %q does not exist", text)
	}
	return target{name: text}, nil
}

// folder is where to look for the target's package.
func (t target) folder(byDefault string) string {
	if t.path == "" {
		return byDefault
	}
	if project.IsDir(t.path) {
		return t.path
	}
	return filepath.Dir(t.path)
}

// narrow returns the suite's command for only the target.
func (t target) narrow(suite Suite) (string, error) {
	if t == (target{}) || t.path == suite.Dir {
		return suite.Command, nil
	}
	commands, err := shell.Parse(suite.Command, suite.Dir)
	if err != nil || len(commands) == 0 {
		return "", fmt.Errorf("the test command %q cannot be read: %w", suite.Command, err)
	}
	in, _ := recognise(commands[len(commands)-1])
	command, args := suite.Command, t.arguments(in)
	if args == nil {
		return "", fmt.Errorf("%q cannot be narrowed to this target; leave it out", suite.Command)
	}
	if in.Name == "go" && t.path != "" {
		command = strings.Replace(command, " ./...", "", 1)
	}
	if in.Name == "npm" && !in.HasOption("--") {
		command += " --"
	}
	for _, arg := range args {
		command += " " + shell.Quote(arg)
	}
	return command, nil
}

// behindScript is the runner that a package's test script ends with, whose options are the ones that count.
func (in invocation) behindScript() invocation {
	if !among("npm pnpm yarn bun", in.Name) || !in.HasOption("test", "t") {
		return in
	}
	commands, _ := shell.Parse(gjson.Get(folder(in.Dir).text("package.json"), "scripts.test").Str, in.Dir)
	if len(commands) > 0 {
		if inner, ok := recognise(commands[len(commands)-1]); ok && !inner.byName {
			return inner
		}
	}
	return in
}

func (t target) arguments(in invocation) []string {
	filters := words(in.behindScript().runner.filters)
	relative, _ := filepath.Rel(in.Dir, t.path)
	// The leading ./ keeps a path from being taken for an option or a file of options.
	path := "./" + filepath.ToSlash(relative)
	switch {
	case in.Name == "cargo" && t.name != "":
		return []string{t.name}
	case t.name != "" && len(filters) > 0 && strings.HasPrefix(filters[0], "-") && len(filters[0]) == 2:
		return []string{filters[0], t.name}
	case t.name != "" && len(filters) > 0:
		return []string{filters[0] + "=" + t.name}
	case t.name != "", in.runner.reports != "", among("make just task rake", in.Name), in.Pipeline != 0, len(in.Redirects) > 0:
		return nil
	case in.Name == "go" && strings.HasPrefix(t.suffix, "::"):
		return append(target{path: t.path}.arguments(in), "-run="+t.suffix[len("::"):])
	case in.Name == "go" && t.folder("") != t.path:
		return []string{"./" + filepath.ToSlash(filepath.Dir(relative))}
	case in.Name == "go":
		return []string{path + "/..."}
	case in.Name == "cargo" && slices.Contains(strings.Split(path, "/"), "tests") && strings.HasSuffix(path, ".rs"):
		return []string{"--test=" + strings.TrimSuffix(filepath.Base(path), ".rs")}
	case in.Name == "cargo":
		return []string{}
	}
	return []string{path + t.suffix}
}
