// Package blastradius holds an agent to the files that its plan names: each must
// be changed, or deferred with a reason, before the work is handed over.
//
// This package has the gates and the requests. The packages inside it each do one
// step: planstore remembers plans, compare asks git, coveragefile keeps deferrals,
// and classify gives each file its status.
package blastradius

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/coveragefile"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name in verdicts and the log.
const Name = "blast-radius"

// activePlan is the plan that applies to an event, with its files.
type activePlan struct {
	*selection
	// text is what the plan says now.
	text plan.Plan
	// files are all that are owed to it: those of the text, those added to it, and those in dropped.
	files []report.Entry
	// dropped are the files that it once named and no longer does.
	dropped []string
	// deferralsEnded is set once an assessment has found that the coverage file is an earlier plan's.
	deferralsEnded bool
}

// openPlan selects and reads a plan, and adds its files to its record.
// The result is never nil, so that a caller can name the plan that failed.
func openPlan(e *event.Event, named string) (*activePlan, error) {
	selected, err := selectPlan(e, named)
	a := &activePlan{selection: selected}
	if err != nil || !selected.found() {
		return a, err
	}
	a.text, err = readPlanFor(e, a.path)
	// Deleting a plan does not end what it owed.
	isRemembered := errors.Is(err, fs.ErrNotExist) && a.record != nil && len(a.record.Named) > 0
	if err != nil && !isRemembered {
		return a, err
	}
	if a.text.UnclosedFence != 0 {
		a.warnings.add("the code fence on line %d of %s is never closed, so the text after it was taken for code", a.text.UnclosedFence, a.path)
	}
	a.forgetOlderReading()
	if hasGivenWay(a) {
		a.updateRecord(a.record, (*planstore.Record).End)
		// A plan that was asked for by name can be checked without a record.
		a.selection = &selection{project: a.project, path: named}
		if named == "" {
			return &activePlan{selection: a.selection}, nil
		}
	}
	a.updateRecord(a.record, func(r *planstore.Record) { r.Named = union(r.Named, a.text.Files) })
	a.files, a.dropped = owedFiles(a.text, a.record)
	return a, nil
}

// forgetOlderReading takes out of the record what only an older reader took for a file to change.
// The plan still mentions such a file, so it has not been dropped.
func (a *activePlan) forgetOlderReading() {
	if a.record == nil || a.record.ReaderVersion >= planstore.ReaderVersion {
		return
	}
	text, err := a.project.Read(a.project.Abs(a.path), markdown.SizeLimit)
	if err != nil {
		return
	}
	firm := entriesByName(a.text.Files)
	wasMisread := func(entry report.Entry) bool {
		_, isFirm := firm[plan.Normalize(entry.Path)]
		return !isFirm && mentions(text, entry.Path)
	}
	a.updateRecord(a.record, func(r *planstore.Record) {
		r.Named = slices.DeleteFunc(slices.Clone(r.Named), wasMisread)
		r.ReaderVersion = planstore.ReaderVersion
	})
}

// mentions reports whether a text has a name, other than as the end or the start of a longer one.
func mentions(text, name string) bool {
	pattern, err := regexp.Compile(`(^|[^[:alnum:]/.-])(\./)?` + regexp.QuoteMeta(name) + `($|[^[:alnum:]])`)
	return err == nil && pattern.MatchString(text)
}

// owedFiles lists the files that a plan names or has named, and which of them it has dropped.
func owedFiles(text plan.Plan, record *planstore.Record) (files []report.Entry, dropped []string) {
	if record == nil {
		return text.Files, nil
	}
	current := union(text.Files, record.Added)
	files = union(current, record.Named)
	for i := len(current); i < len(files); i++ {
		files[i].Line = 0
		files[i].Ticked = false
		dropped = append(dropped, files[i].Path)
	}
	if len(record.DoneEarlier) > 0 {
		files = union(without(files, record.DoneEarlier), record.Added)
	}
	return files, dropped
}

// union appends to a copy of entries those of more that name another file.
func union(entries, more []report.Entry) []report.Entry {
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		seen[plan.Normalize(entry.Path)] = true
	}
	entries = slices.Clone(entries)
	for _, entry := range more {
		key := plan.Normalize(entry.Path)
		if !seen[key] {
			seen[key] = true
			entries = append(entries, entry)
		}
	}
	return entries
}

// notIn returns those of entries that name no file of known.
func notIn(known, entries []report.Entry) []report.Entry { return union(known, entries)[len(known):] }

// sharedFiles counts the files that both lists name.
func sharedFiles(a, b []report.Entry) int { return len(b) - len(notIn(a, b)) }

// namesNoFile reports whether the plan has text from which no file could be read.
func (a *activePlan) namesNoFile() bool { return len(a.files) == 0 && a.text.Unreadable }

func (a *activePlan) coverageFile() string { return coverageFileOf(a.path) }

func coverageFileOf(plan string) string { return coveragefile.PathFor(planstore.PublishedPath(plan)) }

func (a *activePlan) readCoverageFile() (coveragefile.File, error) {
	p := a.project
	name := a.coverageFile()
	if p.Contains(p.Abs(a.path)) && !p.Contains(p.Abs(name)) {
		return coveragefile.File{}, fmt.Errorf("the coverage file %s is a link out of the project; replace it with a file", name)
	}
	return coveragefile.Read(p, name)
}

// warnings collects what the agent should know beside the verdict.
type warnings []string

func (w *warnings) add(format string, args ...any) {
	*w = append(*w, gate.Printable(fmt.Sprintf(format, args...)))
}

func exists(p *project.Project, file string) bool { return project.Exists(p.Abs(file)) }
