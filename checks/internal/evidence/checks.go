package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// CheckAssessment is what the runs on record show of one of the project's own checks.
type CheckAssessment struct {
	report.Check
	Definition project.Check
	// LastRun is when the run ended that the status comes from.
	LastRun time.Time
	// HasFailed is also set if it is stale, and its last run was red.
	HasFailed bool
}

// AssessChecks judges the checks that some changes make due.
func AssessChecks(e *event.Event, changes work.Changes) ([]CheckAssessment, error) {
	config, _ := e.Project().Config() // the base reports one that cannot be read
	var all []CheckAssessment
	for _, check := range config.Done.Checks {
		if !IsCheckDue(check, changes.Files(), changes.SourceWithLayout) {
			continue
		}
		assessment, err := assessCheck(e, check, othersOf(check, changes))
		if err != nil {
			return all, err
		}
		all = append(all, assessment)
	}
	return all, nil
}

// IsCheckDue takes the changed files, and those of them that are source.
func IsCheckDue(check project.Check, files []string, source func() []string) bool {
	if len(check.When) == 0 {
		return len(source()) > 0
	}
	return slices.ContainsFunc(files, check.When.Match)
}

// othersOf lists the changed files of a check that a snapshot of the source may lack, such as a CI workflow or a new document.
func othersOf(check project.Check, changes work.Changes) []string {
	return slices.DeleteFunc(check.When.Among(changes.Files()), func(file string) bool {
		return !filekind.BelongsToTool(file) && !filekind.IsForPeople(file)
	})
}

func assessCheck(e *event.Event, check project.Check, others []string) (CheckAssessment, error) {
	p := e.Project()
	command := storedCommand(p, check)
	assessed := func(status report.RunStatus, run checkRun, words string) CheckAssessment {
		message := gate.Printable(fmt.Sprintf("The check %q %s.", check.Name, strings.TrimSuffix(words, ".")))
		result := report.Check{Name: check.Name, Status: status, Command: command, Message: message}
		return CheckAssessment{Check: result, Definition: check, LastRun: run.Time, HasFailed: run.Status == report.Red}
	}
	runs, err := checkRuns.Load(p)
	// A damaged file counts as empty. The next run replaces it.
	if err != nil && !errors.Is(err, project.ErrDamaged) {
		return CheckAssessment{}, err
	}
	runs = slices.DeleteFunc(runs, func(run checkRun) bool { return run.Command != command })
	if len(runs) == 0 {
		return assessed(report.NoRun, checkRun{}, "has not been run"), nil
	}
	now, err := currentSource(e)
	if err != nil {
		return CheckAssessment{}, err
	}
	current := slices.DeleteFunc(slices.Clone(runs), func(run checkRun) bool { return len(run.changedSince(p, now, check, others)) > 0 })
	// A run that could not be read takes nothing away from one that could.
	if i := slices.IndexFunc(current, checkRun.decides); i >= 0 && current[i].Status == report.Green {
		return assessed(report.Green, current[i], "passed"), nil
	} else if i >= 0 {
		red := assessed(report.Red, current[i], "failed"+firstError(current[i].Output))
		red.Output = current[i].Output
		return red, nil
	}
	if len(current) > 0 {
		return assessed(report.UnknownRun, current[0], "has no known result: "+current[0].Why), nil
	}
	last := runs[max(0, slices.IndexFunc(runs, checkRun.decides))]
	changed := cmp.Or(gate.NameSome(last.changedSince(p, now, check, others), gate.FewNames), "its files")
	if last.Status == report.Red {
		return assessed(report.Stale, last, "failed before "+changed+" changed, and has not passed since"), nil
	}
	return assessed(report.Stale, last, "was last run before "+changed+" changed"), nil
}

func (run checkRun) decides() bool { return run.Status != report.UnknownRun }

func (run checkRun) changedSince(p *project.Project, now snapshot.Snapshot, check project.Check, others []string) []string {
	ids := snapshot.Identify(p, slices.AppendSeq(slices.Clone(others), maps.Keys(run.Others)))
	changed := slices.AppendSeq(slices.Clone(run.sourceChangedSince(p, now, check)), maps.Keys(ids))
	slices.Sort(changed)
	return slices.DeleteFunc(slices.Compact(changed), func(file string) bool {
		id, isKnown := run.Others[file]
		return isKnown && id == ids[file]
	})
}

// sourceChangedSince counts a change of layout too, since a linter sees it.
func (run checkRun) sourceChangedSince(p *project.Project, now snapshot.Snapshot, check project.Check) []string {
	if run.Source == now.ID() {
		return nil
	}
	then, err := snapshot.OfChecks.Load(p, run.Source)
	if err != nil {
		return unknownChanges
	}
	if len(check.When) > 0 {
		return check.When.Among(now.ChangedSince(then))
	}
	return slices.DeleteFunc(now.ChangedSince(then), func(file string) bool { return !now.Matters(file) })
}

// firstError picks the line of an output that best says why it failed, and puts a colon before it.
func firstError(output string) string {
	// A package manager first repeats the script.
	isFiller := func(line string) bool { return strings.TrimSpace(line) == "" || strings.ContainsAny(line[:1], ">$") }
	lines := slices.DeleteFunc(strings.Split(output, "\n"), isFiller)
	if len(lines) == 0 {
		return ""
	}
	i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
	return fmt.Sprintf(": %.160s", strings.Join(strings.Fields(lines[max(0, i)]), " "))
}
