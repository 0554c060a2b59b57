package handover

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// ofCommand reports false unless the command opens a pull request or takes one out of draft.
func ofCommand(command shell.Command) (HandOver, bool) {
	if git, isGit := command.Git(); isGit {
		return ofPush(git)
	}
	if a, ok := apiForm.match(command); ok {
		h, ok := ofAPICommand(command, a)
		h.Dir = command.Dir
		return h, ok
	}
	for _, f := range forms {
		if a, ok := f.match(command); ok {
			return f.read(a, command.Dir)
		}
	}
	return HandOver{}, false
}

// Commits reports whether a program other than git commits, as the tools for stacked branches do.
func Commits(command shell.Command) bool {
	return slices.ContainsFunc(commitForms, func(f commitForm) bool {
		a, ok := f.match(command)
		return ok && (f.onlyWith == "" || len(a.values(f.onlyWith)) > 0)
	})
}

// match reports whether a command has this form, and returns its arguments without the subcommand.
func (f form) match(command shell.Command) (arguments, bool) {
	if !isAlias(f.programs, command.Name) {
		return arguments{}, false
	}
	withValue := f.branch + " " + f.target + " " + f.title + " " + f.dir + " " + f.draftValues + " " + f.otherValues
	a := parseArguments(command.Args, withValue)
	if a.isOn(handsNothingOver) {
		return a, false
	}
	operands := parseArguments(command.Args, withValue+" "+f.globalOptions).operands
	for _, subcommand := range f.subcommands {
		words := strings.Fields(subcommand)
		if len(operands) >= len(words) && slices.EqualFunc(words, operands[:len(words)], isAlias) {
			a.operands = operands[len(words):]
			return a, true
		}
	}
	return a, false
}

func isAlias(aliases, word string) bool { return slices.Contains(strings.Split(aliases, "|"), word) }

func (f form) read(a arguments, dir string) (HandOver, bool) {
	h := HandOver{Dir: dir, Branch: branchName(a.value(f.branch)), Target: branchName(a.value(f.target))}
	if f.endsWithBranch && len(a.operands) > 0 {
		h.Branch = branchOfSubject(a.operands[len(a.operands)-1])
	}
	if a.value(f.dir) != "" && dir != "" {
		h.Dir = hostpath.Absolute(dir, a.value(f.dir))
	}
	marksReady := a.isOn(f.ready) || a.isOff(f.draft)
	marksDraft := a.isOn(f.draft) || a.value(f.draftValues) != "" || isDraftTitle(a.value(f.title), f.draftTitles)
	h.IsDraft = marksDraft || (f.isDraftByDefault && !marksReady)
	return h, marksReady || !f.onlyUpdates
}

func isDraftTitle(title string, draftTitles []string) bool {
	title = strings.ToLower(strings.TrimSpace(title))
	return slices.ContainsFunc(draftTitles, func(prefix string) bool { return strings.HasPrefix(title, prefix) })
}

// branchName reads "branch", "refs/heads/branch", and the "owner:branch" that names a branch of a fork.
func branchName(name string) string {
	return strings.TrimPrefix(name[strings.LastIndex(name, ":")+1:], "refs/heads/")
}

// branchOfSubject returns "" for a pull request's number or address, whose branch only the forge knows.
func branchOfSubject(subject string) string {
	isNumber := strings.Trim(subject, "#!0123456789") == ""
	if isNumber || strings.Contains(subject, "://") {
		return ""
	}
	return branchName(subject)
}
