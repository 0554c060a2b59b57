package state

import (
	"os"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

func TestAChangeThatIsAppliedAgainArchivesOnce(t *testing.T) {
	p := project.Open(t.Context(), t.TempDir(), "", project.ReadWrite)
	path := p.Abs(".isdlc/state.json")
	const active = `{"active_workflow": {"type": "feature", "current_phase": "plan", "phases": ["plan"]}}`
	if err := p.Write(path, []byte(active)); err != nil {
		t.Fatal(err)
	}
	file := Open(p, path)
	if err := file.Change(func(d *Draft) { d.CancelWorkflow("") }); err != nil {
		t.Fatal(err)
	}
	// Another process writes first, at a later millisecond.
	time.Sleep(2 * time.Millisecond)
	if err := p.Write(path, []byte(active+"\n")); err != nil {
		t.Fatal(err)
	}
	if err := file.Save(); err != nil {
		t.Fatal(err)
	}

	archive, err := os.ReadFile(p.Abs(".isdlc/state-archive.json"))
	if err != nil || gjson.GetBytes(archive, "records.#").Int() != 1 {
		t.Errorf("the archive is %s, %v", archive, err)
	}
}
