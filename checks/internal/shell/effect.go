package shell

import (
	"os"
	"slices"
	"strings"
)

// CommandEffect is what a command does to the files of a working tree.
type CommandEffect int

const (
	// ChangesNoFile is the effect of a command that only reads, or only changes what git keeps.
	ChangesNoFile CommandEffect = iota
	// WritesNamedFiles is the effect of a command that writes only the files that [Writes] lists.
	WritesNamedFiles
	// MayWriteAnyFile is the effect of a program or a script, and of git where it changes files within the work.
	MayWriteAnyFile
	// MovesToOtherCommits is the effect of git where it brings in other work, as a pull or a switch of branch does.
	MovesToOtherCommits
)

// readOnlyPrograms change no file, unless their output is redirected.
var readOnlyPrograms = []string{
	"cat", "cut", "diff", "du", "echo", "false", "file", "grep", "head", "jq", "less", "ls", "nl", "printf", "pwd", "rg",
	"sleep", "stat", "tail", "test", "[", "tr", "tree", "true", "uniq", "wc", "which", "gh", "glab",
}

// Effect says what the command does to files. Whatever the effect, [Writes] lists the files that it names.
func (c Command) Effect() CommandEffect {
	effect := c.programEffect()
	goesToFile := func(redirect Redirect) bool { return !redirect.IsDevice() }
	if effect == ChangesNoFile && slices.ContainsFunc(c.Redirects, goesToFile) {
		return WritesNamedFiles
	}
	return effect
}

// MayEdit reports whether the command could be editing files. Moving to other commits is not editing.
func (c Command) MayEdit() bool {
	effect := c.Effect()
	return effect == WritesNamedFiles || effect == MayWriteAnyFile
}

// programEffect leaves the redirects aside.
func (c Command) programEffect() CommandEffect {
	git, isGit := c.Git()
	script, _ := c.inlineScript()
	switch {
	case isGit:
		return git.gitEffect()
	case c.onlyReads():
		return ChangesNoFile
	case script != "":
		// It may write more than the files that can be found in its text.
		return MayWriteAnyFile
	case len(c.programWrites()) > 0:
		return WritesNamedFiles
	default:
		return MayWriteAnyFile
	}
}

func (c Command) onlyReads() bool {
	// A project's own bin/test is not the shell's test, and nor is the task of "pixi run test".
	if c.LocalPath != "" || c.IsLaunched() {
		return false
	}
	switch c.Name {
	case "", "mkdir":
		return true
	case "sed":
		return !slices.ContainsFunc(c.Args, mayMakeSedWrite)
	case "find":
		return !c.HasOption("-delete", "-exec", "-execdir", "-ok", "-okdir", "-fprint", "-fprintf")
	case "sort":
		_, hasOutputFile := c.Option("-o", "--output")
		return !hasOutputFile
	default:
		return slices.Contains(readOnlyPrograms, c.Name)
	}
}

// mayMakeSedWrite recognises every spelling of -i, and a script with the command "w file".
func mayMakeSedWrite(arg string) bool {
	if strings.HasPrefix(arg, "-") {
		return strings.Contains(arg, "i")
	}
	return strings.Contains(arg, "w ")
}

// gitEffect is for a subcommand, as [Command.Git] returns it.
func (c Command) gitEffect() CommandEffect {
	if c.leavesWorkingTree() {
		return ChangesNoFile
	}
	switch c.Name {
	case "mv", "rm":
		return WritesNamedFiles
	case "apply", "am", "revert", "cherry-pick", "restore", "stash", "reset", "clean":
		return MayWriteAnyFile
	case "checkout":
		if slices.ContainsFunc(c.Args, c.namesFiles) {
			return MayWriteAnyFile
		}
		return MovesToOtherCommits
	case "switch", "pull", "merge", "rebase", "bisect":
		return MovesToOtherCommits
	default:
		return ChangesNoFile
	}
}

// leavesWorkingTree recognises the forms in which a subcommand of git that can change files changes none.
func (c Command) leavesWorkingTree() bool {
	switch c.Name {
	case "rm":
		return c.HasOption("--cached", "-n", "--dry-run")
	case "clean":
		return c.HasFlag('n', "--dry-run")
	case "apply":
		return c.HasOption("--check", "--stat", "--cached") && !c.HasOption("--apply")
	case "restore":
		return c.HasOption("--staged", "-S") && !c.HasOption("--worktree", "-W")
	case "stash":
		return c.HasOption("list", "show", "drop", "clear")
	case "reset":
		return !c.HasOption("--hard", "--merge", "--keep")
	case "checkout", "switch":
		// A new branch with no starting point starts where the work is.
		return c.HasOption("-b", "-B", "-c", "-C") && len(Operands(c.Args)) == 1
	default:
		return false
	}
}

// namesFiles tells the paths of a git checkout from its branch.
func (c Command) namesFiles(arg string) bool {
	if arg == "--" || strings.Contains(arg, "*") {
		return true
	}
	_, err := os.Lstat(c.Path(arg))
	return err == nil
}

// ReplacesFiles reports whether the command has git put other content in the working tree.
func (c Command) ReplacesFiles() bool {
	git, _ := c.Git()
	effect := git.gitEffect()
	return effect == MayWriteAnyFile || effect == MovesToOtherCommits
}

// RestoresFiles is [Command.ReplacesFiles] where the content is a stored version, so that it can undo a change.
func (c Command) RestoresFiles() bool {
	git, _ := c.Git()
	return slices.Contains([]string{"stash", "checkout", "switch", "restore", "reset"}, git.Name) && c.ReplacesFiles()
}
