package runners

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// The names of each task file, in the order in which its program looks for them.
const (
	makefiles shell.WordList = "GNUmakefile makefile Makefile"
	justfiles shell.WordList = "justfile Justfile .justfile"
	miseFiles shell.WordList = "mise.toml .mise.toml .config/mise.toml"
	// miseTaskFolders hold a script for each task.
	miseTaskFolders shell.WordList = "mise-tasks .mise/tasks"
)

func (f Folder) packageJSON() gjson.Result { return gjson.Parse(f.Read("package.json")) }

func (f Folder) nodeScript(name string) (string, bool) {
	// "npm init" writes a test script that only prints this.
	const placeholder = "no test specified"
	script := f.packageJSON().Get("scripts").Map()[name].Str
	return script, script != "" && !strings.Contains(script, placeholder)
}

func (f Folder) miseTask(name string) (string, bool) {
	for _, file := range miseFiles.Words() {
		if script, ok := miseScript(f.Read(file), name); ok {
			// mise stops a task at its first failing line.
			return "set -e\n" + script, true
		}
	}
	for _, folder := range miseTaskFolders.Words() {
		if file := path.Join(folder, name); f.Read(file) != "" {
			return f.shellScript(file), true
		}
	}
	return "", false
}

func miseScript(text, name string) (string, bool) {
	// A task is a command, a list of commands, or a table with either under "run".
	var config struct{ Tasks map[string]any }
	if err := toml.Unmarshal([]byte(text), &config); err != nil {
		return "", false
	}
	task, found := config.Tasks[name]
	if table, ok := task.(map[string]any); ok {
		task = table["run"]
	}
	steps, isList := task.([]any)
	if !isList {
		steps = []any{task}
	}
	var commands []string
	for _, step := range steps {
		if command, ok := step.(string); ok {
			commands = append(commands, strings.ReplaceAll(command, "\r\n", "\n"))
		}
	}
	return joinSteps(commands), found
}

// shellScript returns the text of a file whose first line names a shell, and "" for any other.
func (f Folder) shellScript(file string) string {
	text := f.Read(file)
	firstLine, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(firstLine, "#!") || !slices.ContainsFunc(wordsOfName(firstLine), shells.Has) {
		return ""
	}
	return text
}

func (f Folder) makeGoal(name string) (string, bool) {
	recipe, ok := f.recipe(makefiles, name)
	return recipe.script("make"), ok
}

func (f Folder) justRecipe(name string) (string, bool) {
	recipe, ok := f.recipe(justfiles, name)
	return recipe.script("just"), ok
}

// script has the program reach the goals that the recipe needs, and then run its commands.
func (r Recipe) script(program string) string {
	var steps []string
	for _, goal := range r.needs {
		steps = append(steps, program+" "+shell.Quote(goal))
	}
	return joinSteps(append(steps, r.Commands...))
}

// recipe reads only the first of the files that is there.
func (f Folder) recipe(files shell.WordList, goal string) (Recipe, bool) {
	for _, file := range files.Words() {
		if text := f.Read(file); text != "" {
			return ReadRecipe(file, text, goal)
		}
	}
	return Recipe{}, false
}

// Recipe is what a Makefile or a justfile does for a goal.
type Recipe struct {
	// Commands each have a shell of their own.
	Commands []string
	// needs are the goals or files that come first.
	needs []string
	// needsArguments is set if it has a parameter without a default.
	needsArguments bool
}

// ReadRecipe reads the indented lines under a goal of a Makefile or a justfile. It reports false if there is no such goal.
func ReadRecipe(file, text, goal string) (Recipe, bool) {
	isJustfile := strings.HasSuffix(strings.ToLower(file), "justfile")
	var recipe Recipe
	found, isInRecipe := false, false
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || trimmed[0] == '#':
		case line[0] != '\t' && line[0] != ' ':
			goals, parameters := readHeading(trimmed, isJustfile)
			isInRecipe = slices.Contains(goals, goal)
			if isInRecipe {
				found = true
				_, needed, _ := strings.Cut(trimmed, ":")
				needed, _, _ = strings.Cut(needed, "#")
				recipe.needs = append(recipe.needs, strings.Fields(needed)...)
				recipe.needsArguments = slices.ContainsFunc(parameters, isRequiredParameter)
			}
		case isInRecipe:
			recipe.Commands = append(recipe.Commands, strings.TrimLeft(trimmed, "@-"))
		}
	}
	return recipe, found
}

// readHeading returns no goals for a line that begins no recipe.
func readHeading(line string, isJustfile bool) (goals, parameters []string) {
	before, after, hasColon := strings.Cut(line, ":")
	words := strings.Fields(strings.TrimPrefix(before, "@"))
	switch {
	case !hasColon || len(words) == 0:
		return nil, nil
	case strings.HasPrefix(strings.TrimLeft(after, ":"), "="):
		return nil, nil // test := 1
	case isJustfile:
		return words[:1], words[1:] // test name="a" *flags:
	case strings.Contains(before, "="):
		return nil, nil // test = a:b
	default:
		return words, nil // test check: build
	}
}

func isRequiredParameter(parameter string) bool {
	return !strings.HasPrefix(parameter, "*") && !strings.Contains(parameter, "=")
}

// joinSteps makes one script of steps that each have a shell of their own, and that stop at the first failure.
func joinSteps(steps []string) string {
	if len(steps) == 0 {
		return ""
	}
	return "( " + strings.Join(steps, "\n) && ( ") + "\n)"
}
