package checks

import (
	"context"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/trust"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Trust says which of the project's settings need the person's consent, and whether they have it.
func (w Workspace) Trust(ctx context.Context) (report.Trust, error) { return inspect(ctx, w, trustOf) }

// GrantTrust consents to the project's linter and judge as they are set up now, on a person's word.
func (w Workspace) GrantTrust(ctx context.Context) (report.Trust, error) {
	return request(ctx, w, func(e *event.Event) (report.Trust, error) {
		if err := tdd.GrantAll(e); err != nil {
			return report.Trust{}, err
		}
		return trustOf(e)
	})
}

// GrantWaitingTrust consents only to what waits for consent, on a person's word, and returns that.
func (w Workspace) GrantWaitingTrust(ctx context.Context) ([]report.Consent, error) {
	return request(ctx, w, tdd.GrantWaiting)
}

// WithdrawTrust ends all consent for the project.
func (w Workspace) WithdrawTrust(ctx context.Context) (report.Trust, error) {
	return request(ctx, w, func(e *event.Event) (report.Trust, error) {
		if err := trust.Withdraw(e.Project()); err != nil {
			return report.Trust{}, err
		}
		// A broken configuration does not keep anyone from withdrawing.
		result, _ := trustOf(e)
		return result, nil
	})
}

func trustOf(e *event.Event) (report.Trust, error) {
	consents, err := tdd.Consents(e)
	return report.Trust{Root: e.Project().Root, Consents: consents}, err
}

// examineRecords has a finding only if somebody has committed records, which are believed as if made here.
func examineRecords(e *event.Event) []report.Finding {
	record := trust.CommittedRecord(e.Project())
	if record == "" {
		return nil
	}
	return []report.Finding{{
		Name:   "records",
		Status: report.Broken,
		Detail: gate.Printable(record) + " is committed, so these records may be somebody else's",
		Fix:    "run: git rm -r " + project.LocalFolder,
	}}
}
