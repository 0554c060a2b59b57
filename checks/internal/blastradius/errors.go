package blastradius

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// The kinds of error that a caller may branch on.
var (
	ErrNoPlan         = errors.New("no plan is active")
	ErrUnreadablePlan = errors.New("the plan cannot be read")
	ErrNoBase         = errors.New("there is no commit to compare with")
	// ErrNoCommit is the case of ErrNoBase in which the repository is new.
	ErrNoCommit = work.ErrNoCommit
)

// kindError has the text of its cause, and also matches its kind in errors.Is.
type kindError struct{ kind, cause error }

func (e kindError) Error() string   { return e.cause.Error() }
func (e kindError) Unwrap() []error { return []error{e.kind, e.cause} }
