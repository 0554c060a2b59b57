package checks

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/switchguard"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// gates run in this order until one blocks. Those that only keep records come last,
// so that a blocked action leaves no record.
var gates = []event.Gate{
	commandLimits,
	workflow.StateGuard,
	stateWrite,
	workflow.Corridor,
	workflow.Sequence,
	workflow.GateBlocker,
	workflow.Constitution,
	workflow.Adequacy,
	workflow.LeavingImplementation(blastradius.Name, radius),
	tdd.Prompts,
	tdd.LintNotice,
	tdd.Gate,
	blastradius.HandOver,
	blastradius.Stop,
	// The person is asked only about what nothing else blocks.
	switchguard.Gate(blastradius.Forgiven),

	blastradius.Approval,
	blastradius.Briefing,
	blastradius.Tracker,
	evidence.Conversations,
	evidence.Recorder,
	workflow.Briefing,
	workflow.Watcher,
	workflow.DelegationLog,
	workflow.Completion,
	tdd.Conversations,
	tdd.Todos,
	tdd.Lint,
}

var stateWrite = workflow.StateWrite(radius)

// radius hands one gate's answer to the others.
func radius(e *event.Event) (report.Coverage, error) {
	return blastradius.Check(e, blastradius.Query{})
}
