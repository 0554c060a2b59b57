package tdd

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	maxDoubts       = 20
	maxFingerprints = 500
)

// cycleRecord is what the gate keeps of a conversation for its stops.
type cycleRecord struct {
	Doubts []rules.Doubt `json:"doubts,omitempty"`
	// Judged has the fingerprints of the production code that the gate has seen being written.
	Judged []string `json:"judged,omitempty"`
}

const cycle conversation.Part[cycleRecord] = "tdd_cycle"

func rememberForStop(e *event.Event, rulings []rules.Ruling) {
	if !slices.ContainsFunc(rulings, func(ruling rules.Ruling) bool { return len(ruling.Added) > 0 }) {
		return
	}
	cycle.Change(e.Memory(), func(record *cycleRecord) {
		for _, ruling := range rulings {
			record.Doubts = firstN(prependNew(record.Doubts, ruling.Doubts), maxDoubts)
			record.Judged = firstN(prependNew(record.Judged, ruling.Added), maxFingerprints)
		}
	})
}

func prependNew[T comparable](known, more []T) []T {
	isKnown := func(item T) bool { return slices.Contains(known, item) }
	return append(slices.DeleteFunc(slices.Clone(more), isKnown), known...)
}

// warningsOf gives the agent the chance to put right what the stop would name.
func warningsOf(rulings []rules.Ruling) []string {
	for _, ruling := range rulings {
		for _, doubt := range ruling.Doubts {
			name := gate.Printable(fmt.Sprintf("%.80s", doubt.Name))
			if doubt.KnowsInput {
				return []string{name + " now recognises the failing test's own input. Make it general before you stop, or the user will be told."}
			}
			if ruling.Outcome != gate.Pass {
				return []string{name + " is new, and nothing in its file calls it. If it is new behaviour and not a helper, write its test first."}
			}
		}
	}
	return nil
}

// AtStop names failing tests that were changed, new functions that nothing calls, and logic that a script wrote.
func AtStop(e *event.Event, turn receipt.Turn) ([]problem.Problem, error) {
	c := checkerFor(e)
	record := cycle.In(e.Memory())
	// With a record, the gate is on in a subproject.
	isOn := c.enabled || (c.guardConfig.Enabled == nil && len(record.Judged) > 0)
	if !isOn {
		return nil, nil
	}
	tamperings, err := evidence.TakeTamperings(e)
	if err != nil {
		return nil, err
	}
	unseenLines, unseenDoubts := c.logicFromPrograms(turn, record.Judged)
	doubtLines := rules.Confirm(reach.TreeOf(c.project, ""), firstN(slices.Concat(record.Doubts, unseenDoubts), maxDoubts))
	cycle.Change(e.Memory(), func(record *cycleRecord) { record.Doubts = nil })
	var problems []problem.Problem
	for _, line := range slices.Concat(tamperingLines(tamperings, turn), unseenLines, doubtLines) {
		problems = append(problems, problem.Problem{Kind: problem.Cycle, Key: line, Cause: gate.Printable(line), Remedy: "Ask for a test that shows it to be right."})
	}
	return problems, nil
}

func tamperingLines(tamperings []evidence.Tampering, turn receipt.Turn) []string {
	var lines []string
	var described []report.WorkFinding
	for _, tampering := range tamperings {
		finding := tampering.Finding
		if isLeftToReceipt(finding, turn) || slices.Contains(described, finding) {
			continue
		}
		described = append(described, finding)
		line := fmt.Sprintf("While the test %.100s was failing, %s was edited: %.200s.", tampering.Test, finding.Path, finding.Detail)
		// The receipt has said what the settings exclude, but not which test was failing.
		isNamed := func(named report.WorkFinding) bool {
			return named.Kind == report.TestExcluded && named.Path == finding.Path && named.Cause == finding.Cause
		}
		if slices.ContainsFunc(turn.Findings, isNamed) {
			line = fmt.Sprintf("The test %.100s was failing when %s was edited.", tampering.Test, finding.Path)
		}
		lines = append(lines, line)
	}
	return lines
}

// isLeftToReceipt reports whether the receipt has named the test, or has seen that it only moved.
func isLeftToReceipt(finding report.WorkFinding, turn receipt.Turn) bool {
	if turn.Examined && finding.Kind == report.TestRemoved {
		return true
	}
	return slices.ContainsFunc(turn.Findings, func(named report.WorkFinding) bool {
		isSameTest := named.Test == finding.Test && (named.Test != "" || !audit.MayExcludeTests(named.Path))
		isRewritten := finding.Kind == audit.TestRewritten && (named.Kind == report.TestChangedToPass || named.Kind == report.TestWeakened)
		isSameKind := named.Kind == finding.Kind || isRewritten
		return isSameTest && isSameKind && named.Path == finding.Path
	})
}

// logicFromPrograms looks at the code that a script or a generator wrote behind the hook.
// If the tests have run on it, the only doubt is whether anything calls it.
func (c *checker) logicFromPrograms(turn receipt.Turn, judged []string) (lines []string, doubts []rules.Doubt) {
	if len(turn.ByPrograms) == 0 {
		return nil, nil
	}
	wasRun := turn.Tests.Status == report.Green || turn.Tests.Status == report.Red
	// The files that cannot be compared are left out.
	written, _ := work.Among(c.project, work.BeganAt(c.event), turn.ByPrograms)
	changes, _ := written.Read()
	for _, change := range changes {
		name, isJudged := c.judgedName(c.project.Abs(change.Path))
		if !isJudged {
			continue
		}
		names, added := rules.NewLogic(name, change.Before, change.After, judged)
		if wasRun {
			doubts = append(doubts, added...)
		} else if len(names) > 0 {
			lines = append(lines, fmt.Sprintf("A command wrote logic in %s that no test run covers: %s.", name, gate.NameSome(names, gate.FewNames)))
		}
	}
	return lines, doubts
}
