package checks

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/prove"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// ProveQuery says what to prove. Its zero value is this branch's work, as it is in the working tree.
type ProveQuery struct {
	// Base is a revision whose merge base with HEAD replaces the usual base.
	Base string
	// Strict makes an untested change block.
	Strict bool
	// Budget is how long the tests may run in all. Zero is [timelimit.Proof].
	Budget time.Duration
	// Progress, if set, is told of each step.
	Progress func(step string)
}

// Prove undoes each changed function in a copy of the project, and says whether a test then fails.
// It writes nothing in the project. Cancelling ctx ends all its processes.
func (w Workspace) Prove(ctx context.Context, q ProveQuery) (report.Proof, error) {
	if q.Budget < 0 {
		return report.Proof{}, errors.New("the budget must be a number of seconds above zero")
	}
	r := prove.Request{Base: q.Base, Strict: q.Strict, Budget: cmp.Or(q.Budget, timelimit.Proof), Progress: q.Progress}
	if r.Progress == nil {
		r.Progress = func(string) {}
	}
	return inspect(ctx, w, func(e *event.Event) (report.Proof, error) {
		proof := report.Proof{Changes: []report.ProvedChange{}, BehaviourChanges: []report.BehaviourChange{}}
		verdict := check{gate: prove.Name, request: "prove", failsOpen: true}.run(e, func() (gate.Verdict, error) {
			made, err := prove.Run(e, r)
			if err == nil {
				proof = made
			}
			return made.Verdict, err
		})
		proof.Verdict = verdict
		return proof, nil
	})
}

// addProof shows the kept proof in the receipt, while it is valid.
func addProof(e *event.Event, done *report.Done, base string, strict bool) {
	const mostListed = 5
	proof, isValid := prove.Kept(e.Project(), base, strict)
	if !isValid || len(proof.Changes) == 0 {
		return
	}
	done.Proof = &proof
	lines := []string{proof.Message}
	open := slices.Concat(proof.With(report.Untested), proof.With(report.Unproven))
	for _, change := range open[:min(len(open), mostListed)] {
		lines = append(lines, "  "+change.String())
	}
	rest := strings.TrimPrefix(done.Message, strings.Join(append([]string{done.Headline}, done.Lines...), "\n"))
	switch {
	case proof.Outcome == gate.Block:
		done.Outcome, done.Headline = gate.Block, "Not done."
	case done.Outcome == gate.Pass && len(done.Findings) == 0 && len(proof.With(report.Untested)) > 0:
		done.Headline = "Nothing blocks, but not every change is tested."
	}
	done.Lines = append(done.Lines, lines...)
	done.Message = strings.Join(append([]string{done.Headline}, done.Lines...), "\n") + rest
}
