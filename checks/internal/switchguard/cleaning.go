package switchguard

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// mayClean is a cheap test of whether [describeCleaning] could find anything.
func mayClean(commandLine string) bool {
	return strings.Contains(commandLine, "clean") || strings.Contains(commandLine, "stash")
}

// describeCleaning is about git clean and git stash, which can take the files that keep a gate on.
func describeCleaning(e *event.Event, command shell.Command) string {
	subcommand, _ := command.Git()
	cleaning, roots := readCleaning(subcommand)
	if !cleaning.Ignored && !cleaning.NotIgnored {
		return ""
	}
	p := e.In(subcommand.Dir).Project()
	vital := p.VitalFiles()
	maps.DeleteFunc(vital, func(file, _ string) bool { return !project.MayHold(roots, project.Join(p.Worktree.Top, file)) })
	repo, err := p.Repo()
	if err != nil {
		return ""
	}
	// If git cannot say, the person is still told once the files are gone.
	files, _ := repo.Cleaned(cleaning, slices.Sorted(maps.Keys(vital)))
	if len(files) == 0 {
		return ""
	}
	var lost []string
	for _, file := range files {
		lost = append(lost, vital[file])
	}
	return "removes the record of " + strings.Join(lost, " and ") + " with git " + subcommand.Name
}

// readCleaning says which untracked files a git command takes, and from where.
func readCleaning(command shell.Command) (git.Cleaning, []string) {
	if command.HasFlag('h', "--help") {
		return git.Cleaning{}, nil
	}
	switch command.Name {
	case "clean":
		return readClean(command)
	case "stash":
		return readStash(command)
	}
	return git.Cleaning{}, nil
}

func readClean(command shell.Command) (git.Cleaning, []string) {
	pathspecs := shell.Operands(command.Args, "-e", "--exclude")
	onlyIgnored := command.HasFlag('X', "-X")
	entersFolders := command.HasFlag('d', "-d") || len(pathspecs) > 0 || onlyIgnored
	if command.HasFlag('n', "--dry-run") || !entersFolders {
		return git.Cleaning{}, nil
	}
	cleaning := git.Cleaning{Ignored: onlyIgnored || command.HasFlag('x', "-x"), NotIgnored: !onlyIgnored}
	for i, arg := range command.Args {
		if pattern, ok := strings.CutPrefix(arg, "--exclude="); ok {
			cleaning.Excludes = append(cleaning.Excludes, pattern)
		} else if i > 0 && slices.Contains([]string{"-e", "--exclude"}, command.Args[i-1]) {
			cleaning.Excludes = append(cleaning.Excludes, arg)
		}
	}
	if len(pathspecs) == 0 {
		pathspecs = []string{"."}
	}
	return cleaning, command.PathspecRoots(pathspecs)
}

func readStash(command shell.Command) (git.Cleaning, []string) {
	pathspecs := shell.Operands(command.Args, "-m", "--message", "-am", "-um")
	action := "push"
	if len(command.Args) > 0 && !strings.HasPrefix(command.Args[0], "-") {
		action = pathspecs[0]
		pathspecs = pathspecs[1:]
	}
	if action != "push" && action != "save" {
		return git.Cleaning{}, nil
	}
	// The words after save are a message.
	if action == "save" || len(pathspecs) == 0 {
		pathspecs = []string{":/"}
	}
	takesAll := command.HasFlag('a', "--all")
	cleaning := git.Cleaning{Ignored: takesAll, NotIgnored: takesAll || command.HasFlag('u', "--include-untracked")}
	return cleaning, command.PathspecRoots(pathspecs)
}
