package evidence

import (
	"os"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// earlierRuns is the folder in which each conversation, and the worktree, once had a file of runs.
const earlierRuns = "runs"

// withEarlierRuns gives the results the details that those files have, and adds the runs that only they have.
func withEarlierRuns(p *project.Project, results []result) []result {
	entries, _ := os.ReadDir(p.Local(earlierRuns)) // there is none after the first run has been saved
	var added []result
	for _, entry := range entries {
		file := project.Record[struct{ Runs []Record }]{Name: earlierRuns + "/" + entry.Name(), Vouches: true}
		history, _ := file.Load(p) // a damaged file has no runs
		for _, run := range history.Runs {
			earlier := newResult(run)
			if key := strings.TrimSuffix(entry.Name(), ".json"); key != "worktree" {
				earlier.Conversation = key
			}
			isSame := func(r result) bool { return r.Time.IsZero() && r.Equal(run.Scope) && r.Sentence == earlier.Sentence }
			if i := slices.IndexFunc(results, isSame); i >= 0 {
				results[i].Record = run
				results[i].Conversation = earlier.Conversation
			} else {
				added = append(added, earlier)
			}
		}
	}
	slices.SortStableFunc(added, func(a, b result) int { return b.orderTime().Compare(a.orderTime()) })
	all := append(results, added...)
	if len(entries) > 0 {
		for i := range all {
			all[i].removeSecrets(p.Root)
		}
	}
	return all
}

// removeEarlierRuns also removes the other notes that conversations kept beside them.
func removeEarlierRuns(p *project.Project) {
	if p.IsReadOnly() || !project.Exists(p.Local(earlierRuns)) {
		return
	}
	for _, folder := range []string{earlierRuns, "turns", "receipts", "tdd-blocks", "tdd-turns", "late-warnings", "prompts", "deliveries"} {
		_ = os.RemoveAll(p.Local(folder))
	}
}
