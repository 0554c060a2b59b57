package blastradius

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Starter is the recorder that makes a plan file active without being asked.
var Starter = event.Recorder{
	Name:     Name,
	Doc:      "Makes a plan file active when a conversation that wrote, read or was pointed to it edits one of its files.",
	Concerns: concernsStarter,
	Record:   recordForStarter,
}

// watchedCommand is how things stood before a shell command.
type watchedCommand struct {
	Stamps fileStamps `json:"stamps"`
	// Commit is HEAD, since the command may commit what it changes.
	Commit string `json:"commit,omitempty"`
}

// edits are the files that one action changed, by their names in the project.
type edits struct {
	files []string
	// commitBefore is empty if the action cannot have moved HEAD.
	commitBefore string
}

func concernsStarter(e *event.Event) bool {
	switch e.Kind {
	case gate.DocumentRead, gate.Edited:
		return true
	case gate.Prompted:
		return mentionsMarkdown(e.Text)
	case gate.Run, gate.Ran:
		return mentionsMarkdown(e.Command) || commandMayEdit(e)
	}
	return false
}

func recordForStarter(e *event.Event) (event.Note, error) {
	switch e.Kind {
	case gate.Prompted:
		files := markdownFilesIn(e, e.Text)
		return event.Note{}, errors.Join(notePlans(e, namedInPrompt, files...), notePlansOfHost(e, files))
	case gate.DocumentRead:
		return event.Note{}, notePlans(e, readOrAmended, e.Files[0].Path)
	case gate.Run:
		return event.Note{}, watchCommand(e)
	}
	findEdits := editsOfTool
	if e.Kind == gate.Ran {
		findEdits = editsOfCommand
	}
	edited, err := findEdits(e)
	if err != nil || len(edited.files) == 0 {
		return event.Note{}, err
	}
	return startSeenPlan(e, edited)
}

// seenPlans lists the plans that may start, the likeliest first.
func seenPlans(e *event.Event) []seenPlan {
	t, _ := loadTurn(e.Project(), e.Conversation)
	var all turn
	for _, seen := range slices.Concat(plansSeenInMainCheckout(e), t.SeenPlans) {
		all.putPlan(seen)
	}
	plans := slices.DeleteFunc(all.SeenPlans, func(seen seenPlan) bool { return seen.Ignored })
	slices.Reverse(plans)
	// A plan that was only read comes after those that were written or asked for.
	rank := func(seen seenPlan) planSource { return min(seen.Source, namedInPrompt) }
	slices.SortStableFunc(plans, func(a, b seenPlan) int { return cmp.Compare(rank(b), rank(a)) })
	return plans
}

// editsOfTool also notes the plans among the files.
func editsOfTool(e *event.Event) (edits, error) {
	var edited edits
	for _, file := range e.Files {
		if err := notePlans(e, sourceOfEdit(file), file.Path); err != nil {
			return edits{}, err
		}
		edited.add(e.Project(), file.Path)
	}
	return edited, nil
}

func (edited *edits) add(p *project.Project, file string) {
	if !strings.Contains(file, shell.Unknown) && p.Contains(file) {
		edited.files = append(edited.files, p.Rel(project.Real(file)))
	}
}

// watchCommand notes the plans that a command reads. It also stamps the seen plans' files
// and the plans that the command mentions, because a script can write files that its command line does not name.
func watchCommand(e *event.Event) error {
	p := e.Project()
	commands, _ := e.Commands()
	if err := notePlans(e, readOrAmended, markdownFilesPrinted(commands)...); err != nil {
		return err
	}
	if !commandMayEdit(e) {
		return nil
	}
	before := watchedCommand{Stamps: fileStamps{}}
	for _, seen := range seenPlans(e) {
		for _, file := range seen.currentFiles(p) {
			before.Stamps[file] = stampOf(p, file)
		}
	}
	for _, file := range markdownFilesIn(e, e.Command) {
		if name, ok := asPlanFile(p, file); ok {
			before.Stamps[name] = stampOf(p, name)
		}
	}
	if len(before.Stamps) == 0 {
		return nil
	}
	if slices.ContainsFunc(commands, bringsFilesFromGit) {
		before.Stamps = nil
	}
	checkout, _ := planstore.OpenCheckout(p)
	before.Commit = checkout.Head.Commit
	return updateTurn(e, func(t *turn) {
		if t.Watching == nil {
			t.Watching = map[string]watchedCommand{}
		}
		t.Watching[e.Call] = before
	})
}

// bringsFilesFromGit reports whether a command may rewrite files with content that is not the agent's work.
func bringsFilesFromGit(command shell.Command) bool {
	git, ok := command.Git()
	if !ok {
		return false
	}
	makesBranch := git.HasOption("-b", "-c")
	subcommands := []string{"checkout", "switch", "pull", "merge", "rebase", "reset", "restore", "stash", "cherry-pick"}
	return slices.Contains(subcommands, git.Name) && !makesBranch
}

// editsOfCommand also notes the plans among the files.
func editsOfCommand(e *event.Event) (edits, error) {
	p := e.Project()
	if !commandMayEdit(e) {
		return edits{}, nil
	}
	t, _ := loadTurn(p, e.Conversation)
	before, wasWatched := t.Watching[e.Call]
	edited := edits{commitBefore: before.Commit}
	var err error
	if wasWatched {
		err = updateTurn(e, func(t *turn) { delete(t.Watching, e.Call) })
	}
	commands, _ := e.Commands()
	writes := shell.Writes(commands)
	for _, file := range slices.Sorted(maps.Keys(before.Stamps)) {
		// A folder's stamp also changes with files that git ignores.
		if stampOf(p, file) == before.Stamps[file] || project.IsDir(p.Abs(file)) {
			continue
		}
		source := readOrAmended
		// A plan that was moved or copied may be an old one.
		isCopy := slices.ContainsFunc(writes, func(w shell.Write) bool { return w.From != "" && p.Rel(w.Path) == file })
		if before.Stamps[file] == "" && !isCopy {
			source = writtenWhole
		}
		err = errors.Join(err, notePlans(e, source, p.Abs(file)))
		edited.add(p, p.Abs(file))
	}
	for _, write := range writes {
		stamp, wasStamped := before.Stamps[p.Rel(write.Path)]
		isUntouched := wasStamped && stamp == stampOf(p, write.Path)
		if isUntouched || write.Effect == shell.Restore {
			continue
		}
		source := readOrAmended
		if write.Effect == shell.Overwrite {
			source = writtenWhole
		}
		err = errors.Join(err, notePlans(e, source, write.Path))
		edited.add(p, write.Path)
	}
	return edited, err
}

// startSeenPlan starts the likeliest of the seen plans that name an edited file.
func startSeenPlan(e *event.Event, edited edits) (event.Note, error) {
	for _, seen := range seenPlans(e) {
		work := edited
		// Some plans list themselves.
		work.files = slices.DeleteFunc(slices.Clone(edited.files), func(file string) bool { return file == seen.Path })
		if !namesAnyOf(seen.currentFiles(e.Project()), work.files) {
			continue
		}
		note, err := tryToStart(e, seen, work)
		if err != nil {
			// The person hears of the fault once, not after every edit.
			return note, errors.Join(err, ignorePlan(e, seen))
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

func ignorePlan(e *event.Event, seen seenPlan) error {
	seen.Ignored = true
	return updateTurn(e, func(t *turn) { t.putPlan(seen) })
}

// tryToStart returns a note with no notice if the plan does not start and there is nothing to tell.
func tryToStart(e *event.Event, seen seenPlan, edited edits) (event.Note, error) {
	p := e.Project()
	current, err := openPlan(e, "")
	// The stop reports an active plan that cannot be read.
	if err != nil || planstore.PublishedPath(current.path) == seen.Path {
		return event.Note{}, nil
	}
	text, err := readPlan(p, seen.Path)
	if err != nil {
		return event.Note{}, err
	}
	if isMarkedFinished(p, seen.Path, text) || isKeptByRecord(p, seen, text) {
		return event.Note{}, ignorePlan(e, seen)
	}

	candidate := &activePlan{selection: &selection{project: p, path: seen.Path}, text: text, files: text.Files}
	s, err := assessBeforeStart(candidate, edited)
	hasNoHistory := errors.Is(err, project.ErrNoRepository) || errors.Is(err, ErrNoCommit)
	if hasNoHistory {
		return event.Note{}, nil
	}
	thisAction := turn{Touched: edited.files}
	if err != nil || !thisAction.coveredAny(p, s.items) {
		return event.Note{}, err
	}
	earlier, err := earlierWorkOn(p, seen.Path, seen.Source, s)
	if err != nil {
		return event.Note{}, err
	}
	// Other work changes planned files too, so one such change rules out only a plan that was merely read.
	wasBackground := seen.Source == readOrAmended && len(earlier.doneFiles()) > 0
	isAllDone := len(earlier.done) == len(s.items) && earlier.isSubstantial()
	if wasBackground || isAllDone {
		return event.Note{}, ignorePlan(e, seen)
	}
	s.items = slices.DeleteFunc(s.items, earlier.isDone())
	if earlier.isSubstantial() && !thisAction.coveredAny(p, s.items) {
		return event.Note{}, nil
	}

	if current.found() {
		addsFiles := len(notIn(current.files, text.Files)) > 0
		if !addsFiles || len(s.owed()) == 0 {
			return event.Note{}, nil
		}
		if mustStay(e, current) {
			return announceWaiting(e, seen, current)
		}
	}
	return start(e, candidate, edited, earlier.doneNames())
}

// isKeptByRecord reports whether a plan was dropped, has ended, or is another branch's work.
func isKeptByRecord(p *project.Project, seen seenPlan, text plan.Plan) bool {
	ledger, _ := planstore.Load(p)
	for _, record := range ledger.Records {
		if planstore.PublishedPath(record.Plan) != planstore.PublishedPath(seen.Path) {
			continue
		}
		// A file such as PLAN.md is used again for other work.
		newFiles := len(notIn(record.Named, text.Files))
		isReused := len(record.Named) > 0 && 2*newFiles > len(text.Files)
		if record.State == planstore.Retired && !isReused {
			return true
		}
		belongsElsewhere := record.WorkCommit != "" || seen.Source == readOrAmended
		if record.IsActive() && belongsElsewhere {
			return true
		}
	}
	return false
}

// assessBeforeStart measures a plan from the base that it would have once it is active.
func assessBeforeStart(candidate *activePlan, edited edits) (assessment, error) {
	record, err := planstore.NewRecord(candidate.project, candidate.path, planstore.Set)
	if err != nil {
		return assessment{}, err
	}
	record.Commit = cmp.Or(edited.commitBefore, record.Commit)
	work, err := newRange(candidate.project, &record, Query{})
	if err != nil {
		return assessment{}, err
	}
	return candidate.assess(Query{Base: work.Base})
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

func announceWaiting(e *event.Event, seen seenPlan, current *activePlan) (event.Note, error) {
	if seen.Announced {
		return event.Note{}, nil
	}
	seen.Announced = true
	notice := fmt.Sprintf("The agent is changing files of %s, but the unfinished plan %s stays active. "+
		"To switch, run: gatehouse plan use %s", seen.Path, current.path, shell.Quote(seen.Path))
	return event.Note{Notice: gate.Printable(notice)}, updateTurn(e, func(t *turn) { t.putPlan(seen) })
}

func start(e *event.Event, candidate *activePlan, edited edits, doneEarlier []string) (event.Note, error) {
	request := activation{file: candidate.path, origin: planstore.Set, startCommit: edited.commitBefore, doneEarlier: doneEarlier}
	result, err := activate(e, request)
	if err != nil {
		return event.Note{}, err
	}
	err = updateTurn(e, func(t *turn) {
		t.forgetPlan(candidate.path)
		t.touch(edited.files...)
	})
	name := gate.Printable(candidate.path)
	files := without(candidate.files, doneEarlier)
	briefing := fmt.Sprintf("You changed a file of the plan %s, so it is now checked. "+
		"Before you finish, change each of these files or defer it with record_deferral: %s.",
		name, listFiles(files))
	notice := fmt.Sprintf("%s is now the active plan, because the agent began on its files (%s). "+
		"If that is wrong, run: gatehouse plan drop", name, listInSentence(pathsOf(files)))
	if len(doneEarlier) > 0 {
		notice += fmt.Sprintf("\nThese files count as done by earlier work: %s. To check them too, run: gatehouse plan use %s",
			listInSentence(doneEarlier), gate.Printable(shell.Quote(candidate.path)))
	}
	return event.Note{Message: result.Message, Warnings: []string{briefing}, Notice: notice}, err
}
