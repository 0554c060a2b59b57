package checks_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
)

// kindsOf lists the documented errors that err matches.
func kindsOf(err error) []error {
	kinds := []error{checks.ErrNoPlan, checks.ErrUnreadablePlan, checks.ErrNoBase}
	return slices.DeleteFunc(kinds, func(kind error) bool { return !errors.Is(err, kind) })
}

func TestAnUnknownVerdictHasItsCause(t *testing.T) {
	dir := newRepository()
	t.Cleanup(func() { os.RemoveAll(dir) })
	write(dir, "vague.md", "Make it better.\n")
	for _, c := range []struct {
		query checks.BlastRadiusQuery
		want  error
	}{
		{checks.BlastRadiusQuery{Plan: "missing.md"}, checks.ErrUnreadablePlan},
		{checks.BlastRadiusQuery{Plan: "vague.md"}, checks.ErrUnreadablePlan},
		{checks.BlastRadiusQuery{Plan: "plan.md", Base: "no-such-branch"}, checks.ErrNoBase},
	} {
		result, err := checks.Workspace{Dir: dir}.BlastRadius(t.Context(), c.query)
		if err != nil || result.Outcome != gate.Unknown || !slices.Equal(kindsOf(result.Cause), []error{c.want}) {
			t.Errorf("%+v: got %s of the kinds %v, and the error %v", c.query, result.Outcome, kindsOf(result.Cause), err)
		}
	}
}

func TestARefusalHasItsKind(t *testing.T) {
	dir := newRepository()
	t.Cleanup(func() { os.RemoveAll(dir) })
	for plan, want := range map[string]error{"": checks.ErrNoPlan, "missing.md": checks.ErrUnreadablePlan} {
		_, err := checks.Workspace{Dir: dir}.ShowPlan(t.Context(), plan)
		if !slices.Equal(kindsOf(err), []error{want}) {
			t.Errorf("showing %q: got %v, want %v", plan, err, want)
		}
	}
}
