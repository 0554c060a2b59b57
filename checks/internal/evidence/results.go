package evidence

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	maxStoredResults  = 48
	maxStoredFailures = 30
)

// storedResults is the one store of runs. They are in the order of their arrival, newest first, so no clock can put an old one on top.
var storedResults = project.Record[[]result]{Name: "results.json", Vouches: true}

// result is a run as it is stored. It holds for whoever has the same source, at any later time.
type result struct {
	Record
	// Sentence and Failing outlast the record's details, which only the latest run of a scope keeps.
	Sentence string   `json:"summary"`
	Failing  []string `json:"failing,omitempty"`
	// NamesAllFailures and LoadsNothing do too.
	NamesAllFailures bool `json:"names_all_failures,omitempty"`
	LoadsNothing     bool `json:"loads_nothing,omitempty"`
	// Settled are the failing tests that this run showed to pass.
	Settled []string `json:"settled,omitempty"`
	// Conversation is a [conversation.Key]. It is empty for a run that counts in every conversation.
	Conversation string `json:"conversation,omitempty"`
	// Source is the id of the snapshot that it ran on. Without one, only the run's time is known.
	Source string `json:"source"`
	// Work is the [work.Owner] at the time.
	Work string `json:"work,omitempty"`
	// Branch and Commit are what was checked out.
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
}

func newResult(record Record) result {
	return result{
		Record:           record.trimmed(),
		Sentence:         record.Summary(),
		Failing:          record.Report().FailingTests,
		NamesAllFailures: record.namesAllFailures(),
		LoadsNothing:     record.loadsNothing(),
	}
}

// SaveRun stores a run with the source that it ran on. One that the hook saw is the conversation's own.
func SaveRun(e *event.Event, record Record) error {
	p := e.Project()
	saved := newResult(record)
	if e.Mode == event.Hook && e.Conversation != "" {
		saved.Conversation = conversation.Key(e.Conversation)
	}
	head := work.Head(p)
	saved.Branch = head.Branch
	saved.Commit = head.Commit
	source, sourceID, sourceErr := saveSourceOfRun(e, record)
	saved.Source = sourceID
	saved.Work = work.Owner(e)
	var failingErr error
	saved.Settled, failingErr = rememberFailures(e, record, saved, source)
	storeErr := storedResults.Amend(p, func(results *[]result) { *results = withResult(withEarlierRuns(p, *results), saved) })
	if storeErr == nil {
		removeEarlierRuns(p)
	}
	return errors.Join(storeErr, sourceErr, failingErr, tddguard.WriteReporterFile(p, record.Run))
}

func withResult(results []result, saved result) []result {
	var kept []result
	for _, old := range results {
		// A run that could not be read takes nothing away from one that could.
		isReplaced := old.Source == saved.Source && (saved.decides() || !old.decides())
		switch {
		case !old.isRepeatedBy(saved):
			kept = append(kept, old)
		case !isReplaced:
			kept = append(kept, old.withoutDetails())
		default:
			saved.Settled = append(saved.Settled, old.Settled...)
		}
	}
	kept = slices.Insert(kept, 0, saved)
	if len(kept) <= maxStoredResults {
		return kept
	}
	// However many other runs there are, they do not push out a failure that still stands.
	oldest := len(kept) - 1
	for oldest > maxStoredResults/2 && kept[oldest].failed() && !kept[oldest].isCleared(kept[:oldest]) {
		oldest--
	}
	return slices.Delete(kept, oldest, oldest+1)
}

func (r result) isRepeatedBy(later result) bool {
	return r.Conversation == later.Conversation && r.isSameSuite(later)
}

func (r result) isSameSuite(other result) bool {
	return r.Equal(other.Scope) && r.Suite.Equal(other.Suite)
}

func (r result) withoutDetails() result {
	r.Modules = nil
	r.Errors = nil
	return r
}

func loadResults(p *project.Project) ([]result, error) {
	results, err := storedResults.Load(p)
	// A damaged file counts as empty. The next run replaces it.
	if err != nil && !errors.Is(err, project.ErrDamaged) {
		return nil, err
	}
	return withEarlierRuns(p, results), nil
}

// Runs lists the last run of each scope that counts for the event's conversation, newest first:
// its own and everybody's, since it began. A caller with no conversation sees them all.
func Runs(e *event.Event) ([]Record, error) {
	results, err := loadResults(e.Project())
	key := conversation.Key(e.Conversation)
	var runs []Record
	for i, r := range results {
		isOthers := e.Conversation != "" && r.Conversation != "" && r.Conversation != key
		hasSameScope := func(later result) bool { return later.Conversation == r.Conversation && later.Equal(r.Scope) }
		isOutdated := r.Time.Before(e.Memory().Began()) || slices.ContainsFunc(results[:i], hasSameScope)
		if !isOthers && !isOutdated {
			runs = append(runs, r.Record)
		}
	}
	if reported, ok := reportedRun(e.Project()); ok {
		runs = append(runs, reported)
	}
	slices.SortStableFunc(runs, func(a, b Record) int { return b.orderTime().Compare(a.orderTime()) })
	return runs, err
}

// reportedRun is the run that one of tdd-guard's reporters wrote, which never passes through the hook.
func reportedRun(p *project.Project) (Record, bool) {
	reported, ok := tddguard.ReadReporterFile(p)
	return Record{Run: reported.Run, Scope: runners.Scope{Dir: "."}, Time: reported.Time}, ok
}

// isOfThisWork is false for a run on another branch, whose commits are not here.
func (r result) isOfThisWork(p *project.Project) bool {
	head := work.Head(p)
	if r.Commit == "" || head.Commit == "" || head.Branch == r.Branch {
		return true
	}
	repo, err := p.Repo()
	if err != nil {
		return true
	}
	isAncestor, _ := repo.IsAncestor(r.Commit, head.Commit)
	return isAncestor
}

// decides reports whether the run says anything about the source.
func (r result) decides() bool { return r.Status == report.Green || r.failed() }

func (r result) failed() bool { return r.Status == report.Red || r.Status == report.BuildError }

// orderTime puts a run that is dated in the future last. A clock was wrong, and it would hide every later run.
func (r Record) orderTime() time.Time {
	// A network drive's clock may be a little ahead.
	const tolerance = 2 * time.Second
	if time.Until(r.Time) > tolerance {
		return time.Time{}
	}
	return r.Time
}

// trimmed returns a copy that lists only the first failed and skipped tests.
// No gate reads the others, and hooks load the records on every edit.
func (r Record) trimmed() Record {
	r.Command = fmt.Sprintf("%.500s", r.Command)
	r.Modules = slices.Clone(r.Modules)
	stored := map[testrun.State]int{}
	for i, module := range r.Modules {
		r.Modules[i].Tests = slices.DeleteFunc(slices.Clone(module.Tests), func(test testrun.Test) bool {
			stored[test.State]++
			return test.State == testrun.Passed || stored[test.State] > maxStoredFailures
		})
	}
	return r
}

// prepend puts an element first in a list, and drops those past maxLength.
func prepend[T any](list []T, element T, maxLength int) []T {
	return append([]T{element}, list[:min(len(list), maxLength-1)]...)
}

func (r result) hasSource() bool { return r.Source != "" }

// isOpenIn reports whether a run's failure still belongs to the work at hand. On the default branch, and on a branch
// that only shares its history, that ends with the conversation.
func (r result) isOpenIn(e *event.Event) bool {
	p := e.Project()
	isGone := func(place string) bool { return !project.Exists(p.Abs(place)) }
	if !r.isOfThisWork(p) || slices.ContainsFunc(r.Places(), isGone) {
		return false
	}
	return (r.Time.IsZero() || time.Since(r.Time) < failingRemembered) && r.followsConversations(e)
}

func (r result) followsConversations(e *event.Event) bool {
	if r.Work == "" || r.Work == work.Owner(e) {
		return true
	}
	checkout, err := work.OpenCheckout(e.Project())
	if err != nil || r.Commit == "" {
		return true
	}
	if r.Branch == checkout.Head.Branch {
		return !checkout.OnDefaultBranch()
	}
	isShared, _ := checkout.IsAncestor(r.Commit, checkout.Default.Tips...)
	return !isShared
}
