// Package catches records each problem that an agent was held for or the person was told of, and what became of it.
// The records belong to the clone, so they outlast a worktree. Failing to keep them changes no verdict.
package catches

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/report"
)

// The kinds that are no findings.
const (
	TestsFailing = "tests_failing"
	TestsNotRun  = "tests_not_run"
	CheckFailing = "check_failing"
	CheckNotRun  = "check_not_run"
	NotCommitted = "not_committed"
	PlanOwed     = "plan_unfinished"
	Workflow     = "workflow_blocked"
	TDDBlocked   = "tdd_blocked"
)

const (
	// watchedFor is how long after it was last told a catch can still be seen to be put right.
	watchedFor = 14 * 24 * time.Hour
	mostOpen   = 100
	mostClosed = 5000
)

// A hook reads only the open catches, which are few.
var (
	open   = project.Record[[]Catch]{Name: "catches.json", OfClone: true}
	closed = project.Record[[]Catch]{Name: "catches-closed.json", OfClone: true}
)

// Catch is a [report.Catch], with what it takes to look at the problem again.
type Catch struct {
	report.Catch
	// Key tells it from others of its kind in the same work. A finding's is its id.
	Key       string `json:"key"`
	IsFinding bool   `json:"is_finding,omitempty"`
	// Subject is the name of the check, plan or phase.
	Subject string `json:"subject,omitempty"`
	// Paths are the file of a finding, or those that a plan was owed.
	Paths []string `json:"paths,omitempty"`
	// Content is the [KeyOf] the text of a finding's file.
	Content    string    `json:"content,omitempty"`
	AtHandOver bool      `json:"at_hand_over,omitempty"`
	Work       Work      `json:"work,omitzero"`
	LastTold   time.Time `json:"last_told,omitzero"`
}

// KeyOf makes a key from anything, and keeps none of its text.
func KeyOf(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}

// Is reports whether two catches of the same work are one problem.
func (c Catch) Is(other Catch) bool { return c.Kind == other.Kind && c.Key == other.Key }

// Add records catches in some work. One that is open already stays one catch.
func Add(e *event.Event, in Work, caught ...Catch) {
	p := e.Project()
	filter := secret.NewFilter("", p.Root)
	now := time.Now().UTC()
	update(p, func(all []Catch) []Catch {
		for _, c := range caught {
			c.Message = fmt.Sprintf("%.300s", filter.Text(c.Message))
			c.Root, c.Branch, c.Work = p.Root, in.Branch, in
			c.Time, c.LastTold, c.Fate = now, now, report.Left
			// A phase is the same on every branch.
			isSame := func(known Catch) bool { return known.Is(c) && (c.Kind == Workflow || in.Continues(p, known)) }
			i := slices.IndexFunc(all, isSame)
			if i < 0 {
				all = append(all, c)
				continue
			}
			c.Time = all[i].Time
			c.Held = c.Held || all[i].Held
			if c.Kind == PlanOwed {
				c.Paths = slices.Compact(slices.Sorted(slices.Values(append(c.Paths, all[i].Paths...))))
			}
			all[i] = c
		}
		// The oldest stay as they were left.
		for i := range max(0, len(all)-mostOpen) {
			all[i].LastTold = time.Time{}
		}
		return all
	})
}

// Open returns the catches of all worktrees that may yet be put right.
func Open(p *project.Project) []Catch {
	all, _ := open.Load(p) // the next catch replaces a damaged record
	return slices.DeleteFunc(all, Catch.isOver)
}

func (c Catch) isOver() bool { return c.Fate != report.Left || time.Since(c.LastTold) > watchedFor }

// Settle records the fate of an open catch, unless it has been told again meanwhile.
func Settle(p *project.Project, c Catch, fate report.Fate) {
	update(p, func(all []Catch) []Catch {
		for i := range all {
			if all[i].Is(c) && all[i].LastTold.Equal(c.LastTold) {
				all[i].Fate = fate
			}
		}
		return all
	})
}

// update moves the catches that are over to the closed record.
func update(p *project.Project, change func([]Catch) []Catch) {
	_ = open.Amend(p, func(all *[]Catch) {
		*all = change(*all)
		over := slices.DeleteFunc(slices.Clone(*all), func(c Catch) bool { return !c.isOver() })
		if len(over) == 0 {
			return
		}
		err := closed.Amend(p, func(kept *[]Catch) {
			for _, c := range over {
				*kept = append(*kept, Catch{Catch: c.Catch, Key: c.Key, IsFinding: c.IsFinding})
			}
			*kept = (*kept)[max(0, len(*kept)-mostClosed):]
		})
		if err == nil {
			*all = slices.DeleteFunc(*all, Catch.isOver)
		}
	})
}

// Since returns what was caught from a moment on, oldest first.
func Since(p *project.Project, since time.Time) ([]report.Catch, error) {
	earlier, closedErr := closed.Load(p)
	current, openErr := open.Load(p)
	found := []report.Catch{}
	placeOf := map[string]int{}
	for _, c := range slices.Concat(earlier, current) {
		// A finding that was undone and came back, as with git stash, is the same catch.
		name := KeyOf(c.Kind, c.Key, c.Branch)
		if i, isKnown := placeOf[name]; isKnown && c.IsFinding {
			found[i].Fate = c.Fate
			continue
		}
		if !c.Time.Before(since) {
			placeOf[name] = len(found)
			found = append(found, c.Catch)
		}
	}
	slices.SortStableFunc(found, func(a, b report.Catch) int { return a.Time.Compare(b.Time) })
	return found, cmp.Or(closedErr, openErr)
}

// OpenRoots lists the projects that have an open catch.
func OpenRoots(p *project.Project) []string {
	var roots []string
	for _, c := range Open(p) {
		roots = append(roots, c.Root)
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}
