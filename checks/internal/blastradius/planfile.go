package blastradius

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const readingFile = "plan-reading.json"

// reading is the plan that was last read. Its key holds all that it depends on, so it cannot go stale.
type reading struct {
	Key  string    `json:"key"`
	Plan plan.Plan `json:"plan"`
}

func readPlan(p *project.Project, file string) (plan.Plan, error) {
	return readPlanWith(p, file, plan.Read)
}

func readPlanWith(p *project.Project, file string, parse func(string) (plan.Plan, error)) (plan.Plan, error) {
	text, err := textfile.Read(p.Abs(file), markdown.SizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return plan.Plan{}, fmt.Errorf("the plan %s: %w", file, fs.ErrNotExist)
	}
	var read plan.Plan
	if err == nil {
		read, err = parse(text)
	}
	if err != nil {
		return plan.Plan{}, fmt.Errorf("the plan %s cannot be read: %w", file, err)
	}
	return read, nil
}

// parse spares a hook, which needs the plan after every edit, from reading the same text again.
func (a *active) parse(text string) (plan.Plan, error) {
	if !a.inHook || !a.project.HasRecords() {
		return plan.Read(text)
	}
	// Another build may read the same text differently.
	program, _ := os.Executable()
	build, err := os.Stat(program)
	if err != nil {
		return plan.Read(text)
	}
	key := fmt.Sprintf("%x %d %d", sha256.Sum256([]byte(text)), build.Size(), build.ModTime().UnixNano())
	if kept, err := project.Load[reading](a.project, readingFile); err == nil && kept.Key == key {
		return kept.Plan, nil
	}
	read, err := plan.Read(text)
	if err == nil {
		_ = project.Save(a.project, readingFile, reading{key, read})
	}
	return read, err
}
