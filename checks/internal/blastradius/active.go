package blastradius

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

// active is the plan that applies to an event.
type active struct {
	project *project.Project
	inHook  bool
	// path is empty if no plan applies; asleep then names one that would on another branch.
	path   string
	asleep *record
	// record is nil for a plan that is only being looked at.
	record   *record
	warnings []string

	// Set by read: the plan as it stands, and every file that is owed to it.
	text    plan.Plan
	files   []report.Entry
	dropped []string
}

// findPlan picks the plan: the one named, else the workflow's, else the one that
// was set, else the Spec Kit tasks of this branch.
func findPlan(e *event.Event, named string) (*active, error) {
	a := &active{project: e.Project(), inHook: e.Mode.JudgesAction(), path: named}
	l, err := loadLedger(a.project)
	if err != nil && named == "" {
		return a, err
	}
	if named == "" && a.useWorkflowPlan(e, &l) {
		return a, nil
	}
	for i := len(l.Records) - 1; i >= 0; i-- {
		r := &l.Records[i]
		if r.Standing != inForce || named != "" && r.Plan != named || named == "" && r.Origin == wasFound {
			continue
		}
		if applies, err := a.follow(r); applies || err != nil {
			return a, err
		}
	}
	if named != "" {
		return a, nil
	}
	return a, a.useSpecKitPlan(&l)
}

func (a *active) useWorkflowPlan(e *event.Event, l *ledger) bool {
	workflow, err := e.Workflow()
	if err != nil {
		a.warn("the workflow's plan was passed over: %v", err)
	}
	file := workflow.ImpactAnalysis()
	known := l.find(file)
	if file == "" || (known == nil || known.Standing != inForce) && !a.exists(file) {
		return false
	}
	a.path = file
	// Before implementation the analysis is still being written, and may shrink.
	if known != nil && known.Standing == inForce {
		a.record = known
	} else if workflow.Phase == state.ImplementationPhase {
		a.adopt()
	}
	return true
}

// useSpecKitPlan looks for specs/<branch>/tasks.md. Like Spec Kit, it lets
// several branches share a feature through its number.
func (a *active) useSpecKitPlan(l *ledger) error {
	features, _ := os.ReadDir(a.project.Abs("specs"))
	repo, err := a.project.Repo()
	if len(features) == 0 || err != nil {
		return nil
	}
	head, err := repo.Head()
	if err != nil {
		return err
	}
	branch := path.Base(head.Branch)
	number, _, _ := strings.Cut(branch, "-")
	var fits []string
	for _, feature := range features {
		if feature.Name() == branch {
			fits = []string{branch}
			break
		}
		if len(number) >= 3 && strings.Trim(number, "0123456789") == "" && strings.HasPrefix(feature.Name(), number+"-") {
			fits = append(fits, feature.Name())
		}
	}
	if len(fits) != 1 {
		return nil
	}
	file := "specs/" + fits[0] + "/tasks.md"
	switch known := l.find(file); {
	case known == nil && a.exists(file), known != nil && known.Branch != head.Branch && known.Standing == retired:
		a.path = file
		a.adopt()
	case known != nil && known.Standing != retired:
		a.path, a.record = file, known
		_, err = a.retireIfOver(known, head.Branch)
	}
	return err
}

// adopt starts the record of a plan that was found rather than set.
func (a *active) adopt() {
	r, err := newRecord(a.project, a.path, wasFound)
	if err == nil {
		a.record = &r
		err = updateLedger(a.project, func(l *ledger) {
			if known := l.find(r.Plan); known == nil || known.Standing != inForce {
				l.put(r)
			}
		})
	}
	if err != nil {
		a.warn("the plan's files could not be remembered: %v", err)
	}
}

func (a *active) exists(file string) bool { return project.Exists(a.project.Abs(file)) }

func (a *active) warn(format string, args ...any) {
	a.warnings = append(a.warnings, gate.Printable(fmt.Sprintf(format, args...)))
}

// amend changes a record here and in the ledger. The change is applied afresh
// under the lock, so that it does not undo another process's.
func (a *active) amend(r *record, change func(*record)) {
	before := *r
	if change(r); reflect.DeepEqual(before, *r) {
		return
	}
	if err := updateLedger(a.project, func(l *ledger) {
		if stored := l.find(r.Plan); stored != nil {
			change(stored)
		}
	}); err != nil {
		a.warn("the plan's record could not be saved: %v", err)
	}
}

// read loads the plan's files, and adds those that it once named and no longer does.
func (a *active) read() (err error) {
	a.text, err = readPlanWith(a.project, a.path, a.parse)
	if a.record == nil {
		a.files = a.text.Files
		return err
	}
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || len(a.record.Named) == 0) {
		return err
	}
	a.amend(a.record, func(r *record) { r.Named = union(r.Named, a.text.Files) })
	current := union(a.text.Files, a.record.Added)
	a.files = union(current, a.record.Named)
	for i := len(current); i < len(a.files); i++ {
		a.files[i].Line, a.files[i].Ticked = 0, false
		a.dropped = append(a.dropped, a.files[i].Path)
	}
	return nil
}

// union appends to a copy of entries those of more that name another file.
func union(entries, more []report.Entry) []report.Entry {
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		seen[plan.Normalize(entry.Path)] = true
	}
	entries = slices.Clone(entries)
	for _, entry := range more {
		if key := plan.Normalize(entry.Path); !seen[key] {
			seen[key], entries = true, append(entries, entry)
		}
	}
	return entries
}

// openPlan finds and reads the plan.
func openPlan(e *event.Event, named string) (*active, error) {
	a, err := findPlan(e, named)
	if err == nil && a.path != "" {
		err = a.read()
	}
	return a, err
}

// coverageFile is where the plan's deferrals are kept.
func (a *active) coverageFile() string {
	folder, name := path.Split(a.publishedPath())
	if strings.EqualFold(name, "impact-analysis.md") || strings.EqualFold(name, "tasks.md") {
		return folder + "blast-radius-coverage.md"
	}
	return folder + strings.TrimSuffix(name, path.Ext(name)) + ".coverage.md"
}

// publishedPath is where reviewers see the plan: a kept copy moves out of the local folder.
func (a *active) publishedPath() string {
	if name, kept := strings.CutPrefix(a.path, keptFolder); kept {
		return publishedFolder + name
	}
	return a.path
}
