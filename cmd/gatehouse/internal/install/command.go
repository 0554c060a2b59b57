package install

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// A hook's command starts hookshim if it finds it. Otherwise it reads its input and succeeds, because
// some hosts block on a failure. At the start of a conversation it also says that the program is missing.
//
// Teammates on every system share one committed command, so each line is valid in two shells.
// PowerShell takes the text from <# to #> for a comment, and the other shell exits before #>.
const (
	shOrPowerShell  = "echo `# <#` >/dev/null; %s; exit #> >$null; %s; exit 0"
	cmdOrPowerShell = "echo `\" <#\" >nul & %s & exit 0 & rem #> >$null; %s; exit 0"
)

// hookCommand returns the command for a POSIX shell or PowerShell.
// program is hookshim's name, its absolute path, or [npmHookshim].
func hookCommand(program string, host *hosts.Host, event string) string {
	return fmt.Sprintf(shOrPowerShell, shCommand(program, host, event), powerShellCommand(program, host, event))
}

// windowsHookCommand returns the command for cmd or PowerShell, or "" if the host has no setting for one.
func windowsHookCommand(program string, host *hosts.Host, event string) string {
	if !host.HasWindowsCommand {
		return ""
	}
	return fmt.Sprintf(cmdOrPowerShell, cmdCommand(program, host, event), powerShellCommand(program, host, event))
}

func shCommand(program string, host *hosts.Host, event string) string {
	var steps []string
	name := "hookshim"
	if program == npmHookshim {
		steps = shNPMSearch(host)
	} else if program != name {
		name = shellQuote(strings.ReplaceAll(program, `\`, "/"))
	}
	steps = append(steps,
		fmt.Sprintf("command -v %s >/dev/null && exec %s --host %s", name, name, host.Name),
		"cat >/dev/null",
	)
	if event == host.Events.SessionStart {
		steps = append(steps, "echo "+shellQuote(missingReply(program, host)))
	}
	return strings.Join(steps, "; ")
}

func powerShellCommand(program string, host *hosts.Host, event string) string {
	var steps []string
	name := "hookshim"
	if program == npmHookshim {
		steps = powerShellNPMSearch(host)
	} else if program != name {
		name = powerShellQuote(program)
	}
	steps = append(steps,
		fmt.Sprintf("if (Get-Command %s -ErrorAction Ignore) { & %s --host %s; exit 0 }", name, name, host.Name),
		"[void][Console]::In.ReadToEnd()",
	)
	if event == host.Events.SessionStart {
		steps = append(steps, "echo "+powerShellQuote(missingReply(program, host)))
	}
	return strings.Join(steps, "; ")
}

func cmdCommand(program string, host *hosts.Host, event string) string {
	var steps []string
	name := "hookshim"
	if program == npmHookshim {
		steps = cmdNPMSearch()
	} else if program != name {
		name = `"` + program + `"`
	}
	steps = append(steps, fmt.Sprintf("%s --host %s 2>nul", name, host.Name), "(if not errorlevel 1 exit 0)")
	if event == host.Events.SessionStart {
		steps = append(steps, "echo "+missingReply(program, host))
	}
	return strings.Join(steps, " & ")
}

// missingReply goes to the agent too, because Codex shows a person nothing when it runs without a terminal.
func missingReply(program string, host *hosts.Host) string {
	reply := `{"systemMessage":"%s","hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"%s"}}`
	if host.ReadsContextAtTop {
		reply = `{"systemMessage":"%s","additionalContext":"%s"}`
	}
	if program == npmHookshim {
		return fmt.Sprintf(reply,
			"gatehouse is not installed, so nothing is checked. Run: npm install",
			"Tell the user once that gatehouse is not installed; npm install installs it.")
	}
	return fmt.Sprintf(reply,
		"gatehouse is not on PATH, so nothing is checked. Install it from a checkout of it with: go install ./cmd/...",
		"Tell the user once that gatehouse is not on PATH; go install ./cmd/... in a checkout of it installs it.")
}

// generatedProgram returns the name or path in a command that init wrote, now or when it wrote only for sh.
// It returns "" for a command that a person has changed.
func generatedProgram(command string, host *hosts.Host, event string) string {
	match := regexp.MustCompile(`command -v (.+?) >/dev/null`).FindStringSubmatch(command)
	if match == nil {
		return ""
	}
	program := strings.ReplaceAll(strings.Trim(match[1], "'"), `'\''`, "'")
	if command == shCommand(program, host, event) || command == hookCommand(program, host, event) {
		return program
	}
	return ""
}

// IsForShOnly reports whether a command is one that init used to write, which does not work on Windows.
func IsForShOnly(command string, host *hosts.Host, event string) bool {
	program := generatedProgram(command, host, event)
	return program != "" && command == shCommand(program, host, event)
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func powerShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
