package blastradius

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Query says what to check. Its zero value is the active plan against the working tree.
type Query struct {
	// Plan is a path as [project.Project.Rel] gives it.
	Plan, Base string
	Committed  bool
	// Unplanned also lists changed files that the plan does not name, which costs a walk of the whole tree.
	Unplanned bool
}

// EmptyCoverage has lists that are empty rather than null, as the JSON schema requires.
func EmptyCoverage() report.Coverage {
	none := []report.Entry{}
	return report.Coverage{Covered: none, Deferred: none, Unaddressed: none, Unverifiable: none, Unplanned: none}
}

// Check compares a plan with what has changed. Every door's answer comes from here.
func Check(e *event.Event, q Query) (report.Coverage, error) {
	a, err := openPlan(e, q.Plan)
	return a.coverage(q, err)
}

// coverage takes the error of opening the plan, so that the result names the plan even then.
func (a *active) coverage(q Query, err error) (report.Coverage, error) {
	result := EmptyCoverage()
	result.Plan = a.path
	switch {
	case err != nil:
	case a.path == "":
		result.Message = a.noPlanMessage()
	default:
		err = a.check(q, &result)
	}
	result.Warnings = a.warnings
	return result, err
}

// Changed lists the files that differ from the default branch or, if that cannot be told, from the last commit.
func Changed(e *event.Event) (files []string, err error) {
	a := &active{project: e.Project()}
	s, err := a.span(Query{})
	if err != nil {
		if s, err = a.span(Query{Base: "HEAD"}); err != nil {
			return nil, err
		}
	}
	changes, err := s.Changes(s.base, "")
	for file := range changes {
		files = append(files, a.project.FromTop(file))
	}
	return files, err
}

func (a *active) check(q Query, result *report.Coverage) error {
	result.CoverageFile, result.Total = a.coverageFile(), len(a.files)
	items, s, err := a.classify(q)
	if err != nil {
		return err
	}
	result.Base, result.Total = s.base, len(items)
	result.Covered, result.Deferred = entries(items, covered), entries(items, deferred)
	result.Unaddressed, result.Unverifiable = entries(items, unaddressed), entries(items, unverifiable)
	for _, entry := range result.Unverifiable {
		a.warn("%s cannot be verified: %s", entry.Path, entry.Reason)
	}
	if q.Unplanned && len(items) > 0 {
		if result.Unplanned, err = a.unplanned(s, items); err != nil {
			a.warn("unplanned files are not listed: %v", err)
		}
	}
	if len(result.Unaddressed) > 0 {
		result.Outcome, result.Message = gate.Block, a.blockMessage(items, q)
	} else {
		result.Message = a.passMessage(items)
	}
	return nil
}

func entries(items []item, wanted status) []report.Entry {
	found := []report.Entry{}
	for _, it := range items {
		if it.status == wanted {
			found = append(found, it.Entry)
		}
	}
	return found
}

// classify gives every planned file its status.
func (a *active) classify(q Query) ([]item, span, error) {
	if len(a.files) == 0 {
		if a.text.Unreadable {
			return nil, span{}, a.unreadable()
		}
		return nil, span{}, nil
	}
	s, err := a.span(q)
	if err != nil {
		return nil, s, err
	}
	items, err := a.resolve(s)
	if err != nil {
		return nil, s, err
	}
	statuses, err := s.compare(targets(items))
	if err != nil {
		return nil, s, err
	}
	deferrals, err := a.readDeferrals()
	if err != nil {
		return nil, s, err
	}
	for i := range items {
		a.settle(&items[i], statuses, deferrals)
	}
	a.rememberResolved(items)
	if owed := a.droppedAndOwed(items); owed != "" {
		a.warn("%s", owed)
	}
	if q.Committed {
		err = a.warnOfUncommitted(s, items)
	}
	return items, s, err
}

func targets(items []item) []string {
	var files []string
	for _, it := range items {
		if it.status != unverifiable {
			files = append(files, it.targets...)
		}
	}
	return files
}

func (a *active) settle(it *item, statuses map[string]git.Status, deferrals deferrals) {
	if at := slices.IndexFunc(it.targets, func(file string) bool { return statuses[file].Changed }); at >= 0 {
		it.status, it.Reason = covered, ""
		if mismatch := kindMismatch(it.Change, statuses[it.targets[at]]); mismatch != "" && !it.many {
			a.warn("%s was planned as %s but %s", it.Path, it.Change, mismatch)
		}
		return
	}
	reason, listed := deferrals.reasonFor(it)
	switch {
	case listed && !isPlaceholderReason(reason):
		it.status, it.Reason = deferred, reason
	case !it.many && len(it.targets) > 0 && statuses[it.targets[0]].HiddenReason != "":
		it.cannotVerify(statuses[it.targets[0]].HiddenReason)
	case listed:
		a.warn("%s is marked deferred in %s without a real reason, so it is still owed", it.Path, a.coverageFile())
	}
}

// kindMismatch lets MODIFY stand for a new file, since many plans do not say which it is.
func kindMismatch(planned report.Change, now git.Status) string {
	switch {
	case planned == report.Delete && now.Exists:
		return "still exists"
	case planned != report.Delete && !now.Exists:
		return "was deleted"
	case planned == report.Create && now.Existed:
		return "existed already"
	}
	return ""
}

func (a *active) rememberResolved(items []item) {
	var resolved []string
	for _, it := range items {
		if !slices.Contains(it.spellings, it.Path) {
			resolved = append(resolved, it.Path)
		}
	}
	if a.record != nil {
		a.amend(a.record, func(r *record) { r.Resolved = resolved })
	}
}

// droppedAndOwed describes the owed files that the plan no longer names, if there are any.
func (a *active) droppedAndOwed(items []item) string {
	var owed []string
	for _, it := range items {
		if it.status == unaddressed && it.Line == 0 && slices.ContainsFunc(a.dropped, func(name string) bool { return it.spelledAs(name) }) {
			owed = append(owed, it.Path)
		}
	}
	if len(owed) == 0 {
		return ""
	}
	return fmt.Sprintf("%s no longer names %s. What a plan once named stays owed until it is changed or deferred, or the user runs: %s",
		a.path, inWords(owed), a.acceptCommand())
}

func (a *active) warnOfUncommitted(s span, items []item) error {
	owed := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return it.status != unaddressed })
	coverage := inRepository(a.project, []string{a.coverageFile()})
	statuses, err := s.Compare(s.head, "", append(targets(owed), coverage...))
	for _, it := range owed {
		if slices.ContainsFunc(it.targets, func(file string) bool { return statuses[file].Changed }) {
			a.warn("%s is changed but not committed, and only commits count here: commit it", it.Path)
		}
	}
	if len(coverage) > 0 && statuses[coverage[0]].Changed && len(entries(items, deferred)) > 0 {
		a.warn("%s is not committed, so reviewers will not see the deferrals", a.coverageFile())
	}
	return err
}

func (a *active) unplanned(s span, items []item) ([]report.Entry, error) {
	found := []report.Entry{}
	if s.base == "" {
		return found, errors.New("the plan was approved before the first commit")
	}
	changes, err := s.Changes(s.base, s.head)
	for _, file := range slices.Concat(targets(items), inRepository(a.project, []string{a.path, a.coverageFile()})) {
		delete(changes, file)
	}
	for _, file := range slices.Sorted(maps.Keys(changes)) {
		entry := report.Entry{Path: a.project.FromTop(file), Change: report.Modify}
		if !changes[file].Exists {
			entry.Change = report.Delete
		} else if !changes[file].Existed {
			entry.Change = report.Create
		}
		if !strings.HasPrefix(entry.Path, "../") && !strings.HasPrefix(entry.Path, project.Folder+"/") {
			found = append(found, entry)
		}
	}
	return found, err
}
