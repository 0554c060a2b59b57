package blastradius

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	// keptFolder holds copies of plans from outside the project, and
	// publishedFolder those of them that have deferrals to commit.
	keptFolder      = project.LocalFolder + "/plans/"
	publishedFolder = project.Folder + "/plans/"
	mostAdded       = 1000
)

// Show reads a plan without looking at the repository.
func Show(e *event.Event, named string) (report.Plan, error) {
	a := &active{project: e.Project(), path: named}
	var err error
	if named != "" {
		err = a.read()
	} else if a, err = openPlan(e, ""); err == nil && a.path == "" {
		err = errors.New("no plan is active; name one, or set one with: gatehouse plan use FILE")
	}
	return a.summary(), err
}

func (a *active) summary() report.Plan {
	all := union(a.files, a.text.Possible)
	return report.Plan{Plan: a.path, Files: append([]report.Entry{}, a.files...), Possible: append([]report.Entry{}, all[len(a.files):]...)}
}

// Use makes a plan active on the person's word. Whatever it no longer names is forgiven.
func Use(e *event.Event, file string) (report.ActivePlan, error) {
	p := e.Project()
	if err := forgetIfDamaged(p); err != nil {
		return report.ActivePlan{}, err
	}
	if !p.Contains(p.Abs(file)) {
		text, err := textfile.Read(file, markdown.SizeLimit)
		if err == nil {
			file, err = keepInPlaceOfActive(e, filepath.Base(file), text)
		}
		if err != nil {
			return report.ActivePlan{}, err
		}
	}
	return activate(e, file, wasSet, func(r, _ *record, l *ledger) { r.Named, r.Added = nil, nil })
}

// Set makes a plan active on the agent's word. It adds files and never removes one.
func Set(e *event.Event, file string, add []string) (report.ActivePlan, error) {
	if len(add) > mostAdded {
		return report.ActivePlan{}, fmt.Errorf("add has more than the limit of %d files", mostAdded)
	}
	var added []report.Entry
	for _, name := range add {
		if name = plan.Normalize(name); name == "" || name != gate.Printable(name) || strings.Contains(name, "`") || !e.Project().Contains(e.Project().Abs(name)) {
			return report.ActivePlan{}, fmt.Errorf("add: %.200q is not a path inside the project", name)
		}
		entry := report.Entry{Path: e.Project().Rel(e.Project().Abs(name)), Change: report.Modify}
		if strings.HasSuffix(name, "/") {
			entry.Path += "/"
		}
		added = append(added, entry)
	}
	var notice string
	if current, err := openPlan(e, ""); err == nil && current.path != "" && current.path != file {
		if items, _, _ := current.classify(Query{}); len(entries(items, unaddressed)) > 0 {
			notice = gate.Printable(fmt.Sprintf("The agent set %s as the plan while %s still owed %s.", file, current.path, inWords(pathsOf(items, unaddressed))))
		}
	}
	result, err := activate(e, file, wasSet, func(r, replaced *record, l *ledger) {
		r.Added = union(r.Added, added)
		if replaced != nil {
			replaced.Standing = wasLeft
		}
		if notice != "" && !slices.Contains(l.Notices, notice) {
			l.Notices = append(l.Notices, notice)
		}
	})
	result.Notice = notice
	return result, err
}

// activate makes file the plan of this branch in place of the one that was set
// there. adjust finishes the change under the lock.
func activate(e *event.Event, file string, from origin, adjust func(r, replaced *record, l *ledger)) (report.ActivePlan, error) {
	p := e.Project()
	text, err := readPlan(p, file)
	if err != nil {
		return report.ActivePlan{}, err
	}
	current, err := findPlan(e, "")
	if err != nil {
		return report.ActivePlan{}, err
	}
	fresh, err := newRecord(p, file, from)
	if err != nil {
		return report.ActivePlan{}, err
	}
	if err := updateLedger(p, func(l *ledger) {
		r := fresh
		// Setting the same plan again must not move its base past the work done.
		if known := l.find(file); known != nil && from == wasSet && (known.Standing == wasLeft || known.Standing == inForce && current.path == file) {
			r = *known
		} else if known != nil && from == wasSet && known.Standing == inForce {
			r.Named, r.Added = known.Named, known.Added
		}
		var replaced *record
		if current.record != nil && current.path != file && current.record.Origin != wasFound {
			if replaced = l.find(current.path); replaced != nil {
				replaced.Standing = retired
			}
		}
		adjust(&r, replaced, l)
		if r.Origin == wasFound && current.path != file {
			r.Origin = wasSet
		}
		r.Standing, r.Named = inForce, union(r.Named, text.Files)
		l.put(r)
	}); err != nil {
		return report.ActivePlan{}, err
	}
	return describeActive(e, file)
}

func describeActive(e *event.Event, file string) (report.ActivePlan, error) {
	a, err := openPlan(e, file)
	if err != nil {
		return report.ActivePlan{}, err
	}
	winner, err := findPlan(e, "")
	if l, _ := loadLedger(a.project); l.find(file) != nil && l.find(file).Standing == retired && !a.project.IsReadOnly() {
		return report.ActivePlan{}, fmt.Errorf("this branch's work on %s has been merged already; set the plan on a new branch", file)
	}
	if err == nil && winner.path != file {
		a.warn("while the workflow is active, its own plan %s is the one that hooks check", winner.path)
	}
	result := report.ActivePlan{Plan: a.summary()}
	result.Message = gate.Printable(fmt.Sprintf("%s is the active plan. Files to change or defer: %d.", file, len(a.files)))
	if len(a.files) == 0 && a.text.Unreadable {
		result.Outcome, result.Message = gate.Unknown, a.unreadable().Error()
	} else if items, _, err := a.classify(Query{}); err != nil {
		a.warn("the plan cannot be checked yet: %v", err)
	} else if put := pathsOf(items, deferred); len(put) > 0 {
		a.warn("%s already defers %s; remove any row that was meant for an earlier plan", a.coverageFile(), inWords(put))
	}
	result.Warnings = a.warnings
	return result, nil
}

func keepInPlaceOfActive(e *event.Event, name, text string) (string, error) {
	current, err := findPlan(e, "")
	if err != nil {
		return "", err
	}
	return keep(e.Project(), name, text, current.path)
}

// keep copies a plan into the project. Hosts reuse a file's name for the next plan, so
// it passes over a name that has another text's deferrals or is another branch's plan.
func keep(p *project.Project, name, text, replaced string) (string, error) {
	l, err := loadLedger(p)
	if err != nil {
		return "", err
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	for n := 1; ; n++ {
		if name = stem + ".md"; n > 1 {
			name = fmt.Sprintf("%s-%d.md", stem, n)
		}
		if known := l.find(keptFolder + name); known != nil && known.Standing == inForce && known.Plan != replaced {
			continue
		}
		if published, err := textfile.Read(p.Abs(publishedFolder+name), markdown.SizeLimit); err != nil || published == text {
			return keptFolder + name, p.WriteLocal("plans/"+name, []byte(text))
		}
	}
}

func forgetIfDamaged(p *project.Project) error {
	if _, err := loadLedger(p); errors.Is(err, project.ErrDamaged) {
		return p.SetAside(ledgerFile)
	}
	return nil
}

// Drop retires the active plan on the person's word.
func Drop(e *event.Event) (gate.Verdict, error) {
	if err := forgetIfDamaged(e.Project()); err != nil {
		return gate.Verdict{}, err
	}
	a, err := findPlan(e, "")
	if err != nil {
		return gate.Verdict{}, err
	}
	if a.path == "" {
		return gate.Verdict{Message: "No plan is active on this branch."}, nil
	}
	if workflow, _ := e.Workflow(); workflow.ImpactAnalysis() == a.path && a.exists(a.path) {
		return gate.Verdict{}, fmt.Errorf("%s is the active workflow's plan and ends with it; to accept a shorter list, run: %s", a.path, a.acceptCommand())
	}
	err = updateLedger(a.project, func(l *ledger) {
		if r := l.find(a.path); r != nil {
			r.Standing = retired
		}
	})
	return gate.Verdict{Message: gate.Printable(a.path) + " is no longer active."}, err
}
