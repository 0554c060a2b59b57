package blastradius

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// blocksPerPrompt bounds the stops that are blocked. Hosts have no reliable limit of their own.
const blocksPerPrompt = 3

// Stop reminds an agent that has been working on the plan of what it left
// undone, then lets it go and tells the person.
var Stop = event.Gate{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Stop && !e.SubagentsRunning },
	Check:    checkStop,
}

func checkStop(e *event.Event) (gate.Verdict, error) {
	t, err := project.Load[turn](e.Project(), turnFile(e))
	if err != nil && !errors.Is(err, project.ErrDamaged) {
		return gate.Verdict{}, err
	}
	// If the ledger cannot be read, finding the plan will say so.
	l, _ := loadLedger(e.Project())
	var verdict gate.Verdict
	if len(t.Touched) > 0 || l.NewDeferrals {
		if verdict, err = judgeStop(e, t, l.NewDeferrals); verdict.Outcome == gate.Block {
			return verdict, err
		}
	}
	if len(l.Notices) > 0 || l.NewDeferrals {
		verdict.Notice = paragraphs(append(l.Notices, verdict.Notice)...)
		// At worst the person is told again.
		_ = updateLedger(e.Project(), func(l *ledger) { l.Notices, l.NewDeferrals = nil, false })
	}
	return verdict, err
}

func judgeStop(e *event.Event, t turn, newDeferrals bool) (gate.Verdict, error) {
	config, err := e.Project().Config()
	if err != nil {
		return gate.Verdict{}, err
	}
	a, err := openPlan(e, "")
	if err == nil && a.path == "" {
		return gate.Verdict{}, nil
	}
	var items []item
	if err == nil {
		items, _, err = a.classify(Query{})
	}
	if err != nil {
		if config.Stop == project.StopOff || !isNews(e, err.Error()) && config.OnUnknown != project.BlockUnknown {
			return gate.Verdict{}, nil
		}
		return gate.Verdict{}, err
	}

	worked := config.Stop != project.StopOff && slices.ContainsFunc(items, func(it item) bool { return a.wasChangedIn(t, it) })
	held := a.held(items)
	if count := len(entries(held, unaddressed)); worked && count > 0 {
		if config.Stop == project.StopBlock && spendBlock(e, count) {
			return gate.Verdict{Outcome: gate.Block, Message: a.stopMessage(held), Warnings: a.warnings}, nil
		}
		owed := fmt.Sprintf("The agent stopped with planned files of %s neither changed nor deferred: %s.", gate.Printable(a.path), inWords(pathsOf(items, unaddressed)))
		return gate.Verdict{Notice: paragraphs(owed, a.droppedAndOwed(items), a.deferralNotice(items))}, nil
	}
	notice := paragraphs(a.droppedAndOwed(items), a.deferralNotice(items))
	if notice == "" || !isNews(e, notice) && !newDeferrals {
		return gate.Verdict{}, nil
	}
	return gate.Verdict{Notice: notice}, nil
}

func (a *active) wasChangedIn(t turn, it item) bool {
	return it.status == covered && (slices.Contains(t.Touched, it.Path) || slices.ContainsFunc(it.targets, func(file string) bool {
		return slices.Contains(t.Touched, a.project.FromTop(file))
	}))
}

// held leaves out the owed files of unticked tasks, if others are ticked: the agent claims only those.
func (a *active) held(items []item) []item {
	return slices.DeleteFunc(slices.Clone(items), func(it item) bool { return a.text.Partial && !it.Ticked && it.status == unaddressed })
}

// spendBlock allows another block only while the list shrinks, and only if it can be counted.
func spendBlock(e *event.Event, held int) bool {
	allowed := false
	err := updateTurn(e, func(t *turn) {
		if allowed = t.Blocks == 0 || t.Blocks < blocksPerPrompt && held < t.Held; allowed {
			t.Blocks, t.Held = t.Blocks+1, held
		}
	})
	return allowed && err == nil
}

// isNews reports whether this conversation's person has not just been told text, and notes that they now have.
func isNews(e *event.Event, text string) bool {
	news := true
	_ = updateTurn(e, func(t *turn) { news, t.Told = t.Told != text, text })
	return news
}

func (a *active) stopMessage(held []item) string {
	return a.blockMessage(held, Query{}) +
		"\n\nIf you were asked for only part of the plan, or are waiting for an answer, stopping is fine: say what is left and stop again."
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
