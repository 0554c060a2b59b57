package classify

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Evidence is all that decides a status.
type Evidence struct {
	// Changes has the state of each target.
	Changes   map[string]git.Status
	Deferrals Deferrals
	// CoverageFile is named in warnings.
	CoverageFile string
}

// Classify returns the items with their statuses and warnings.
func Classify(items Items, evidence Evidence) Items {
	items = slices.Clone(items)
	for i := range items {
		items[i].Warning = evidence.classify(&items[i])
	}
	return items
}

// classify sets the status of one item, and returns a warning or "".
func (e Evidence) classify(it *Item) string {
	if change, changed := e.firstChange(it.Targets); changed {
		it.Status = Covered
		it.Reason = ""
		mismatch := kindMismatch(it.Change, change)
		if mismatch == "" || it.IsGroup {
			return ""
		}
		return fmt.Sprintf("%s was planned as %s but %s", it.Path, it.Change, mismatch)
	}

	reason, listed := e.Deferrals.ReasonFor(*it)
	if listed && !IsPlaceholderReason(reason) {
		it.Status = Deferred
		it.Reason = reason
		return ""
	}
	if it.IsOneFile() && e.Changes[it.Targets[0]].HiddenReason != "" {
		it.MarkUnverifiable(e.Changes[it.Targets[0]].HiddenReason)
		return ""
	}
	if listed {
		return fmt.Sprintf("%s is marked deferred in %s without a real reason, so it is not deferred; write why it can wait", it.Path, e.CoverageFile)
	}
	return ""
}

func (e Evidence) firstChange(targets []string) (git.Status, bool) {
	for _, file := range targets {
		if e.Changes[file].Changed {
			return e.Changes[file], true
		}
	}
	return git.Status{}, false
}

// kindMismatch lets MODIFY stand for a new file, since many plans do not say which it is.
func kindMismatch(planned report.Change, actual git.Status) string {
	switch {
	case planned == report.Delete && actual.Exists:
		return "still exists"
	case planned != report.Delete && !actual.Exists:
		return "was deleted"
	case planned == report.Create && actual.Existed:
		return "existed already"
	}
	return ""
}
