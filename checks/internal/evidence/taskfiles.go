package evidence

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// taskContents is what a task runs, through any other tasks that it calls.
type taskContents struct {
	// runners may include a task runner that starts one for each package.
	runners []invocation
	// goesOnAfterFailure is set if the task has several runners, and starts the next although one has failed.
	goesOnAfterFailure bool
	// hasDryRun is set if a runner is told to report tests without running them.
	hasDryRun bool
}

func (c taskContents) hasManyPackages() bool {
	return slices.ContainsFunc(c.runners, invocation.runsManyPackages)
}

// contents reads the project's task files to find the runners behind a command.
func (inv invocation) contents() taskContents {
	tasksLeft := 20
	return inv.findContents(&tasksLeft)
}

// findContents counts down tasksLeft, because tasks may call each other without end.
func (inv invocation) findContents(tasksLeft *int) taskContents {
	isRunner := inv.task == "" && inv.runner.programs != "" && !inv.isGuess
	if isRunner || inv.runsManyPackages() {
		return taskContents{runners: []invocation{inv}}
	}
	if *tasksLeft == 0 {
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
	script := inv.taskScript()
	commands, _ := shell.Parse(script, inv.Dir)
	var found taskContents
	hidesFailure := false
	for i, command := range commands {
		if i == len(commands)-1 {
			command.Args = slices.Concat(command.Args, inv.taskArguments())
		}
		inner, runsTests := parseInvocation(command)
		if !runsTests {
			reportsPasses := inner.Name == "rspec" || inner.Name == "mocha"
			found.hasDryRun = found.hasDryRun || (reportsPasses && inner.HasOption("--dry-run"))
			continue
		}
		contents := inner.findContents(tasksLeft)
		found.runners = append(found.runners, contents.runners...)
		found.hasDryRun = found.hasDryRun || contents.hasDryRun
		found.goesOnAfterFailure = found.goesOnAfterFailure || contents.goesOnAfterFailure
		hidesFailure = hidesFailure || (command.ExitHidden && len(contents.runners) > 0)
	}
	if hidesFailure && len(found.runners) > 1 && !stopsAtFailure(script) {
		found.goesOnAfterFailure = true
	}
	return found
}

// stopsAtFailure reports whether a script has "set -e", and nothing that could get round it.
func stopsAtFailure(script string) bool {
	setsOption := strings.Contains(script, "set -e") || strings.Contains(script, "set -o errexit")
	return setsOption && !strings.Contains(script, "||") && !strings.Contains(script, "set +e")
}

// taskScript returns the shell text of the task or the script, or "" if it is not found.
func (inv invocation) taskScript() string {
	dir := folder(inv.Dir)
	switch {
	case inv.task == "":
		return inv.scriptFile()
	case nodePackageManagers.has(inv.Name):
		return dir.packageJSON().Get("scripts").Map()[inv.task].Str
	case inv.Name == "mise":
		// mise stops a task at its first failing line.
		return "set -e\n" + miseScript(dir.read("mise.toml")+"\n"+dir.read(".mise.toml"), inv.task)
	case inv.Name == "make":
		return recipeScript(dir.read("Makefile"), inv.task)
	case inv.Name == "just":
		return recipeScript(dir.read("justfile")+"\n"+dir.read("Justfile"), inv.task)
	default:
		return ""
	}
}

// scriptFile returns the text of the project's own shell script, as in "./test.sh" or "sh test.sh".
func (inv invocation) scriptFile() string {
	operands := shell.Operands(inv.Args)
	if shells.has(inv.Name) && len(operands) > 0 {
		return folder(inv.Dir).read(operands[0])
	}
	text := folder(inv.Dir).read(inv.LocalPath)
	firstLine, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(firstLine, "#!") || !slices.ContainsFunc(wordsOfName(firstLine), shells.has) {
		return ""
	}
	return text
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
			commands = append(commands, strings.ReplaceAll(command, "\r\n", "\n"))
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
