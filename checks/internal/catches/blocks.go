package catches

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file has the blocks of the TDD and workflow gates. What they block never happens,
// so they are put right when the agent later gets past the same point.

// blockedFiles spare the edits of other files a look at the records.
const blockedFiles conversation.Part[[]string] = "tdd_caught"

// EditBlocked records that the TDD gate blocked an edit of a file.
func EditBlocked(e *event.Event, file, why string) {
	if !slices.Contains(blockedFiles.In(e.Memory()), file) {
		blockedFiles.Change(e.Memory(), func(files *[]string) { *files = append(*files, file) })
	}
	add(e, Catch{Catch: report.Catch{Kind: TDDBlocked, Message: why, Held: true}, Key: KeyOf(file), Subject: file})
}

// EditPassed records that the gate, or the person, has let an edit of that file through.
func EditPassed(e *event.Event, file string, fate report.Fate) {
	if !slices.Contains(blockedFiles.In(e.Memory()), file) {
		return
	}
	blockedFiles.Change(e.Memory(), func(files *[]string) {
		*files = slices.DeleteFunc(*files, func(other string) bool { return other == file })
	})
	settle(e, Catch{Catch: report.Catch{Kind: TDDBlocked}, Key: KeyOf(file)}, fate)
}

// OfPhase is the one catch for all that is blocked in the workflow's present phase.
func OfPhase(e *event.Event) Catch {
	active, _ := e.Workflow()
	c := Catch{Catch: report.Catch{Kind: Workflow, Held: true}, Key: PhaseKey(e, active.Phase), Subject: active.Phase}
	c.Message = gate.Printable(fmt.Sprintf("The workflow blocked a step in the phase %q.", active.Phase))
	return c
}

// PhaseKey tells a phase from that of the same name in another workflow.
func PhaseKey(e *event.Event, phase string) string {
	active, _ := e.Workflow()
	return KeyOf(e.Project().Root, active.StartedAt().Unix(), phase)
}

// PhaseBlocked records a block in the workflow's present phase.
func PhaseBlocked(e *event.Event) { add(e, OfPhase(e)) }

// PhaseFinished takes the result of [OfPhase] from before the workflow moved on.
func PhaseFinished(e *event.Event, phase Catch) { settle(e, phase, report.PutRight) }

// InWorkflow has the blocks of one of the workflow's gates recorded.
func InWorkflow(g event.Gate) event.Gate {
	check := g.Check
	g.Check = func(e *event.Event) (gate.Verdict, error) {
		verdict, err := check(e)
		if err == nil && verdict.Outcome == gate.Block {
			PhaseBlocked(e)
		}
		return verdict, err
	}
	return g
}

func add(e *event.Event, c Catch) { Add(e, WorkOf(e.Project(), "", []string{c.Subject}), c) }

func settle(e *event.Event, passed Catch, fate report.Fate) {
	p := e.Project()
	for _, c := range Open(p) {
		if c.Is(passed) && c.Root == p.Root {
			Settle(p, c, fate)
		}
	}
}
