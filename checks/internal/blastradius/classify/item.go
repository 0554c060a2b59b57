// Package classify gives each planned file its status. It is pure: what git and
// the coverage file say is passed in.
package classify

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Status says how a planned file stands. Its values are the words of the coverage file.
type Status string

// Only Unaddressed blocks.
const (
	Covered      Status = "covered"
	Deferred     Status = "deferred"
	Unaddressed  Status = "unaddressed"
	Unverifiable Status = "unverifiable"
)

// Item is one planned file, folder or glob. Its Path is relative to the project.
type Item struct {
	report.Entry
	Status Status
	// Spellings are the ways in which the plan writes it.
	Spellings []string
	// Targets are the files, relative to the repository, of which one must change.
	Targets []string
	// IsGroup is set for a folder or a glob.
	IsGroup bool
	// Fits are the files that a partial name may mean, if there are several.
	Fits []string
	// Uncommitted is set if the item is owed only because its change is not committed.
	Uncommitted bool
	// Warning is something odd about the item's status.
	Warning string
}

// IsOneFile reports whether the item has been resolved to a file.
func (it Item) IsOneFile() bool { return !it.IsGroup && len(it.Targets) > 0 }

// NewItem returns an entry of a plan as an item that is still unaddressed.
func NewItem(entry report.Entry) Item {
	entry.Path = plan.Normalize(entry.Path)
	return Item{Entry: entry, Status: Unaddressed, Spellings: []string{entry.Path}}
}

// MarkUnverifiable says why git could never show a change to the item.
func (it *Item) MarkUnverifiable(reason string) {
	it.Status = Unverifiable
	it.Reason = reason
}

// Names are the item's path and its spellings.
func (it Item) Names() []string { return append([]string{it.Path}, it.Spellings...) }

// HasName reports whether name is one of the item's names.
func (it Item) HasName(name string) bool { return slices.Contains(it.Names(), plan.Normalize(name)) }

// Items are the files of one plan, in its order.
type Items []Item

// With returns the items that have a status.
func (items Items) With(status Status) Items {
	var found Items
	for _, it := range items {
		if it.Status == status {
			found = append(found, it)
		}
	}
	return found
}

// Entries is never nil, as the JSON schema requires.
func (items Items) Entries() []report.Entry {
	entries := []report.Entry{}
	for _, it := range items {
		entries = append(entries, it.Entry)
	}
	return entries
}

// Paths lists the items' paths.
func (items Items) Paths() []string {
	var paths []string
	for _, it := range items {
		paths = append(paths, it.Path)
	}
	return paths
}

// Warnings lists the items' warnings.
func (items Items) Warnings() []string {
	var warnings []string
	for _, it := range items {
		if it.Warning != "" {
			warnings = append(warnings, it.Warning)
		}
	}
	return warnings
}

// Targets lists the files that git must be asked about.
func (items Items) Targets() []string {
	var files []string
	for _, it := range items {
		if it.Status != Unverifiable {
			files = append(files, it.Targets...)
		}
	}
	return files
}
