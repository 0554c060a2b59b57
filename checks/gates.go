package checks

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
)

// gates run in this order until one blocks. Those that only observe come last,
// so that a blocked action leaves no record.
var gates = []event.Gate{
	blastradius.LeavingImplementation,
	blastradius.HandOver,
	blastradius.Stop,

	blastradius.Approval,
	blastradius.Briefing,
	blastradius.Tracker,
	evidence.Conversations,
	evidence.Recorder,
}
