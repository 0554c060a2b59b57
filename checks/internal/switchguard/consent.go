package switchguard

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/trust"
)

// describeConsentChange is about the folder in which the person's consent is kept.
func describeConsentChange(e *event.Event, change edit.Change) string {
	const finding = "changes the record of which projects the user trusts"
	if hasUnknownPart(change.Path) {
		if strings.Contains(normalise(change.Path)+"/", "/"+trust.Subfolder+"/") {
			return finding
		}
		return ""
	}
	folder, err := trust.Folder()
	if err != nil {
		return ""
	}
	// A copy of a whole folder could bring the records with it.
	ownFolder := normalise(e.Real(filepath.Dir(folder)))
	if project.Contains(ownFolder, normalise(e.Real(change.Path))) || removes(change, folder) {
		return finding
	}
	return ""
}

// mayGiveConsent reports whether init or "tdd on" may find settings that wait for consent when it runs.
func (g guard) mayGiveConsent(e *event.Event, command shell.Command, earlier []shell.Command) bool {
	variables := slices.Concat(tddguard.LinterVariables, tddguard.JudgeVariables)
	setsVariable := slices.ContainsFunc(variables, func(name string) bool { return strings.Contains(e.Command, name) })
	if setsVariable || !project.IsDir(command.Dir) || slices.ContainsFunc(earlier, mayBringSettings) {
		return true
	}
	there := event.New(e.Context, gate.Action{Dir: command.Dir}, event.Inspect)
	defer there.Close()
	return g.waits(there)
}

func mayBringSettings(command shell.Command) bool {
	if command.Name == "gatehouse" && len(command.Redirects) == 0 {
		return false
	}
	git, isGit := command.Git()
	if isGit {
		return !slices.Contains([]string{"init", "add", "commit", "status", "log", "diff"}, git.Name)
	}
	return command.MayEdit() || command.Name == "gh" || command.Name == "glab"
}
