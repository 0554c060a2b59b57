package install

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// command returns a hook's command. Teammates on every system share it, so it is valid in both sh and PowerShell,
// unless the host has a second command for Windows. PowerShell takes hookshim.cmd for hookshim.
func (l launcher) command(host *hosts.Host, event string) string {
	command := l.changeFolder(host) + l.folder + "/hookshim " + launcherArgs(host, event)
	// Some hosts block a call whose hook fails. None blocks a start, where the failure shows that the launcher is gone.
	if event == host.Events.SessionStart {
		return command
	}
	return command + "; exit 0"
}

// changeFolder returns the step that goes to where the launcher must start, if the host may start it elsewhere.
func (l launcher) changeFolder(host *hosts.Host) string {
	// PowerShell reads -L as -LiteralPath. It then stays where it is in a host that gives it no such variable.
	const toVariable = `cd -L "${%s}"; `
	switch {
	case l.folder == personalFolder:
		return ""
	case l.folder == pluginFolder:
		return fmt.Sprintf(toVariable, "CLAUDE_PLUGIN_ROOT")
	case host.HooksLeaveProject:
		return fmt.Sprintf(toVariable, host.ProjectDirVariable)
	case host.HooksStartInSubfolder:
		return fmt.Sprintf(`until [ -f %s ] || [ "$PWD" = / ]; do cd ..; done; `, DisplayPath(".", host.HooksFile(".", Project)))
	}
	return ""
}

// windowsCommand returns the command for PowerShell or cmd, or "" if the host has no setting for one.
func (l launcher) windowsCommand(host *hosts.Host, event string) string {
	if !host.HasWindowsCommand {
		return ""
	}
	run := strings.ReplaceAll(strings.TrimPrefix(l.folder, "~/"), "/", `\`) + `\hookshim ` + launcherArgs(host, event)
	if l.folder == personalFolder {
		return `cmd /c "cd /d %USERPROFILE% & ` + run + `"`
	}
	// cmd passes the second statement to the launcher, which ignores it.
	return run + "; if (!$?) { cd (git rev-parse --show-toplevel); " + run + " }"
}

func launcherArgs(host *hosts.Host, event string) string {
	if event == host.Events.SessionStart {
		return host.Name + " start"
	}
	return host.Name
}

// longCommand matches what init wrote before there were launchers: for sh alone, or with a half for PowerShell.
var longCommand = regexp.MustCompile("^(echo `# <#` >/dev/null; )?" +
	`(\[ -z "\$ZSH_VERSION" \].*; )?` +
	`command -v (hookshim|'.*') >/dev/null && exec (hookshim|'.*') --host \w+; cat >/dev/null` +
	`(; echo '[^']*')?(; exit #> .*; exit 0)?$`)

// isPersonsWindowsCommand is false for no command, and for the one that init wrote beside a long command.
func isPersonsWindowsCommand(command string) bool {
	isLong := strings.HasPrefix(command, "echo `\" <#\" >nul & ") && strings.HasSuffix(command, "; exit 0")
	return command != "" && !isLong
}
