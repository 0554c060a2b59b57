package blastradius

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// blocksPerPrompt bounds the stops that are blocked. Hosts have no reliable limit of their own.
const blocksPerPrompt = 3

const partialWorkHint = "If you were asked for only part of the plan, or are waiting for an answer, " +
	"stopping is fine: say what is left and stop again."

// Stop is the gate at the end of a turn.
var Stop = event.Gate{
	Name:     Name,
	Doc:      "Reminds an agent that worked on the plan of what it left undone, then lets it stop and tells the person.",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Stop && !e.SubagentsRunning },
	Check:    checkStop,
}

func checkStop(e *event.Event) (gate.Verdict, error) {
	p := e.Project()
	t, err := loadTurn(p, e.Conversation)
	if err != nil && !errors.Is(err, project.ErrDamaged) {
		return gate.Verdict{}, err
	}
	// If the ledger cannot be read, selecting the plan will say so.
	ledger, _ := planstore.Load(p)
	var verdict gate.Verdict
	if len(t.Touched) > 0 || ledger.NewDeferrals {
		verdict, err = checkPlanAtStop(e, t, ledger.NewDeferrals)
	}
	hasQueuedNews := len(ledger.Notices) > 0 || ledger.NewDeferrals
	if verdict.Outcome == gate.Block || !hasQueuedNews {
		return verdict, err
	}
	told := ledger.Notices
	verdict.Notice = joinLines(append(told, verdict.Notice)...)
	// If this fails, the person is only told again.
	_ = planstore.Update(p, func(ledger *planstore.Ledger) {
		// The check may have queued more, which wait for the next stop.
		ledger.Notices = slices.DeleteFunc(ledger.Notices, func(notice string) bool { return slices.Contains(told, notice) })
		ledger.NewDeferrals = false
	})
	return verdict, err
}

func checkPlanAtStop(e *event.Event, t turn, hasNewDeferrals bool) (gate.Verdict, error) {
	config, err := e.Project().Config()
	if err != nil {
		return gate.Verdict{}, err
	}
	a, err := openPlan(e, "")
	if err != nil {
		return gate.Verdict{}, errorToReport(e, config, err)
	}
	if !a.found() {
		return gate.Verdict{}, nil
	}
	s, err := a.assess(Query{})
	if err != nil {
		return gate.Verdict{}, errorToReport(e, config, err)
	}

	claimed := claimedItems(a, s.items)
	owedCount := len(claimed.With(classify.Unaddressed))
	leftWorkUndone := config.Stop != project.StopOff && owedCount > 0 && t.coveredAny(a.project, s.items)
	if leftWorkUndone && config.Stop == project.StopBlock && countBlock(e, owedCount) {
		message := blockMessage(a, claimed, Query{}) + "\n\n" + partialWorkHint
		return gate.Verdict{Outcome: gate.Block, Message: message, Warnings: a.warnings}, nil
	}
	*lastStopCheck(e) = stopCheck{plan: a, items: s.items, told: leftWorkUndone}
	notice := joinLines(droppedNotice(a, s.items), deferralNotice(a, s.items))
	if leftWorkUndone {
		owed := fmt.Sprintf("The agent stopped with planned files of %s neither changed nor deferred: %s.",
			gate.Printable(a.path), listInSentence(s.owed().Paths()))
		return gate.Verdict{Notice: joinLines(owed, notice)}, nil
	}
	if notice == "" {
		return gate.Verdict{}, nil
	}
	isNew := markTold(e, notice)
	if isNew || hasNewDeferrals {
		return gate.Verdict{Notice: notice}, nil
	}
	return gate.Verdict{}, nil
}

// errorToReport drops an error that the person has just been told, unless it is to block.
func errorToReport(e *event.Event, config project.Config, err error) error {
	if config.Stop == project.StopOff {
		return nil
	}
	isNew := markTold(e, err.Error())
	if isNew || config.OnUnknown == project.BlockUnknown {
		return err
	}
	return nil
}

// claimedItems leaves out the owed files of unticked tasks if other tasks are ticked, since the agent claims only those.
func claimedItems(a *activePlan, items classify.Items) classify.Items {
	if !a.text.Partial {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(it classify.Item) bool {
		return !it.Ticked && it.Status == classify.Unaddressed
	})
}

// countBlock reports whether one more stop may be blocked: only while the list shrinks, and only if the count is saved.
func countBlock(e *event.Event, owedCount int) bool {
	allowed := false
	err := updateTurn(e, func(t *turn) {
		isMakingProgress := t.Blocks < blocksPerPrompt && owedCount < t.OwedAtLastBlock
		allowed = t.Blocks == 0 || isMakingProgress
		if allowed {
			t.Blocks++
			t.OwedAtLastBlock = owedCount
		}
	})
	return allowed && err == nil
}
