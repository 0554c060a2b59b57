package checks

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/switchguard"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/isdlc"
	"github.com/gatehouse/gatehouse/checks/report"
)

// gates run in this order until one blocks.
var gates = []event.Gate{
	// This is first, so that the other gates see the plan.
	blastradius.ApprovalByClearing,
	workflow.StateGuard,
	commandLimits,
	stateWrite,
	isdlc.Corridor,
	isdlc.Sequence,
	isdlc.GateBlocker,
	isdlc.Constitution,
	isdlc.Adequacy,
	isdlc.LeavingImplementation(blastradius.Name, planCoverage),
	tdd.Prompts,
	tdd.SettingsNotice,
	tdd.LintNotice,
	tdd.Gate,
	tdd.Lint,
	blastradius.HandOver,
	workflow.HandOver(planCoverage),
	receipt.HandOver,
	blastradius.Stop,
	receipt.Stop,
	tdd.Stop,
	// The person is asked only about what nothing else blocks.
	tdd.NestedPrompts,
	switchguard.Gate(blastradius.Forgiven, tdd.WaitsForConsent),
}

// recorders all run, in this order, unless a gate has stopped the action.
var recorders = []event.Recorder{
	pruneConversations,
	lostRecords,
	blastradius.Approval,
	blastradius.Proposals,
	blastradius.Briefing,
	blastradius.Starter,
	blastradius.Tracker,
	blastradius.PlanMode,
	receipt.Tracker,
	evidence.Conversations,
	evidence.Recorder,
	builtin.Briefing,
	workflow.Watcher,
	isdlc.DelegationLog,
	workflow.Completion,
	tdd.Conversations,
	tdd.Todos,
	tdd.Edits,
}

// A command meets only these checks in another project whose files it writes.
// The rest judge the command line as a whole, and follow a cd by themselves.
var (
	shellWriteGates     = []event.Gate{workflow.StateGuard, tdd.Gate, switchguard.Gate(blastradius.Forgiven, tdd.WaitsForConsent)}
	shellWriteRecorders = []event.Recorder{blastradius.Starter, blastradius.Tracker, receipt.Tracker, tdd.Edits}
)

var stateWrite = workflow.StateWrite(planCoverage)

// planCoverage gives the workflow's gates the blast radius of the active plan.
func planCoverage(e *event.Event) (report.Coverage, error) {
	return blastradius.Check(e, blastradius.Query{})
}
