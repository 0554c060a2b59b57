package tdd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	maxDoubts       = 20
	maxFingerprints = 500
	maxToldLines    = 100
)

// Stop tells the person of what no single edit could show.
var Stop = event.Gate{
	Name:      Name,
	Doc:       "At a stop, names failing tests that were changed, new functions that nothing calls, and logic that a script wrote.",
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Stop && !e.SubagentsRunning },
	Check:     checkStop,
	FailsOpen: true,
}

// cycleRecord is what the gate keeps of a conversation for its stops.
type cycleRecord struct {
	Doubts []rules.Doubt `json:"doubts,omitempty"`
	// Judged has the fingerprints of the production code that the gate has seen being written.
	Judged []string `json:"judged,omitempty"`
	// Told are the lines that the person has been shown.
	Told []string `json:"told,omitempty"`
}

func cycleFile(e *event.Event) string { return project.TDDTurns.Record(e.Conversation) }

func rememberForStop(e *event.Event, rulings []rules.Ruling) error {
	if !slices.ContainsFunc(rulings, func(ruling rules.Ruling) bool { return len(ruling.Added) > 0 }) {
		return nil
	}
	return project.Amend(e.Project(), cycleFile(e), func(record *cycleRecord) {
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
			if doubt.Guard != "" {
				return []string{name + " now recognises the failing test's own input. Make it general before you stop, or the user will be told."}
			}
			if ruling.Outcome != gate.Pass {
				return []string{name + " is new, and nothing in its file calls it. If it is new behaviour and not a helper, write its test first."}
			}
		}
	}
	return nil
}

func checkStop(e *event.Event) (gate.Verdict, error) {
	c := checkerFor(e)
	// With a record, the gate is on in a subproject.
	isOn := c.enabled || (c.guardConfig.Enabled == nil && project.Exists(c.project.Local(cycleFile(e))))
	if !isOn {
		return gate.Verdict{}, nil
	}
	// With a damaged record, at worst one stop says less.
	record, _ := project.Load[cycleRecord](c.project, cycleFile(e))
	turn := receipt.LastTurnOf(e)
	tamperings, err := evidence.TakeTamperings(c.project)
	if err != nil {
		return gate.Verdict{}, err
	}
	unseenLines, unseenDoubts := c.logicFromPrograms(turn, record.Judged)
	doubtLines := rules.Confirm(c.project.Files(), firstN(slices.Concat(record.Doubts, unseenDoubts), maxDoubts))

	var untold []string
	for _, line := range slices.Concat(tamperingLines(tamperings, turn), unseenLines, doubtLines) {
		line = gate.Printable(line)
		if !slices.Contains(record.Told, line) && !slices.Contains(untold, line) {
			untold = append(untold, line)
		}
	}
	if len(untold) == 0 && len(record.Doubts) == 0 {
		return gate.Verdict{}, nil
	}
	err = project.Amend(c.project, cycleFile(e), func(record *cycleRecord) {
		record.Doubts = nil
		record.Told = firstN(slices.Concat(untold, record.Told), maxToldLines)
	})
	return gate.Verdict{Notice: joinLines(untold, max(1, turn.FreeLines))}, err
}

func joinLines(lines []string, room int) string {
	text := strings.Join(firstN(lines, room), "\n")
	if len(lines) > room {
		text += fmt.Sprintf(" There are %d more like these.", len(lines)-room)
	}
	return text
}

func tamperingLines(tamperings []evidence.Tampering, turn *receipt.LastTurn) []string {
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
		if slices.Contains(turn.Findings, finding) {
			line = fmt.Sprintf("The test %.100s was failing when %s was edited.", tampering.Test, finding.Path)
		}
		lines = append(lines, line)
	}
	return lines
}

// isLeftToReceipt reports whether the receipt has named the test, or has seen that it only moved.
func isLeftToReceipt(finding report.WorkFinding, turn *receipt.LastTurn) bool {
	if turn.Examined && finding.Kind == report.TestRemoved {
		return true
	}
	return slices.ContainsFunc(turn.Findings, func(named report.WorkFinding) bool {
		isSameTest := named.Test == finding.Test && (named.Test != "" || !audit.MayExcludeTests(named.Path))
		return isSameTest && named.Kind == finding.Kind && named.Path == finding.Path
	})
}

// logicFromPrograms looks at the code that a script or a generator wrote behind the hook.
// If the tests have run on it, the only doubt is whether anything calls it.
func (c *checker) logicFromPrograms(turn *receipt.LastTurn, judged []string) (lines []string, doubts []rules.Doubt) {
	wasRun := turn.Tests.Status == report.Green || turn.Tests.Status == report.Red
	for _, change := range turn.ProgramsChanges(c.event) {
		name, isJudged := c.judgedName(c.project.Abs(change.Path))
		if !isJudged {
			continue
		}
		names, added := rules.NewLogic(name, change.Before, change.After, judged)
		if wasRun {
			doubts = append(doubts, added...)
		} else if len(names) > 0 {
			lines = append(lines, fmt.Sprintf("A command wrote logic in %s that no test run covers: %s.", name, evidence.NameFiles(names)))
		}
	}
	return lines, doubts
}
