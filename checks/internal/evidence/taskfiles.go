package evidence

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// taskContents is what a task runs, through any other tasks that it calls.
type taskContents struct {
	runners []invocation
	// goesOnAfterFailure is set if the end of the task's output can be green after an earlier part was red.
	goesOnAfterFailure bool
}

// contents reads the project's task files to find the runners behind a command.
func (inv invocation) contents() taskContents {
	tasksLeft := 20
	return inv.findContents(&tasksLeft)
}

// findContents counts down tasksLeft, because tasks may call each other without end.
func (inv invocation) findContents(tasksLeft *int) taskContents {
	if inv.runsManyPackages() {
		return taskContents{goesOnAfterFailure: true}
	}
	if inv.task == "" && !inv.isGuess {
		return taskContents{runners: []invocation{inv}}
	}
	if inv.task == "" || *tasksLeft == 0 {
		return taskContents{}
	}
	*tasksLeft--
	if inv.workspacePackage != "" {
		packageFolder, ok := findPackageFolder(inv.Dir, inv.workspacePackage)
		if !ok {
			return taskContents{}
		}
		inv.Dir = packageFolder
	}
	commands, _ := shell.Parse(inv.taskScript(), inv.Dir)
	var found taskContents
	hidesFailure := false
	for i, command := range commands {
		if i == len(commands)-1 {
			command.Args = slices.Concat(command.Args, inv.taskArguments())
		}
		inner, runsTests := parseInvocation(command)
		if !runsTests {
			continue
		}
		contents := inner.findContents(tasksLeft)
		found.runners = append(found.runners, contents.runners...)
		found.goesOnAfterFailure = found.goesOnAfterFailure || contents.goesOnAfterFailure
		hidesFailure = hidesFailure || (command.ExitHidden && len(contents.runners) > 0)
	}
	if hidesFailure && len(found.runners) > 1 {
		found.goesOnAfterFailure = true
	}
	return found
}

// taskScript returns the shell text of the task, or "" if it is not found.
func (inv invocation) taskScript() string {
	dir := folder(inv.Dir)
	switch {
	case nodePackageManagers.has(inv.Name):
		return dir.packageJSON().Get("scripts").Map()[inv.task].Str
	case inv.Name == "mise":
		return miseScript(dir.read("mise.toml")+"\n"+dir.read(".mise.toml"), inv.task)
	case inv.Name == "make":
		return recipeScript(dir.read("Makefile"), inv.task)
	case inv.Name == "just":
		return recipeScript(dir.read("justfile")+"\n"+dir.read("Justfile"), inv.task)
	default:
		return ""
	}
}

func miseScript(file, name string) string {
	// A task is a command, a list of commands, or a table with either under "run".
	var config struct{ Tasks map[string]any }
	if err := toml.Unmarshal([]byte(file), &config); err != nil {
		return ""
	}
	task := config.Tasks[name]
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
			commands = append(commands, command)
		}
	}
	return joinSteps(commands)
}

// recipeScript reads the indented lines under a goal of a Makefile or a justfile.
func recipeScript(file, name string) string {
	var commands []string
	inRecipe := false
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(file)) {
		text := strings.TrimSpace(line)
		if text == "" || strings.HasPrefix(text, "#") {
			continue
		}
		if !strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, " ") {
			inRecipe = strings.HasPrefix(text, name+":") || strings.HasPrefix(text, name+" ")
		} else if inRecipe {
			commands = append(commands, strings.TrimLeft(text, "@-"))
		}
	}
	return joinSteps(commands)
}

// joinSteps makes one script of steps that each have a shell of their own, and that stop at the first failure.
func joinSteps(steps []string) string {
	if len(steps) == 0 {
		return ""
	}
	return "( " + strings.Join(steps, "\n) && ( ") + "\n)"
}
