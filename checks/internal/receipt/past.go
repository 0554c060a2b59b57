package receipt

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// OfCommit gives the findings that a fresh clone of a commit has against its parent, under the present configuration.
// The event is then fit only for other commits.
func OfCommit(e *event.Event, parent, commit string) (Findings, error) {
	e.Project().AsFreshClone = true
	changes, err := work.Between(e.Project(), parent, commit)
	if err != nil {
		return Findings{}, err
	}
	var covered []report.Entry
	mayBePlan := func(file string) bool { return strings.HasSuffix(strings.ToLower(file), ".md") }
	if slices.ContainsFunc(changes.Files(), mayBePlan) {
		covered = blastradius.CoveredByCommit(e, parent, commit)
	}
	return findingsOf(e, changes, covered), nil
}
