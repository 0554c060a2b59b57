package checks

import "github.com/gatehouse/gatehouse/checks/internal/blastradius"

// Test for these with errors.Is. A refused request returns one as its error.
// A check that could not be made has one as the Cause of its verdict.
var (
	// ErrNoPlan means that a request needs the active plan, and there is none.
	ErrNoPlan = blastradius.ErrNoPlan
	// ErrUnreadablePlan means that a plan is missing, is past a limit, or names no file.
	ErrUnreadablePlan = blastradius.ErrUnreadablePlan
	// ErrNoBase means that the commit to compare with could not be found.
	ErrNoBase = blastradius.ErrNoBase
)
