package checks

import (
	"context"
	"errors"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/report"
)

// CheckEdit gives the verdict that the hook would give on a change to one file, whose path may be relative.
// It changes nothing.
func (w Workspace) CheckEdit(ctx context.Context, file gate.File) (gate.Verdict, error) {
	if file.Path == "" {
		return gate.Verdict{}, errors.New("name the file")
	}
	return requestOnFile(ctx, w, file.Path, func(e *event.Event, path string) (gate.Verdict, error) {
		file.Path = e.Project().Abs(path)
		action := gate.Action{Kind: gate.Edit, Dir: e.Dir, Conversation: e.Conversation, Files: []gate.File{file}}
		preview := event.New(ctx, action, event.Preview)
		if _, _, err := preview.Changes()[0].Texts(); errors.Is(err, edit.ErrDoesNotApply) {
			return gate.Verdict{}, err
		}
		if e.Misplaced && !hasGates(preview) {
			return check{gate: tdd.Name, request: "check edit"}.run(e, func() (gate.Verdict, error) {
				return gate.Verdict{}, misplacedError(e)
			}), nil
		}
		return explain(preview), nil
	})
}

// hasGates also accepts a plain folder in which tdd-guard's settings switch the gate on.
func hasGates(e *event.Event) bool {
	status, _ := tdd.Status(e)
	return e.Project().Marked || status.Enabled
}

// TDDStatus says whether the tests are red or green, and what is legal next.
func (w Workspace) TDDStatus(ctx context.Context) (report.TDD, error) {
	return request(ctx, w, func(e *event.Event) (report.TDD, error) {
		status, err := tdd.Status(e)
		if e.Misplaced && !status.Enabled {
			status.Next = "Unknown: " + describe(misplacedError(e))
		}
		return status, err
	})
}

// SwitchTDD turns the TDD gate on or off for this worktree, on a person's word.
// Turning it on also consents to the project's linter and judge.
func (w Workspace) SwitchTDD(ctx context.Context, on bool) (gate.Verdict, error) {
	return request(ctx, w, func(e *event.Event) (gate.Verdict, error) {
		verdict, err := tdd.Switch(e, on)
		if err != nil {
			return verdict, err
		}
		if on {
			granted, err := tdd.GrantWaiting(e)
			if err != nil {
				return verdict, err
			}
			for _, consent := range granted {
				verdict.Message += "\n" + consent.String() + "."
			}
		}
		return confirm(e, tdd.Name, "switch", verdict), nil
	})
}
