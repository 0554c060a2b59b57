package blastradius

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

const partialWorkHint = "If you were asked for only part of the plan, or are waiting for an answer, " +
	"stopping is fine: say what is left and stop again."

// takenUp is the plan that the conversation has set or worked on.
const takenUp conversation.Part[string] = "plan"

// AtStopResult is how the plan stands at a stop.
type AtStopResult struct {
	problem.Found
	// Reminders are worth telling only after a turn that changed source.
	Reminders []problem.Problem
	Covered   []report.Entry
	// IsFinished is set if the plan was checked, and is owed nothing.
	IsFinished bool
	// ledger has the news that was waiting for a stop.
	ledger planstore.Ledger
}

// AtStop holds only a conversation that has worked on the plan in this turn.
func AtStop(e *event.Event, touched work.Touched) (AtStopResult, error) {
	var result AtStopResult
	// If the ledger cannot be read, selecting the plan will say so.
	result.ledger, _ = planstore.Load(e.Project())
	for _, notice := range result.ledger.Notices {
		result.AddNews(notice)
	}
	if len(touched.Lately) == 0 && !result.ledger.NewDeferrals {
		return result, nil
	}
	config, err := e.Project().Config()
	if err != nil {
		return result, err
	}
	a, err := openPlan(e, "")
	// If the plan cannot be read, any edit is reason enough to say so.
	isPlanned := func(file string) bool { return len(a.files) == 0 || mayBePlanned(a, file) }
	isAboutPlan := result.ledger.NewDeferrals || slices.ContainsFunc(touched.InTurn, isPlanned)
	if err == nil && a.found() && (isAboutPlan || hasTakenUp(e, a)) {
		err = result.assess(e, a, touched.InTurn, isAboutPlan)
	}
	if !isAboutPlan || config.Stop == project.StopOff {
		return result, nil
	}
	return result, err
}

func (result *AtStopResult) assess(e *event.Event, a *activePlan, inTurn []string, isAboutPlan bool) error {
	s, err := a.assess(Query{})
	if err != nil {
		return err
	}
	result.Warnings = a.warnings
	result.Covered = s.items.With(classify.Covered).Entries()
	result.IsFinished = len(s.owed()) == 0
	workedOnIt := coversAny(a.project, inTurn, s.items)
	if workedOnIt {
		takenUp.Set(e.Memory(), a.path)
	}
	config, _ := e.Project().Config()
	claimed := claimedItems(a, s.items)
	leftWorkUndone := workedOnIt && len(claimed.With(classify.Unaddressed)) > 0
	switch {
	case config.Stop == project.StopOff:
	case leftWorkUndone:
		result.Add(undoneProblem(a, s, claimed, config.Stop))
	case len(s.owed()) > 0 && hasTakenUp(e, a):
		result.Reminders = []problem.Problem{owedProblem(a, s)}
	}
	news := joinLines(droppedNotice(a, s.items), deferralNotice(a, s.items))
	if isAboutPlan && news != "" {
		result.Add(problem.Problem{Kind: problem.News, Key: news, Cause: news, Repeats: result.ledger.NewDeferrals})
	}
	return nil
}

// owedProblem is the same problem for as long as the same plan is owed anything.
func owedProblem(a *activePlan, s assessment) problem.Problem {
	owed := s.owed().Paths()
	key := a.path
	if a.record != nil {
		key += fmt.Sprint(" set at ", a.record.Time)
	}
	return problem.Problem{
		Kind:   problem.Plan,
		Path:   a.path,
		Key:    key,
		Owed:   owed,
		Cause:  owedSentence(a.path, owed),
		Remedy: "Ask for them, or run: " + advice.Command("defer", owed[0]) + " --reason TEXT",
	}
}

func owedSentence(plan string, owed []string) string {
	return fmt.Sprintf("The plan %s has files that are neither changed nor deferred: %s.", gate.Printable(plan), listInSentence(owed))
}

// undoneProblem is for a turn that worked on the plan. A task that is ticked with its files undone is a new claim.
func undoneProblem(a *activePlan, s assessment, claimed classify.Items, action project.StopAction) problem.Problem {
	undone := owedProblem(a, s)
	undone.Block = blockMessage(a, claimed, Query{}).String() + "\n\n" + partialWorkHint
	undone.Size = len(claimed.With(classify.Unaddressed))
	if a.text.Partial {
		undone.Key += fmt.Sprint(claimed.With(classify.Unaddressed).Paths())
	}
	if action == project.StopBlock && !mayBeOtherWork(a, s) {
		undone.Hold = problem.Once
	}
	return undone
}

// NoteTold takes the news of a stop out of the queue. If this fails, the person is only told again.
func NoteTold(p *project.Project, result AtStopResult) {
	told := result.ledger.Notices
	if len(told) == 0 && !result.ledger.NewDeferrals {
		return
	}
	_ = planstore.Update(p, func(ledger *planstore.Ledger) {
		// The check may have queued more, which wait for the next stop.
		ledger.Notices = slices.DeleteFunc(ledger.Notices, func(notice string) bool { return slices.Contains(told, notice) })
		ledger.NewDeferrals = false
	})
}

// hasTakenUp reports whether the conversation approved the plan, set it, or has worked on it.
func hasTakenUp(e *event.Event, a *activePlan) bool {
	approvedHere := a.record != nil && e.Conversation != "" && a.record.Conversation == e.Conversation
	return approvedHere || takenUp.In(e.Memory()) == a.path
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

// coversAny reports whether one of the files is what covers an item.
func coversAny(p *project.Project, files []string, items classify.Items) bool {
	isAmongFiles := func(target string) bool { return slices.Contains(files, p.FromTop(target)) }
	for _, it := range items.With(classify.Covered) {
		if slices.Contains(files, it.Path) || slices.ContainsFunc(it.Targets, isAmongFiles) {
			return true
		}
	}
	return false
}
