package blastradius

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/coveragefile"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const longestReason = 2000

// Defer records why a planned file is not being changed. Any error is a refusal.
func Defer(e *event.Event, planFile, file, reason string) (report.Deferral, error) {
	reason, err := cleanReason(reason)
	if err != nil {
		return report.Deferral{}, err
	}
	a, items, err := openForDeferral(e, planFile)
	if err != nil {
		return report.Deferral{}, err
	}
	item, err := findItem(a, items, file, e.Dir)
	if err != nil {
		return report.Deferral{}, err
	}
	if err := writeDeferral(a, items, *item, reason); err != nil {
		return report.Deferral{}, err
	}
	if item.Status == classify.Covered {
		a.warnings.add("%s has been changed, so it counts as covered; the deferral applies only if that is undone", item.Path)
	}
	item.Status = classify.Deferred

	owed := items.With(classify.Unaddressed)
	result := report.Deferral{Path: item.Path, Reason: reason, CoverageFile: a.coverageFile(), Unaddressed: owed.Entries()}
	result.Warnings = a.warnings
	result.Message = gate.Printable(fmt.Sprintf("Deferred %s. The reason is in %s; commit that with the work. ", item.Path, a.coverageFile()))
	if len(owed) > 0 {
		result.Message += "Still owed: " + listInSentence(owed.Paths()) + "."
	} else {
		result.Message += "Nothing else is owed."
	}
	return result, nil
}

// cleanReason puts a reason on one line, and refuses one that says nothing or too much.
func cleanReason(reason string) (string, error) {
	reason = strings.Join(strings.Fields(gate.Printable(reason)), " ")
	if classify.IsPlaceholderReason(reason) {
		return "", errors.New("a deferral needs a real reason, which the user and reviewers will read: " +
			"say why the file can wait or needs no change")
	}
	if utf8.RuneCountInString(reason) > longestReason {
		return "", fmt.Errorf("the reason is longer than the limit of %d characters; a sentence or two is enough", longestReason)
	}
	return reason, nil
}

func openForDeferral(e *event.Event, planFile string) (*activePlan, classify.Items, error) {
	a, err := openPlan(e, planFile)
	if err != nil {
		return nil, nil, err
	}
	if !a.found() {
		return nil, nil, fmt.Errorf("%w, so there is nothing to defer; name the plan, or set one with: gatehouse plan use FILE", ErrNoPlan)
	}
	if a.namesNoFile() {
		return nil, nil, noFilesError(a)
	}
	s, err := a.assess(Query{})
	// The check's warnings are not about this deferral.
	a.warnings = nil
	if err != nil {
		// The reason is worth keeping even while git cannot answer.
		a.warnings.add("the other files' status could not be checked: %v", err)
		for _, entry := range a.files {
			s.items = append(s.items, classify.NewItem(entry))
		}
	}
	return a, s.items, nil
}

// findItem finds the planned file that name means, from the root or from dir.
func findItem(a *activePlan, items classify.Items, name, dir string) (*classify.Item, error) {
	if len(items) == 0 {
		return nil, fmt.Errorf("%s plans no change to any file, so there is nothing to defer", a.path)
	}
	name = plan.Normalize(name)
	fromDir := a.project.Rel(project.Real(project.Join(dir, name)))
	for _, spelling := range []string{name, name + "/", fromDir} {
		for i := range items {
			if items[i].HasName(spelling) {
				return &items[i], nil
			}
		}
	}
	return nil, fmt.Errorf("%s does not name %.200q, so there is nothing to defer; the nearest planned file is %s",
		a.path, name, nearestPath(name, items.Paths()))
}

func writeDeferral(a *activePlan, items classify.Items, item classify.Item, reason string) error {
	p := a.project
	if !p.Contains(p.Abs(a.path)) {
		return fmt.Errorf("%s is outside the project, where reviewers would not see a deferral; first run: %s",
			a.path, acceptCommand(a.selection))
	}
	err := p.Locked("coverage", func() error {
		before, err := a.readCoverageFile()
		if err != nil {
			return err
		}
		text := before.WithDeferrals(items, classify.Deferrals{item.Path: reason})
		// The text is read back, because an unclosed code fence would swallow the new row.
		after, err := coveragefile.Parse(text)
		if err != nil {
			return fmt.Errorf("%s cannot take the deferral: %w", a.coverageFile(), err)
		}
		readBack, _ := after.Deferrals().ReasonFor(item)
		if readBack != reason {
			return fmt.Errorf("%s cannot take the deferral, and is unchanged; close any open code block or comment in it", a.coverageFile())
		}
		if err := planstore.Publish(p, a.path); err != nil {
			return err
		}
		return coveragefile.Write(p, a.coverageFile(), text)
	})
	if err != nil || a.record == nil {
		return err
	}
	return planstore.Update(p, func(ledger *planstore.Ledger) { ledger.NewDeferrals = true })
}
