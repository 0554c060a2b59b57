package render

import "github.com/gatehouse/gatehouse/checks/report"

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
