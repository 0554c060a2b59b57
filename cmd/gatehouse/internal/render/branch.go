package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// maxFilesListed keeps a summary within the size that a pull request shows.
const maxFilesListed = 100

// Branch prints each plan's check for a terminal.
func (p *Printer) Branch(branch report.Branch) {
	if len(branch.Plans) == 0 {
		p.Verdict(branch.Verdict)
	}
	for _, plan := range branch.Plans {
		p.Coverage(plan)
	}
}

// unplannedFiles returns the changed files that are unplanned in every plan of the branch.
func unplannedFiles(branch report.Branch) []report.Entry {
	if len(branch.Plans) == 0 {
		return nil
	}
	timesUnplanned := map[string]int{}
	for _, plan := range branch.Plans {
		for _, entry := range plan.Unplanned {
			timesUnplanned[entry.Path]++
		}
	}
	var files []report.Entry
	for _, entry := range branch.Plans[0].Unplanned {
		if timesUnplanned[entry.Path] >= len(branch.Plans) {
			files = append(files, entry)
		}
	}
	return files
}

// firstFiles returns the entries to list, and the number left out.
func firstFiles[T any](entries []T) (listed []T, omitted int) {
	count := min(len(entries), maxFilesListed)
	return entries[:count], len(entries) - count
}

// tally counts the labels that are alike, in the order in which they first come.
func tally(labels []string) []string {
	times := map[string]int{}
	var distinct []string
	for _, label := range labels {
		if times[label] == 0 {
			distinct = append(distinct, label)
		}
		times[label]++
	}
	for i, label := range distinct {
		distinct[i] = counted(times[label], label)
	}
	return distinct
}

// counted puts a number before a label, as in "1 test skipped" and "2 tests skipped".
func counted(number int, label string) string {
	words := strings.Fields(label)
	isNoun := func(word string) bool {
		return slices.Contains([]string{"test", "file", "change", "warning", "finding", "check", "stub", "rule", "commit"}, word)
	}
	if noun := slices.IndexFunc(words, isNoun); noun >= 0 && number != 1 {
		words[noun] += "s"
	}
	return fmt.Sprintf("%d %s", number, strings.Join(words, " "))
}
