package checks

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/switchguard"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/isdlc"
	"github.com/gatehouse/gatehouse/checks/report"
)

// gates run in this order until one blocks.
var gates = []event.Gate{
	// This is first, so that the other gates see the plan.
	blastradius.ApprovalByClearing,
	catches.InWorkflow(workflow.StateGuard),
	commandLimits,
	catches.InWorkflow(stateWrite),
	catches.InWorkflow(isdlc.Corridor),
	catches.InWorkflow(isdlc.Sequence),
	catches.InWorkflow(isdlc.GateBlocker),
	catches.InWorkflow(isdlc.Constitution),
	catches.InWorkflow(isdlc.Adequacy),
	catches.InWorkflow(isdlc.LeavingImplementation(blastradius.Name, planCoverage)),
	tdd.Prompts,
	tdd.SettingsNotice,
	tdd.LintNotice,
	tdd.Gate,
	tdd.Lint,
	receipt.HandOverGate(blastradius.AtHandOver, workflow.AtHandOver(planCoverage)),
	stop,
	// The person is asked only about what nothing else blocks.
	tdd.NestedPrompts,
	switchguard.Gate(blastradius.Forgiven, tdd.WaitsForConsent),
}

// recorders all run, in this order, unless a gate has stopped the action.
var recorders = []event.Recorder{
	lostRecords,
	work.Tracker,
	receipt.NextPrompt,
	blastradius.Approval,
	blastradius.Proposals,
	blastradius.Briefing,
	blastradius.Starter,
	blastradius.Follower,
	blastradius.PlanMode,
	serverCalls,
	evidence.Recorder,
	builtin.Briefing,
	workflow.Watcher,
	isdlc.DelegationLog,
	workflow.Completion,
	tdd.Conversations,
	tdd.Todos,
	tdd.Edits,
}

// A command, a prompt or a stop meets only these checks in the other projects that it concerns.
// The rest judge a command line as a whole, and follow a cd by themselves.
var (
	gatesElsewhere     = []event.Gate{workflow.StateGuard, tdd.Gate, stop, switchguard.Gate(blastradius.Forgiven, tdd.WaitsForConsent)}
	recordersElsewhere = []event.Recorder{work.Tracker, receipt.NextPrompt, blastradius.Starter, blastradius.Follower, tdd.Edits}
)

// recordersOfRuns are told when a command in the background has ended.
var recordersOfRuns = []event.Recorder{evidence.Recorder, workflow.Watcher}

var stop = receipt.StopGate(tdd.AtStop)

var stateWrite = workflow.StateWrite(planCoverage)

// planCoverage gives the workflow's gates the blast radius of the active plan.
func planCoverage(e *event.Event) (report.Coverage, error) {
	return blastradius.Check(e, blastradius.Query{})
}
