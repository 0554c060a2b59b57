package switchguard

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// maxFilesNamed limits how many dropped files a message lists.
const maxFilesNamed = 5

// optionsWithValue are those of gatehouse's commands that the guard reads.
var optionsWithValue = []string{"-C", "--dir", "--host", "--scope", "--command", "--exit-code", "--reason", "--base"}

// describeCommand also gets the commands that come earlier on the line.
func (g guard) describeCommand(e *event.Event, command shell.Command, earlier []shell.Command) string {
	asksForHelp := hasSwitch(command, "-h") || hasSwitch(command, "--help")
	switch {
	case command.Name == "hookshim" && !asksForHelp, givesLauncherToShell(command):
		// The agent could send a payload that claims to come from the person.
		return "runs hookshim by hand (gatehouse explain shows its verdict)"
	case command.Name == "gatehouse" && !asksForHelp && !hasSwitch(command, "--dry-run"):
		return g.describeGatehouseCommand(e, command, earlier)
	case command.Name == "chmod" && slices.ContainsFunc(command.Args, mayNameLauncher):
		return "changes who may run gatehouse's launcher"
	case command.Name == "git":
		return describeCleaning(e, command)
	case removesNPMPackage(command):
		return "removes gatehouse's npm package"
	case switchesPluginOff(command):
		return "switches gatehouse's plugin off"
	}
	return ""
}

// hasSwitch reports whether an option without a value is on. A word after "--" or an option's value is no option.
func hasSwitch(command shell.Command, name string) bool {
	isOn := false
	for i := 0; i < len(command.Args) && command.Args[i] != "--"; i++ {
		arg := command.Args[i]
		switch {
		case slices.Contains(optionsWithValue, arg):
			i++
		case arg == name:
			isOn = true
		case strings.HasPrefix(arg, name+"="):
			isOn = arg == name+"=true"
		}
	}
	return isOn
}

func removesNPMPackage(command shell.Command) bool {
	isPackageManager := slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, command.Name)
	removes := command.HasOption("uninstall", "un", "remove", "rm", "r")
	return isPackageManager && removes && slices.ContainsFunc(command.Args, namesOurPackage)
}

// namesOurPackage accepts a platform's package too, and the name without a scope that earlier settings start.
func namesOurPackage(word string) bool {
	return word == "gatehouse" || strings.HasPrefix(word, hosts.NPMPackage)
}

func switchesPluginOff(command shell.Command) bool {
	words := shell.Operands(command.Args)
	isPluginCommand := len(words) > 0 && strings.HasPrefix(words[0], "plugin")
	if !isPluginCommand || !slices.ContainsFunc(words, namesOurPlugin) {
		return false
	}
	return slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool {
		return command.Name == host.Name && command.HasOption(host.PluginOffVerbs...)
	})
}

// namesOurPlugin accepts the plugin's name with or without a marketplace.
func namesOurPlugin(word string) bool {
	return word == "gatehouse" || strings.HasPrefix(word, "gatehouse@")
}

func (g guard) describeGatehouseCommand(e *event.Event, command shell.Command, earlier []shell.Command) string {
	words := shell.Operands(command.Args, optionsWithValue...)
	if len(words) == 0 {
		return ""
	}
	switch words[0] {
	case "trust", "accept":
		return "runs gatehouse " + words[0]
	case "test":
		return describeTestCommand(e, inOwnFolder(command))
	case "record":
		return describeRecord(e, command, words[1:], earlier)
	}
	subcommand := strings.Join(words[:min(len(words), 2)], " ")
	switch subcommand {
	case "init", "tdd on":
		if g.mayGiveConsent(e, inOwnFolder(command), earlier) {
			return "runs gatehouse " + subcommand + " and so may trust the project's linter or judge"
		}
	case "plan drop", "tdd off", "workflow approve", "workflow cancel", "uninstall":
		return "runs gatehouse " + subcommand
	case "plan use":
		if len(words) > 2 {
			return describePlanUse(e, inOwnFolder(command), words[2], g.dropped)
		}
	}
	return ""
}

func describePlanUse(e *event.Event, command shell.Command, planArg string, dropped DroppedFiles) string {
	planPath := command.Path(planArg)
	// An edit of the plan on the same command line has not happened yet, so its effect is not known.
	for _, change := range e.Changes() {
		if change.Path == planPath && project.Exists(planPath) {
			return "changes a plan and accepts it as changed"
		}
	}
	inCommandDir := e.In(command.Dir)
	planName := inCommandDir.Project().Rel(project.Real(planPath))
	files := dropped(inCommandDir, planName)
	if len(files) == 0 {
		return ""
	}
	return "accepts a plan without " + gate.NameSome(files, maxFilesNamed) + " (neither changed nor deferred)"
}

// inOwnFolder moves a gatehouse command to the folder that its last -C or --dir names.
func inOwnFolder(command shell.Command) shell.Command {
	moved := command
	for i, arg := range command.Args {
		takesNextWord := arg == "-C" || arg == "--dir"
		switch {
		case arg == "--":
			return moved
		case takesNextWord && i+1 < len(command.Args):
			moved.Dir = command.Path(command.Args[i+1])
		case strings.HasPrefix(arg, "--dir="):
			moved.Dir = command.Path(strings.TrimPrefix(arg, "--dir="))
		case strings.HasPrefix(arg, "-C"):
			moved.Dir = command.Path(strings.TrimPrefix(arg[len("-C"):], "="))
		}
	}
	return moved
}
