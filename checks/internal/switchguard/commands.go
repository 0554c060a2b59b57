package switchguard

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// maxFilesNamed limits how many dropped files a message lists.
const maxFilesNamed = 5

func describeCommand(e *event.Event, command shell.Command, dropped DroppedFiles) string {
	asksForHelp := command.HasOption("-h", "--help")
	switch {
	case command.Name == "hookshim" && !asksForHelp:
		// The agent could send a payload that claims to come from the person.
		return "runs hookshim by hand (gatehouse explain shows its verdict)"
	case command.Name == "gatehouse" && !asksForHelp && !command.HasOption("--dry-run"):
		return describeGatehouseCommand(e, command, dropped)
	case switchesPluginOff(command):
		return "switches gatehouse's plugin off"
	}
	return ""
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

func describeGatehouseCommand(e *event.Event, command shell.Command, dropped DroppedFiles) string {
	words := shell.Operands(command.Args, "-C", "--dir", "--host", "--scope")
	subcommand := strings.Join(words[:min(len(words), 2)], " ")
	switch subcommand {
	case "plan drop", "tdd off", "workflow approve", "workflow cancel", "uninstall":
		return "runs gatehouse " + subcommand
	case "plan use":
		if len(words) > 2 {
			return describePlanUse(e, command, words[2], dropped)
		}
	}
	return ""
}

func describePlanUse(e *event.Event, command shell.Command, planArg string, dropped DroppedFiles) string {
	if dir, ok := command.Option("-C", "--dir"); ok {
		command.Dir = command.Path(dir)
	}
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
	named := files[:min(len(files), maxFilesNamed)]
	return "accepts a plan without " + strings.Join(named, ", ") + ", still owed"
}
