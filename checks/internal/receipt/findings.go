package receipt

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Findings is what a piece of work did to tests and planned files.
type Findings struct {
	// Vanished are the failing tests that were removed or kept from running, rather than made to pass.
	Vanished []report.WorkFinding
	Others   []report.WorkFinding
	// Accepted are in neither of those lists.
	Accepted []report.WorkFinding
	// NotChecked are the files that could not be scanned.
	NotChecked []string
	// Warnings name the acceptances that could not be read.
	Warnings []string
}

// Open are the findings that nobody has accepted, the vanished tests first.
func (f Findings) Open() []report.WorkFinding { return slices.Concat(f.Vanished, f.Others) }

// All has the accepted findings last, and is never nil.
func (f Findings) All() []report.WorkFinding {
	return append([]report.WorkFinding{}, slices.Concat(f.Open(), f.Accepted)...)
}

func (f Findings) problems() []problem.Problem {
	var problems []problem.Problem
	for i, finding := range f.Open() {
		kind := problem.Finding
		if i < len(f.Vanished) {
			kind = problem.VanishedTest
		}
		problems = append(problems, problem.Problem{
			Kind:   kind,
			Label:  string(finding.Kind),
			Path:   finding.Path,
			Key:    finding.ID,
			Cause:  audit.Sentence(finding),
			Remedy: "[" + finding.ID + "]",
			Offer:  "If that is meant: " + acceptCommand(finding.ID),
		})
	}
	return problems
}

// lines are for someone who has asked, and may be the agent.
func (f Findings) lines() []string {
	var lines []string
	for _, finding := range f.Open() {
		lines = append(lines, audit.Sentence(finding)+" ["+finding.ID+"]")
	}
	for _, finding := range f.Accepted {
		lines = append(lines, fmt.Sprintf("%s [%s] Accepted: %.200s", audit.Sentence(finding), finding.ID, finding.Accepted))
	}
	return lines
}

func acceptCommand(id string) string { return advice.Command("accept " + id + " --reason TEXT") }

// explainsSkips reports whether the tests fall short only by skips that are findings. Those are said once, as findings.
func (f Findings) explainsSkips(tests evidence.Assessment) bool {
	isUnexplained := func(skipped evidence.SkippedTest) bool {
		return !slices.ContainsFunc(f.All(), func(finding report.WorkFinding) bool {
			return finding.Kind == report.TestSkipped && finding.Path == skipped.Path
		})
	}
	return len(tests.Skipped) > 0 && !slices.ContainsFunc(tests.Skipped, isUnexplained)
}

// findingsOf examines the work. covered are the planned files that count as changed.
func findingsOf(e *event.Event, changed work.Changes, covered []report.Entry) Findings {
	changes, unread := changed.Read()
	found, unscanned := audit.Examine(changes, newSurroundings(e.Project(), changed.Head))
	found = append(found, audit.Exclusions(changes)...)
	found = append(found, audit.LoosenedChecks(changes)...)
	found = append(found, unfinishedCode(changes, covered)...)
	found = append(found, changedToPass(e, changed.Base, changes, found)...)
	found = append(found, contradictions(e, changed, changes, found)...)
	found = append(found, unmetRules(e.Project(), changed.Files())...)

	notChecked := slices.Concat(unread, unscanned, audit.UnreadSettings(changes))
	// conftest.py holds both tests and settings.
	slices.Sort(notChecked)
	notChecked = slices.Compact(notChecked)
	vanished := vanishedTests(e, changes)
	isVanished := func(finding report.WorkFinding) bool { return slices.ContainsFunc(vanished, sameSubjectAs(finding)) }
	result := Findings{Vanished: vanished, Others: slices.DeleteFunc(found, isVanished), NotChecked: notChecked}
	audit.Identify(result.Vanished, changes)
	audit.Identify(result.Others, changes)
	result.setAcceptedApart(e.Project(), changed)
	return result
}

// confirmedFindings is for work that has only some of the changed files. What seems lost from those
// may have moved to another file, or gone with its code, so then the others are looked at too.
func confirmedFindings(e *event.Event, changed work.Changes, covered []report.Entry) Findings {
	found := findingsOf(e, changed, covered)
	isLoss := func(finding report.WorkFinding) bool {
		return finding.Cause.Act == report.Contradicted ||
			slices.Contains([]report.FindingKind{report.TestRemoved, report.TestWeakened, report.RuleUnmet}, finding.Kind)
	}
	if !slices.ContainsFunc(found.Open(), isLoss) {
		return found
	}
	whole, err := work.Since(e.Project(), changed.Base)
	hasOtherFiles := slices.ContainsFunc(whole.Files(), func(file string) bool { return !changed.Has(file) })
	if err != nil || !hasOtherFiles {
		return found
	}
	found = findingsOf(e, whole, covered)
	found.Others = slices.DeleteFunc(found.Others, func(finding report.WorkFinding) bool { return !changed.Has(finding.Path) })
	return found
}

func sameSubjectAs(finding report.WorkFinding) func(report.WorkFinding) bool {
	return func(other report.WorkFinding) bool {
		return other.Kind == finding.Kind && other.Path == finding.Path && other.Test == finding.Test
	}
}

// unfinishedCode leaves out the stubs of a planned file that has nothing else.
func unfinishedCode(changes []audit.Change, covered []report.Entry) []report.WorkFinding {
	hollow := hollowChanges(changes, covered)
	isInHollowFile := func(stub report.WorkFinding) bool {
		return slices.ContainsFunc(hollow, func(file report.WorkFinding) bool { return file.Path == stub.Path })
	}
	return append(hollow, slices.DeleteFunc(audit.Stubs(changes), isInHollowFile)...)
}

func hollowChanges(changes []audit.Change, covered []report.Entry) []report.WorkFinding {
	isPlanned := map[string]bool{}
	for _, entry := range covered {
		isPlanned[entry.Path] = entry.Change != report.Delete
	}
	var found []report.WorkFinding
	for _, change := range changes {
		if !isPlanned[change.Path] {
			continue
		}
		if finding, isHollow := audit.Hollow(change); isHollow {
			found = append(found, finding)
		}
	}
	return found
}

// vanishedTests compares each failing test's file with how it was when the test failed,
// since a test that was written and removed in this work is not in the base.
func vanishedTests(e *event.Event, changes []audit.Change) []report.WorkFinding {
	p := e.Project()
	var vanished []report.WorkFinding
	for _, test := range evidence.FailingTests(e) {
		if test.Path == "" || !p.Contains(p.Abs(test.Path)) {
			continue
		}
		text, err := p.ReadOrEmpty(p.Abs(test.Path), work.LargestFileRead)
		if err != nil || !test.IsSilenced(text) {
			continue
		}
		// The other changes show whether it only moved, or went with the code that it tested.
		others := slices.DeleteFunc(slices.Clone(changes), func(change audit.Change) bool { return change.Path == test.Path })
		own := audit.Change{Path: test.Path, Before: test.Text, After: text, Existed: true, Exists: text != ""}
		finding, found := test.Silencing(append(others, own))
		if found && !slices.ContainsFunc(vanished, sameSubjectAs(finding)) {
			vanished = append(vanished, finding)
		}
	}
	return vanished
}
