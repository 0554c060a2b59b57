package blastradius

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file decides how much of an old plan is done, for the hooks and for CI.

// earlierWork is the part of a plan that was done before the base.
type earlierWork struct {
	// done and toDo divide the files that the plan named at the base. Files that it has gained since are in neither.
	done, toDo classify.Items
}

// findEarlierWork takes a file for done if, at the base, the plan was marked as finished,
// the file's task was ticked, or the planned change had been made since the plan arrived.
func (h planHistory) findEarlierWork(items classify.Items) (earlierWork, error) {
	var work earlierWork
	if !h.isOld() {
		return work, nil
	}
	files := items.Targets()
	before, beforeErr := h.repo.Entries(h.before, files)
	atArrival, arrivalErr := h.repo.Entries(h.arrival, files)
	atBase, baseErr := h.repo.Entries(h.base, files)
	if err := cmp.Or(beforeErr, arrivalErr, baseErr); err != nil {
		return work, err
	}
	wasChanged := func(file string) bool {
		// Where history begins with the plan, every file looks changed, and that proves nothing.
		changedWithPlan := h.before != "" && before[file] != atArrival[file]
		return changedWithPlan || atArrival[file] != atBase[file]
	}
	old := entriesByName(h.oldFiles)
	for _, it := range items {
		entry, isOld := old[it.Spellings[0]]
		if !isOld {
			continue
		}
		isMade := slices.ContainsFunc(it.Targets, wasChanged)
		if it.IsOneFile() && it.Change == report.Create {
			isMade = isMade || atBase[it.Targets[0]].Exists()
		}
		if it.IsOneFile() && it.Change == report.Delete {
			isMade = !atBase[it.Targets[0]].Exists()
		}
		if h.wasMarkedFinished || entry.Ticked || isMade {
			work.done = append(work.done, it)
		} else {
			work.toDo = append(work.toDo, it)
		}
	}
	return work, nil
}

// earlierWorkOn is for a plan that has been assessed and is not yet active.
func earlierWorkOn(p *project.Project, file string, source planSource, s assessment) (earlierWork, error) {
	own := p.ToTop(file)
	// What was just written in the place of a plan whose work has ended is new, however much it looks like that one.
	ledger, _ := planstore.Load(p)
	isNext := source == writtenWhole && ledger.Find(file).HasWorkEnded()
	if len(own) == 0 || isNext {
		return earlierWork{}, nil
	}
	history, err := historyOf(p, file, own[0], s.work.Base)
	// Git cannot tell the age of a plan that it does not hold, but one that was just written is new.
	if err == nil && !history.isInBase && source != writtenWhole {
		err = history.dateByFile(p, own[0], entriesAsWritten(s.items))
	}
	if err != nil {
		return earlierWork{}, err
	}
	return history.findEarlierWork(slices.DeleteFunc(slices.Clone(s.items), func(it classify.Item) bool {
		return it.Status == classify.Unverifiable || len(it.Targets) == 0
	}))
}

func entriesAsWritten(items classify.Items) []report.Entry {
	entries := items.Entries()
	for i, it := range items {
		entries[i].Path = it.Spellings[0]
	}
	return entries
}

// doneFiles leaves out folders and globs, since much other work changes those.
func (w earlierWork) doneFiles() classify.Items {
	return slices.DeleteFunc(slices.Clone(w.done), func(it classify.Item) bool { return it.IsGroup })
}

// isSubstantial reports whether more is done than other work on the same files would explain.
func (w earlierWork) isSubstantial() bool {
	done := w.doneFiles()
	hasTickedWork := slices.ContainsFunc(done, func(it classify.Item) bool { return it.Ticked })
	return hasTickedWork || len(done) > len(w.toDo)
}

// isDone returns a test for the done items.
func (w earlierWork) isDone() func(classify.Item) bool {
	done := map[string]bool{}
	for _, it := range w.done {
		done[it.Path] = true
	}
	return func(it classify.Item) bool { return done[it.Path] }
}

// doneNames lists the done files as the plan writes them.
func (w earlierWork) doneNames() []string {
	var names []string
	for _, it := range w.done {
		names = append(names, it.Spellings...)
	}
	return names
}

// without returns a copy of entries that lacks those with one of the names.
func without(entries []report.Entry, names []string) []report.Entry {
	isNamed := map[string]bool{}
	for _, name := range names {
		isNamed[name] = true
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry report.Entry) bool { return isNamed[plan.Normalize(entry.Path)] })
}
