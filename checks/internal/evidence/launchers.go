package evidence

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// launcher is a program that starts another, as npx does in "npx jest".
type launcher struct {
	programs wordList
	// verbs are the subcommands that start a program. If there are none, it needs no subcommand.
	verbs wordList
	// valueOptions take a value, as folderOptions and packageOptions also do.
	valueOptions wordList
}

var launchers = []launcher{
	{
		programs:     "npx bunx pnpx uvx cross-env c8 nyc xvfb-run dotenv corepack",
		valueOptions: "-p --package --from --with -e --reporter",
	},
	{programs: nodePackageManagers, verbs: "exec x dlx", valueOptions: "--package"},
	{
		programs:     "uv poetry pipenv pdm hatch rye pixi conda mamba micromamba coverage",
		verbs:        "run",
		valueOptions: "--with --extra --group --python -p -n -e --source --rcfile",
	},
	{programs: "bundle asdf mise rbenv pyenv composer", verbs: "exec"},
	{programs: "go", verbs: "tool"},
	{programs: "php", valueOptions: "-d -c"},
}

// directLaunchers start a runner that is named without a subcommand, as in "yarn jest".
const directLaunchers wordList = "python node pnpm yarn bun"

// locationOptions choose where a program works.
const locationOptions = folderOptions + " " + packageOptions

// removeLaunchers turns a command such as "uv run python -m pytest -x" into "pytest -x".
func (inv *invocation) removeLaunchers() {
	for {
		if strings.HasPrefix(inv.Name, "python") || inv.Name == "py" {
			inv.Name = "python"
		}
		if !inv.removeOneLauncher() {
			return
		}
	}
}

// removeOneLauncher reports whether there was a launcher to remove.
func (inv *invocation) removeOneLauncher() bool {
	rest := shell.AfterOptions(inv.Args, append(folderOptions.words(), inv.packageOptions()...)...)
	if inv.Name == "yarn" && len(rest) > 2 && rest[0] == "workspace" {
		inv.workspacePackage = rest[1]
		inv.Args = rest[2:]
		return true
	}
	if inv.Name == "yarn" && len(rest) > 2 && rest[0] == "workspaces" {
		inv.manyPackages = true
		inv.Args = shell.AfterOptions(rest[2:], "--include", "--exclude", "--from", "-j", "--jobs")
		return true
	}
	// Tools and their versions come before the dashes, as in "mise exec go@1 -- go test".
	dashes := slices.Index(inv.Args, "--")
	if inv.Name == "mise" && dashes > 0 && wordList("exec x").has(inv.Args[0]) {
		return inv.replaceWith(inv.Args[dashes+1:])
	}
	if index, ok := inv.pythonModuleOption(); ok {
		return inv.replaceWithPythonModule(index)
	}
	if directLaunchers.has(inv.Name) && len(rest) > 0 {
		program := strings.TrimSuffix(shell.ProgramName(rest[0]), ".js")
		if _, isRunner := runnerNamed(program); isRunner {
			return inv.replaceWith(rest)
		}
	}
	for _, candidate := range launchers {
		if !candidate.programs.has(inv.Name) {
			continue
		}
		valueOptions := candidate.valueOptions.plus(locationOptions).words()
		if candidate.verbs == "" {
			return inv.replaceWith(shell.AfterOptions(inv.Args, valueOptions...))
		}
		if len(rest) > 0 && candidate.verbs.has(rest[0]) {
			return inv.replaceWith(shell.AfterOptions(rest[1:], valueOptions...))
		}
	}
	return false
}

// pythonModuleOption returns the index of python's own -m. One that follows a script belongs to the script.
func (inv *invocation) pythonModuleOption() (int, bool) {
	if inv.Name != "python" {
		return 0, false
	}
	index := slices.IndexFunc(inv.Args, func(arg string) bool { return strings.HasPrefix(arg, "-m") })
	if index < 0 {
		return 0, false
	}
	followsScript := len(shell.Operands(inv.Args[:index], "-X", "-W")) > 0
	return index, !followsScript
}

// replaceWithPythonModule reads both "-m pytest" and "-mpytest".
func (inv *invocation) replaceWithPythonModule(optionIndex int) bool {
	module := strings.TrimPrefix(inv.Args[optionIndex], "-m")
	rest := inv.Args[optionIndex+1:]
	if module == "" {
		return inv.replaceWith(rest)
	}
	inv.Name = module
	inv.Args = rest
	return true
}

// replaceWith replaces a launcher with the command that it starts, which is the end of its arguments.
// It reports false if those arguments name no program.
func (inv *invocation) replaceWith(launched []string) bool {
	launcherArgs := inv.Args[:len(inv.Args)-len(launched)]
	// Variables may come first, as in "cross-env CI=1 jest".
	for len(launched) > 0 && strings.Contains(launched[0], "=") {
		launched = launched[1:]
	}
	if len(launched) == 0 {
		return false
	}
	inv.applyLocationOptions(launcherArgs)
	if nodePackageManagers.has(inv.Name) {
		launcher := *inv
		launcher.Args = launcherArgs
		inv.manyPackages = launcher.runsManyPackages()
	}
	// A version may follow the name, as in jest@29.
	name, _, _ := strings.Cut(shell.ProgramName(launched[0]), "@")
	name = strings.TrimSuffix(name, ".js")
	inv.Name = strings.TrimSuffix(name, ".phar")
	inv.Args = launched[1:]
	return true
}

// applyLocationOptions follows the options that move a command into a folder or a package.
func (inv *invocation) applyLocationOptions(args []string) {
	options := shell.Command{Args: args}
	if folder, ok := options.Option(folderOptions.words()...); ok {
		inv.Dir = inv.Path(strings.TrimSuffix(folder, "Cargo.toml"))
	}
	options.Name = inv.Name
	if names := (invocation{Command: options}).namedPackages(); len(names) > 0 {
		inv.workspacePackage = strings.Join(names, ",")
	}
}
