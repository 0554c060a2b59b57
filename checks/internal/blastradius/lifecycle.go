package blastradius

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const mostAddedFiles = 1000

// Show reads a plan without comparing it with anything. An empty name is the active plan.
func Show(e *event.Event, named string) (report.Plan, error) {
	if named != "" {
		text, err := readPlan(e.Project(), named)
		return summary(named, text.Files, text.Possible), err
	}
	a, err := openPlan(e, "")
	if err == nil && !a.found() {
		err = fmt.Errorf("%w; name one, or set one with: %s", ErrNoPlan, advice.Command("plan use FILE"))
	}
	return summary(a.path, a.files, a.text.Possible), err
}

func summary(path string, files, possible []report.Entry) report.Plan {
	return report.Plan{
		Plan:     path,
		Files:    append([]report.Entry{}, files...),
		Possible: append([]report.Entry{}, notIn(files, possible)...),
	}
}

// Use makes a plan active on the person's word. Whatever it no longer names is forgiven.
func Use(e *event.Event, file string) (report.ActivePlan, error) {
	p := e.Project()
	if err := planstore.SetAsideIfDamaged(p); err != nil {
		return report.ActivePlan{}, err
	}
	if !p.Contains(p.Abs(file)) {
		text, err := textfile.Read(file, markdown.SizeLimit)
		if err != nil {
			return report.ActivePlan{}, kindError{ErrUnreadablePlan, err}
		}
		file, err = copyIntoProject(e, filepath.Base(file), text)
		if err != nil {
			return report.ActivePlan{}, err
		}
	}
	return activate(e, activation{file: file, origin: planstore.Set, byPerson: true})
}

// copyIntoProject saves a plan that is about to take the place of the active one.
func copyIntoProject(e *event.Event, name, text string) (string, error) {
	current, err := selectPlan(e, "")
	if err != nil {
		return "", err
	}
	return planstore.SaveCopy(e.Project(), name, text, current.path)
}

// Set makes a plan active on the agent's word. It adds files and never removes one.
func Set(e *event.Event, file string, add []string) (report.ActivePlan, error) {
	added, err := addedEntries(e.Project(), add)
	if err != nil {
		return report.ActivePlan{}, err
	}
	notice := leavingNotice(e, file)
	result, err := activate(e, activation{file: file, origin: planstore.Set, added: added, notice: notice})
	result.Notice = notice
	if err == nil && e.Conversation != "" {
		takenUp.Set(e.Memory(), file)
	}
	return result, err
}

func addedEntries(p *project.Project, names []string) ([]report.Entry, error) {
	if len(names) > mostAddedFiles {
		return nil, fmt.Errorf("add has more than the limit of %d files", mostAddedFiles)
	}
	var entries []report.Entry
	for _, name := range names {
		name = plan.Normalize(name)
		fitsInTable := name == gate.Printable(name) && !strings.Contains(name, "`")
		if name == "" || !fitsInTable || !p.Contains(p.Abs(name)) {
			return nil, fmt.Errorf("add: %.200q is not a path inside the project", name)
		}
		entry := report.Entry{Path: p.Rel(p.Abs(name)), Change: report.Modify}
		if strings.HasSuffix(name, "/") {
			entry.Path += "/"
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// leavingNotice tells the person if the agent leaves an unfinished plan for another.
func leavingNotice(e *event.Event, next string) string {
	current, err := openPlan(e, "")
	if err != nil || !current.found() || current.path == next {
		return ""
	}
	s, _ := current.assess(Query{})
	if len(s.owed()) == 0 {
		return ""
	}
	return gate.Printable(fmt.Sprintf("The agent set %s as the plan while %s still had files to change: %s.",
		next, current.path, listInSentence(s.owed().Paths())))
}

// Forgiven lists the files that are owed now, and would not be if the person made this plan active.
func Forgiven(e *event.Event, file string) []string {
	a, err := openPlan(e, "")
	if err != nil || !a.found() {
		return nil
	}
	next, _ := readPlan(a.project, file)
	a.files = notIn(next.Files, a.files)
	s, _ := a.assess(Query{})
	return s.owed().Paths()
}

// Drop retires the active plan on the person's word.
func Drop(e *event.Event) (gate.Verdict, error) {
	p := e.Project()
	if err := planstore.SetAsideIfDamaged(p); err != nil {
		return gate.Verdict{}, err
	}
	current, err := selectPlan(e, "")
	if err != nil {
		return gate.Verdict{}, err
	}
	if !current.found() {
		return gate.Verdict{Message: "No plan is active on this branch."}, nil
	}
	workflow, _ := e.Workflow()
	if workflow.ImpactAnalysis() == current.path && exists(p, current.path) {
		return gate.Verdict{}, fmt.Errorf("%s is the active workflow's plan and ends with it; to accept a shorter list, run: %s",
			current.path, acceptCommand(current))
	}
	err = planstore.Update(p, func(ledger *planstore.Ledger) {
		record := ledger.Find(current.path)
		if record != nil {
			record.State = planstore.Retired
		}
	})
	return gate.Verdict{Message: gate.Printable(current.path) + " is no longer active."}, err
}
