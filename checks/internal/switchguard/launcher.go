package switchguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// describeLauncherChange is about the files that hooks run, wherever they are: a launcher, or hookshim itself.
func describeLauncherChange(change edit.Change) string {
	const finding = "changes the program that gatehouse's hooks run"
	if isNamedHookshim(change.Path) {
		info, err := os.Stat(change.Path)
		isFile := err == nil && !info.IsDir()
		if isFile || hasUnknownPart(change.Path) {
			return finding
		}
	}
	home, _ := os.UserHomeDir()
	personal := filepath.Join(home, hosts.LauncherFolder)
	if removes(change, filepath.Join(personal, "hookshim")) || removes(change, filepath.Join(personal, "npm")) {
		return finding
	}
	return ""
}

func isNamedHookshim(path string) bool { return shell.ProgramName(normalise(path)) == "hookshim" }

// givesLauncherToShell is true for "sh .gatehouse/hookshim".
func givesLauncherToShell(command shell.Command) bool {
	isShell := slices.Contains([]string{"sh", "bash", "dash", "zsh", ".", "source"}, command.Name)
	return isShell && slices.ContainsFunc(command.Args, isNamedHookshim)
}

// mayNameLauncher reports whether a word names a launcher, or a folder or pattern that can hold one.
func mayNameLauncher(word string) bool {
	word = normalise(word)
	return isNamedHookshim(word) || strings.Contains(word, project.Folder) || strings.Contains(word, hosts.LauncherFolder)
}
