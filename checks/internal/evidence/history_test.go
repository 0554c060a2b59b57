package evidence

import (
	"os"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

func TestRecentRunsBeginWithTheNewest(t *testing.T) {
	p := project.Open(t.Context(), newProject(t).Root, "", project.ReadWrite)
	t.Cleanup(p.Close)
	save := func(conversation string, ranAgo, writtenAgo time.Duration) {
		history := runHistory{Runs: []Record{{Command: conversation, Time: time.Now().Add(-ranAgo)}}}
		if err := project.Save(p, historyFile(conversation), history); err != nil {
			t.Fatal(err)
		}
		written := time.Now().Add(-writtenAgo)
		if err := os.Chtimes(p.Local(historyFile(conversation)), written, written); err != nil {
			t.Fatal(err)
		}
	}
	save("written last", 5*time.Hour, 0)
	save("ran last", time.Hour, time.Hour)
	save("long over", 9*time.Hour, 9*time.Hour)

	runs, err := RecentRuns(p, "")
	if err != nil || len(runs) != 2 || runs[0].Command != "ran last" {
		t.Errorf("got %+v, %v", runs, err)
	}
}
