package blastradius

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

var lastReading = project.Record[planCache]{Name: "plan-reading.json"}

// planCache is the plan that was last read. Its key holds all that it depends on, so it cannot go stale.
type planCache struct {
	Key  string    `json:"key"`
	Plan plan.Plan `json:"plan"`
}

func readPlan(p *project.Project, file string) (plan.Plan, error) {
	return readPlanWith(p, file, plan.Read)
}

// readPlanFor spares a hook, which needs the plan after every edit, from parsing the same text again.
func readPlanFor(e *event.Event, file string) (plan.Plan, error) {
	p := e.Project()
	if !e.Mode.JudgesAction() || !p.HasRecords() {
		return readPlan(p, file)
	}
	return readPlanWith(p, file, func(text string) (plan.Plan, error) { return parseCached(p, text) })
}

func readPlanWith(p *project.Project, file string, parse func(string) (plan.Plan, error)) (plan.Plan, error) {
	text, err := p.ReadOnBranch(file, markdown.SizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return plan.Plan{}, kindError{ErrUnreadablePlan, fmt.Errorf("the plan %s: %w", file, fs.ErrNotExist)}
	}
	var parsed plan.Plan
	if err == nil {
		parsed, err = parse(text)
	}
	if err != nil {
		return plan.Plan{}, kindError{ErrUnreadablePlan, fmt.Errorf("the plan %s cannot be read: %w", file, err)}
	}
	return parsed, nil
}

func parseCached(p *project.Project, text string) (plan.Plan, error) {
	// The program is part of the key, because another build may read the same text differently.
	programPath, _ := os.Executable()
	program, err := os.Stat(programPath)
	if err != nil {
		return plan.Read(text)
	}
	key := fmt.Sprintf("%x %d %d", sha256.Sum256([]byte(text)), program.Size(), program.ModTime().UnixNano())
	cached, err := lastReading.Load(p)
	if err == nil && cached.Key == key {
		return cached.Plan, nil
	}
	parsed, err := plan.Read(text)
	if err == nil {
		_ = lastReading.Save(p, planCache{Key: key, Plan: parsed})
	}
	return parsed, err
}
