package blastradius

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/coveragefile"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

const longestReason = 2000

var errNoReason = errors.New("a deferral needs a real reason, which the user and reviewers will read: " +
	"say why the file can wait or needs no change")

// Defer records why planned files are not being changed. Any error is a refusal of them all.
func Defer(e *event.Event, planFile string, names []string, reason string) (report.Deferral, error) {
	reason, err := CleanReason(reason, errNoReason)
	if err != nil {
		return report.Deferral{}, err
	}
	a, items, err := openForDeferral(e, planFile)
	if err != nil {
		return report.Deferral{}, err
	}
	chosen, err := chooseItems(a, items, names, e.Dir, filesToDefer)
	if err != nil {
		return report.Deferral{}, err
	}
	if err := writeDeferrals(a, items, chosen, reason); err != nil {
		return report.Deferral{}, err
	}
	for _, it := range chosen.With(classify.Covered) {
		a.warnings.add("%s has been changed, so it counts as covered; the deferral applies only if that is undone", it.Path)
	}
	deferred := entriesByName(chosen.Entries())
	owed := slices.DeleteFunc(items.With(classify.Unaddressed), func(it classify.Item) bool {
		_, isDeferred := deferred[it.Path]
		return isDeferred
	})
	message := fmt.Sprintf("Deferred %s. The reason is in %s; commit that with the work.",
		listInSentence(chosen.Paths()), a.coverageFile())
	result := confirmDeferral(a, chosen, owed, message)
	result.Reason = reason
	return result, nil
}

// UndoDeferrals takes deferrals back. Any error is a refusal of them all.
func UndoDeferrals(e *event.Event, planFile string, names []string) (report.Deferral, error) {
	a, items, err := openForDeferral(e, planFile)
	if err != nil {
		return report.Deferral{}, err
	}
	var chosen classify.Items
	err = a.project.Locked("coverage", func() error {
		coverage, err := a.readCoverageFile()
		if err != nil {
			return err
		}
		chosen, err = chooseItems(a, items, names, e.Dir, filesDeferredIn(coverage.Deferrals()))
		if err != nil {
			return err
		}
		return coveragefile.Write(a.project, a.coverageFile(), coverage.WithoutDeferrals(chosen))
	})
	if err != nil {
		return report.Deferral{}, err
	}
	message := fmt.Sprintf("Took back the deferral of %s in %s.", listInSentence(chosen.Paths()), a.coverageFile())
	return confirmDeferral(a, chosen, currentItems(a).With(classify.Unaddressed), message), nil
}

func confirmDeferral(a *activePlan, chosen, owed classify.Items, message string) report.Deferral {
	result := report.Deferral{
		Path:         chosen[0].Path,
		Paths:        chosen.Paths(),
		CoverageFile: a.coverageFile(),
		Unaddressed:  owed.Entries(),
	}
	result.Warnings = a.warnings
	result.Message = gate.Printable(message)
	if len(owed) > 0 {
		result.Message += " Still to change or defer: " + listInSentence(owed.Paths()) + "."
	} else {
		result.Message += " No other planned file is left."
	}
	return result
}

// CleanReason puts a reason on one line, and refuses one that says nothing or too much.
func CleanReason(reason string, ifEmpty error) (string, error) {
	reason = strings.Join(strings.Fields(gate.Printable(reason)), " ")
	if classify.IsPlaceholderReason(reason) {
		return "", ifEmpty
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
		return nil, nil, fmt.Errorf("%w, so there is nothing to defer; name the plan, or set one with: %s", ErrNoPlan, advice.Command("plan use FILE"))
	}
	if a.namesNoFile() {
		return nil, nil, noFilesError(a)
	}
	if len(a.files) == 0 {
		return nil, nil, fmt.Errorf("%s plans no change to any file, so there is nothing to defer", a.path)
	}
	return a, currentItems(a), nil
}

// currentItems gives the plan's files their statuses, as far as git can answer.
func currentItems(a *activePlan) classify.Items {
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
	return s.items
}

func writeDeferrals(a *activePlan, items, chosen classify.Items, reason string) error {
	reasons := classify.Deferrals{}
	for _, it := range chosen {
		reasons[it.Path] = reason
	}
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
		if a.deferralsEnded {
			before = before.WithoutRows()
		}
		text := before.WithDeferrals(items, reasons)
		// The text is read back, because an unclosed code fence would swallow the new row.
		after, err := coveragefile.Parse(text)
		if err != nil {
			return fmt.Errorf("%s cannot take the deferral: %w", a.coverageFile(), err)
		}
		written := after.Deferrals()
		for _, it := range chosen {
			readBack, _ := written.ReasonFor(it)
			if readBack != reason {
				return fmt.Errorf("%s cannot take the deferral, and is unchanged; close any open code block or comment in it",
					a.coverageFile())
			}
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
