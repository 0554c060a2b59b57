package shell

import (
	"slices"
	"strings"
)

// Launcher is a program that only starts another, as npx does in "npx jest".
type Launcher struct {
	Name string
	// Args are its own arguments, without the command that it starts.
	Args []string
	// Folder is where it starts the command, as written. [Command.Dir] has followed it already.
	Folder string
	// Packages are the packages of a workspace in which it starts the command, by name or pattern.
	Packages []string
	// InAllPackages is set if it starts the command in each package.
	InAllPackages bool

	// allArgs are Args and the command that it starts.
	allArgs []string
	isPlain bool
}

// IsLaunched reports whether a launcher picks the program, so that its name may be that of a package or a task.
func (c Command) IsLaunched() bool {
	return slices.ContainsFunc(c.Launchers, func(l Launcher) bool { return !l.isPlain })
}

// StartsWith reports whether the command, or one of its launchers, begins with these words, as "npx tsc -b" does with "npx tsc".
func (c Command) StartsWith(words string) bool {
	matches := func(l Launcher) bool {
		line := strings.Join(append([]string{l.Name}, l.allArgs...), " ")
		return strings.HasPrefix(line+" ", words+" ")
	}
	return matches(Launcher{Name: c.Name, allArgs: c.Args}) || slices.ContainsFunc(c.Launchers, matches)
}

// TimeLimit returns the duration given to a timeout command around it, as written, or "".
func (c Command) TimeLimit() string {
	for _, launcher := range slices.Backward(c.Launchers) {
		if launcher.Name == "timeout" {
			return launcher.Args[len(launcher.Args)-1]
		}
	}
	return ""
}

// Launched reads "yarn jest" and "node bin/jest.js" as jest. Such a word may as well be a script or a subcommand,
// so the answer holds only for a program that the caller knows by its name.
func (c Command) Launched() (Command, bool) {
	launched, ok := c.scriptOrProgram()
	if !ok {
		return c, false
	}
	return launched.withoutLaunchers()
}

// Starting returns the command in some of the last arguments, for a caller that knows that this program starts it.
func (c Command) Starting(words []string) Command {
	launched, _ := c.replacedBy(words, Launcher{Args: c.Args[:len(c.Args)-len(words)]}).withoutLaunchers()
	return launched
}

// withoutLaunchers turns "uv run python -m pytest -x" into "pytest -x". It reports false if no program runs.
func (c Command) withoutLaunchers() (Command, bool) {
	for len(c.Launchers) <= maxLaunchers {
		onlyLooksUp := c.Name == "command" && len(c.Args) > 0 && strings.EqualFold(c.Args[0], "-v")
		if onlyLooksUp {
			return c, false
		}
		launched, ok := c.withoutOneLauncher()
		if !ok {
			syntax, _ := syntaxOf(c.Name)
			return c, !syntax.isPlain
		}
		c = launched
	}
	return c, true
}

func (c Command) withoutOneLauncher() (Command, bool) {
	if launched, ok := c.pythonModule(); ok {
		return launched, true
	}
	if launched, ok := c.yarnInWorkspace(); ok {
		return launched, true
	}
	syntax, isListed := syntaxOf(c.Name)
	isInterpreter := syntax.takesScripts && syntax.verbs == ""
	if isListed && !isInterpreter {
		if launched, ok := syntax.launch(c); ok {
			return launched, true
		}
	}
	launched, ok := c.scriptOrProgram()
	return launched, ok && launched.Name == "gatehouse"
}

// scriptOrProgram reads the word that a package manager or an interpreter is given as if it were a program.
func (c Command) scriptOrProgram() (Command, bool) {
	syntax, _ := syntaxOf(c.Name)
	if !syntax.takesScripts {
		return c, false
	}
	syntax.verbs = "run"
	// npm alone takes nothing but its own subcommands.
	syntax.isVerbOptional = c.Name != "npm"
	return syntax.launch(c)
}

func syntaxOf(program string) (launcherSyntax, bool) {
	for _, syntax := range launchers {
		if syntax.programs.Has(program) {
			return syntax, true
		}
	}
	return launcherSyntax{}, false
}

// launch returns the command that a launcher starts. It reports false if the arguments name none.
func (s launcherSyntax) launch(c Command) (Command, bool) {
	words := s.afterOwnArguments(c.Args)
	own := Command{Args: c.Args[:len(c.Args)-len(words)]}
	if c.Name == "env" {
		c.Variables = own.variablesKeptByEnv(c.Variables)
	}
	for len(words) > 0 && strings.Contains(words[0], "=") {
		name, value, _ := strings.Cut(words[0], "=")
		c.Variables = c.Variables.with(name, value)
		words = words[1:]
	}
	if len(words) == 0 {
		return c, false
	}
	if s.dropsDashes && len(words) > 1 && words[1] == "--" {
		words = slices.Concat(words[:1], words[2:])
	}
	folder, _ := own.Option(s.folderOptions.Words()...)
	launcher := Launcher{
		Args:          own.Args,
		Folder:        folder,
		Packages:      own.OptionValues(s.packageOptions.Words()...),
		InAllPackages: own.HasOption(s.allPackagesOptions.Words()...),
		isPlain:       s.isPlain,
	}
	return c.replacedBy(words, launcher), true
}

// afterOwnArguments skips a launcher's options, verb and operands. It returns nothing if the verb is missing.
func (s launcherSyntax) afterOwnArguments(args []string) []string {
	if s.endsAtDashes {
		dashes := slices.Index(args, "--")
		if dashes > 0 && slices.ContainsFunc(args[:dashes], s.verbs.Has) {
			return args[dashes+1:]
		}
	}
	args = s.afterOptions(args)
	switch {
	case len(args) > 1 && s.verbs.Has(args[0]):
		return s.afterOptions(args[1:])
	case s.verbs != "" && !s.isVerbOptional:
		return nil
	default:
		return args[min(s.ownOperands, len(args)):]
	}
}

func (s launcherSyntax) afterOptions(args []string) []string {
	return AfterOptions(args, s.valueOptions.Plus(s.folderOptions).Plus(s.packageOptions).Words()...)
}

// replacedBy makes the command a launcher of the one in words.
func (c Command) replacedBy(words []string, launcher Launcher) Command {
	launcher.Name = c.Name
	launcher.allArgs = c.Args
	c.Launchers = append(slices.Clip(c.Launchers), launcher)
	if launcher.Folder != "" {
		c.Dir, c.partialDir = splitDir(c.pathOrPartial(launcher.Folder))
	}
	c.Name = ProgramName(words[0])
	if !launcher.isPlain {
		// A package may be named with its version or by its file: jest@29, jest.js, phpunit.phar.
		name, _, _ := strings.Cut(c.Name, "@")
		c.Name = strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".phar")
	}
	c.Args = words[1:]
	c.LocalPath = localPath(words[0])
	return c
}

// pythonModule reads both "python -m pytest" and "python -mpytest".
func (c Command) pythonModule() (Command, bool) {
	if !Pythons.Has(c.Name) {
		return c, false
	}
	index := slices.IndexFunc(c.Args, WordList("-m*").Has)
	// A -m after a script belongs to the script.
	if index < 0 || len(Operands(c.Args[:index], "-X", "-W")) > 0 {
		return c, false
	}
	words := c.Args[index+1:]
	if module := strings.TrimPrefix(c.Args[index], "-m"); module != "" {
		words = slices.Concat([]string{module}, words)
	}
	if len(words) == 0 {
		return c, false
	}
	return c.replacedBy(words, Launcher{Args: c.Args[:index]}), true
}

// yarnInWorkspace reads "yarn workspace web test" and "yarn workspaces foreach test", in which yarn starts itself.
func (c Command) yarnInWorkspace() (Command, bool) {
	rest := AfterOptions(c.Args, "--cwd")
	if c.Name != "yarn" || len(rest) < 3 {
		return c, false
	}
	var launcher Launcher
	switch rest[0] {
	case "workspace":
		launcher.Packages = rest[1:2]
		rest = rest[2:]
	case "workspaces":
		launcher.InAllPackages = true
		rest = AfterOptions(rest[2:], "--include", "--exclude", "--from", "-j", "--jobs")
	default:
		return c, false
	}
	launcher.Args = c.Args[:len(c.Args)-len(rest)]
	launcher.Folder, _ = Command{Args: launcher.Args}.Option("--cwd")
	return c.replacedBy(slices.Concat([]string{"yarn"}, rest), launcher), true
}

// isInOtherPackage reports whether a launcher starts the command in a package, whose folder only the workspace knows.
func (c Command) isInOtherPackage() bool {
	return slices.ContainsFunc(c.Launchers, func(l Launcher) bool { return l.InAllPackages || len(l.Packages) > 0 })
}
