package blastradius

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// Starter makes a plan file active when a conversation that wrote, read or was pointed to it edits one of its files.
var Starter = event.Recorder{
	Name:     Name,
	Concerns: concernsStarter,
	Record:   recordForStarter,
}

func concernsStarter(e *event.Event) bool {
	switch e.Kind {
	case gate.DocumentRead, gate.Edited:
		return true
	case gate.Prompted:
		return mentionsMarkdown(e.Text)
	case gate.Run, gate.Ran:
		return mentionsMarkdown(e.Command) || work.MayEdit(e)
	}
	return false
}

func recordForStarter(e *event.Event) (event.Note, error) {
	switch e.Kind {
	case gate.Prompted:
		files := markdownFilesIn(e, e.Text)
		notePlans(e, namedInPrompt, files...)
		return event.Note{}, notePlansOfHost(e, files)
	case gate.DocumentRead:
		notePlans(e, readOrAmended, e.Files[0].Path)
	case gate.Run:
		watchCommand(e)
	case gate.Ran:
		edited := work.EndWatch(e)
		notePlansOfCommand(e, edited)
		return startSeenPlan(e, edited)
	case gate.Edited:
		for _, file := range e.Files {
			notePlans(e, sourceOfEdit(file), file.Path)
		}
		files, _ := work.NamedFiles(e, e.Changes())
		return startSeenPlan(e, work.Edits{Files: files})
	}
	return event.Note{}, nil
}

// watchCommand notes the plans that a command reads. It also watches the seen plans' files and the
// plans that the command mentions, because a script can write files that its command line does not name.
func watchCommand(e *event.Event) {
	commands, _ := e.Commands()
	notePlans(e, readOrAmended, markdownFilesPrinted(commands)...)
	if !work.MayEdit(e) {
		return
	}
	var watched []string
	for _, seen := range seenPlans(e) {
		watched = append(watched, seen.currentFiles(e.Project())...)
	}
	for _, file := range markdownFilesIn(e, e.Command) {
		if name, ok := asPlanFile(e.Project(), file); ok {
			watched = append(watched, name)
		}
	}
	work.Watch(e, watched)
}

// notePlansOfCommand tells writing a plan from changing, moving or copying one, which may be old.
func notePlansOfCommand(e *event.Event, edited work.Edits) {
	p := e.Project()
	commands, _ := e.Commands()
	effects := map[string]shell.Effect{}
	for _, write := range shell.Writes(commands) {
		effects[p.Rel(write.Path)] = write.Effect
	}
	for _, file := range edited.Files {
		effect, isNamed := effects[file]
		isNew := slices.Contains(edited.Created, file) && (!isNamed || effect != shell.Copy)
		if isNew || (isNamed && effect == shell.Overwrite) {
			notePlans(e, writtenWhole, p.Abs(file))
		} else {
			notePlans(e, readOrAmended, p.Abs(file))
		}
	}
}

// seenPlans lists the plans that may start, the likeliest first.
func seenPlans(e *event.Event) []seenPlan {
	var all seenList
	for _, seen := range slices.Concat(plansSeenInMainCheckout(e), knownPlans.In(e.Memory())) {
		all.put(seen)
	}
	plans := slices.DeleteFunc(all, func(seen seenPlan) bool { return seen.Ignored })
	slices.Reverse(plans)
	// A plan that was only read comes after those that were written or asked for.
	rank := func(seen seenPlan) planSource { return min(seen.Source, namedInPrompt) }
	slices.SortStableFunc(plans, func(a, b seenPlan) int { return cmp.Compare(rank(b), rank(a)) })
	return plans
}

// startSeenPlan starts the likeliest of the seen plans that name an edited file.
func startSeenPlan(e *event.Event, edited work.Edits) (event.Note, error) {
	if len(edited.Files) == 0 {
		return event.Note{}, nil
	}
	for _, seen := range seenPlans(e) {
		others := edited
		// Some plans list themselves.
		others.Files = slices.DeleteFunc(slices.Clone(edited.Files), func(file string) bool { return file == seen.Path })
		if !namesAnyOf(seen.currentFiles(e.Project()), others.Files) {
			continue
		}
		note, err := tryToStart(e, seen, others)
		if err != nil {
			// The person hears of the fault once, not after every edit.
			ignorePlan(e, seen)
			return note, err
		}
		if note.Notice != "" {
			return note, nil
		}
	}
	return event.Note{}, nil
}

func namesAnyOf(names, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return compare.MatchesName(file, name) })
	})
}

func ignorePlan(e *event.Event, seen seenPlan) {
	seen.Ignored = true
	knownPlans.Change(e.Memory(), func(list *seenList) { list.put(seen) })
}

// tryToStart returns a note with no notice if the plan does not start and there is nothing to tell.
func tryToStart(e *event.Event, seen seenPlan, edited work.Edits) (event.Note, error) {
	current, err := openPlan(e, "")
	// The stop reports an active plan that cannot be read.
	if err != nil || planstore.PublishedPath(current.path) == seen.Path {
		return event.Note{}, nil
	}
	c, err := weigh(e.Project(), seen, edited)
	if c.isOver {
		ignorePlan(e, seen)
	}
	switch {
	case err != nil || !c.isBegun:
		return event.Note{}, err
	case current.found() && !c.asksMoreThan(current):
		return event.Note{}, nil
	case current.found() && mustStay(e, current):
		return announceWaiting(e, seen, current), nil
	}
	return start(e, c, seen, edited)
}

// mustStay reports whether the active plan is unfinished, or belongs to a workflow.
func mustStay(e *event.Event, current *activePlan) bool {
	workflow, _ := e.Workflow()
	if workflow.ImpactAnalysis() == current.path {
		return true
	}
	if current.namesNoFile() {
		return false
	}
	s, err := current.assess(Query{})
	return err != nil || len(s.owed()) > 0
}

func announceWaiting(e *event.Event, seen seenPlan, current *activePlan) event.Note {
	if !e.Memory().Once("waiting plan", seen.Path) {
		return event.Note{}
	}
	notice := fmt.Sprintf("The agent is changing files of %s, but the unfinished plan %s stays active. "+
		"To switch, run: %s", seen.Path, current.path, advice.Command("plan use", seen.Path))
	return event.Note{Notice: gate.Printable(notice)}
}

// mayBeOtherWork reports whether a plan started unasked, and one changed file is all that speaks for it.
func mayBeOtherWork(a *activePlan, s assessment) bool {
	if a.record == nil || !a.record.Unasked {
		return false
	}
	hasTick := a.text.AllTicked || slices.ContainsFunc(s.items, func(it classify.Item) bool { return it.Ticked })
	return !hasTick && len(s.items.With(classify.Covered)) < 2
}

func start(e *event.Event, c candidate, seen seenPlan, edited work.Edits) (event.Note, error) {
	request := activation{
		file: c.path, origin: planstore.Set, unasked: !seen.Changed,
		startCommit: edited.CommitBefore, doneEarlier: c.doneEarlier,
	}
	result, err := activate(e, request)
	if err != nil {
		return event.Note{}, err
	}
	forgetPlan(e, c.path)
	name := gate.Printable(c.path)
	files := without(c.files, c.doneEarlier)
	briefing := fmt.Sprintf("You changed a file of the plan %s, so it is now checked. "+
		"Before you finish, change each of these files or defer it with record_deferral: %s.",
		name, listFiles(files))
	notice := fmt.Sprintf("%s is now the active plan, because the agent began on its files (%s). "+
		"If that is wrong, run: %s", name, listInSentence(pathsOf(files)), advice.Command("plan drop"))
	if len(c.doneEarlier) > 0 {
		notice += fmt.Sprintf("\nThese files count as done by earlier work: %s. To check them too, run: %s",
			listInSentence(c.doneEarlier), gate.Printable(advice.Command("plan use", c.path)))
	}
	return event.Note{Message: result.Message, Warnings: []string{briefing}, Notice: notice}, nil
}
