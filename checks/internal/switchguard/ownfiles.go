package switchguard

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

// describeOwnFileChange is about the folders that hold the gates' settings and records.
func describeOwnFileChange(e *event.Event, change edit.Change) string {
	path := change.Path
	if !hasUnknownPart(path) {
		path = e.Real(path)
		if !e.Project().Reaches(path) {
			return ""
		}
	}
	for _, folder := range []string{project.Folder, tddguard.Folder} {
		_, nameInFolder, isInFolder := strings.Cut(normalise(path)+"/", "/"+folder+"/")
		// The agent is meant to write plans.
		isPlan := folder == project.Folder && strings.HasPrefix(nameInFolder, "plans/")
		changesGuardedFile := isInFolder && !isPlan && !removesNothing(change)
		if changesGuardedFile || removes(change, e.Project().Abs(folder)) {
			return "changes " + strings.TrimSuffix(folder+"/"+nameInFolder, "/")
		}
	}
	return ""
}
