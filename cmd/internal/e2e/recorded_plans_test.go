package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// recordedPlan is what came of a plan that a real agent carried out.
type recordedPlan struct {
	// Existing are the repository's files whose name occurs in the plan.
	Existing  []string
	Gitignore string
	Changed   []string
	// Named are the changed files whose name occurs in the plan.
	Named []string
	// Forgot is set if the agent really left a planned file undone.
	Forgot bool
}

type replayScore struct {
	plans, heldNeedlessly, forgotten, heldRightly, named, read int
}

func (s replayScore) String() string {
	return fmt.Sprintf("%d plans: %d held needlessly, %d of %d held rightly, %d of %d named files read (%.3f)",
		s.plans, s.heldNeedlessly, s.heldRightly, s.forgotten, s.read, s.named, float64(s.read)/float64(s.named))
}

// TestRecordedPlans replays each plan through the hook. Two projects were set aside while the rules were written.
func TestRecordedPlans(t *testing.T) {
	t.Parallel()
	plans, _ := filepath.Glob(testbed.Corpus(t, "recorded/plans/*.md"))
	if len(plans) == 0 {
		t.Fatal("no plans")
	}
	scores := map[string]*replayScore{"tuned on": {}, "set aside": {}}
	for _, plan := range plans {
		group := "tuned on"
		if name := filepath.Base(plan); strings.HasPrefix(name, "cipher-box") || strings.HasPrefix(name, "context-evaluator") {
			group = "set aside"
		}
		t.Run(group+"/"+filepath.Base(plan), func(t *testing.T) { replayPlan(t, plan, scores[group]) })
	}

	tuned := scores["tuned on"]
	aside := scores["set aside"]
	fmt.Printf("tuned on: %s\nset aside: %s\n", tuned, aside)
	const mostHeldNeedlessly = 4
	if tuned.heldNeedlessly+aside.heldNeedlessly > mostHeldNeedlessly {
		t.Errorf("more than %d plans are held needlessly", mostHeldNeedlessly)
	}
	if tuned.heldRightly+aside.heldRightly < tuned.forgotten+aside.forgotten {
		t.Error("a forgotten file is not held")
	}
	if 100*(tuned.read+aside.read) < 93*(tuned.named+aside.named) {
		t.Error("fewer than 0.93 of the named files are read")
	}
}

func replayPlan(t *testing.T, planFile string, score *replayScore) {
	p := testbed.NewRepository(t, nil)
	var recorded recordedPlan
	if err := json.Unmarshal([]byte(p.Read(strings.TrimSuffix(planFile, ".md")+".json")), &recorded); err != nil {
		t.Fatal(err)
	}
	for _, file := range recorded.Existing {
		p.Write(file, "before\n")
	}
	p.Write(".gitignore", recorded.Gitignore)
	p.Git("add", "--all", "--force")
	p.Commit()

	approval := testbed.JSON{"plan": p.Read(planFile), "filePath": filepath.Join(p.Home, "plan.md")}
	p.Hook("PostToolUse", testbed.JSON{"tool_name": "ExitPlanMode", "tool_input": testbed.JSON{}, "tool_response": approval})
	for _, file := range recorded.Changed {
		text := "after\n"
		if file == ".gitignore" {
			text = recorded.Gitignore + "\n# after\n"
		}
		p.Write(file, text)
		p.Hook("PostToolUse", testbed.JSON{"tool_name": "Write", "tool_input": testbed.JSON{"file_path": p.Path(file), "content": text}})
	}
	held := p.Hook("Stop", nil).Get("decision").Str == "block"
	coverage := p.Gatehouse("check", "--json")

	score.plans++
	switch {
	case recorded.Forgot:
		score.forgotten++
		if held {
			score.heldRightly++
		}
	case held:
		score.heldNeedlessly++
		t.Logf("held needlessly for %q", coverage.Strings("unaddressed.#.path"))
	}
	entries := slices.Concat(coverage.Strings("covered.#.path"), coverage.Strings("unverifiable.#.path"))
	for _, file := range recorded.Named {
		score.named++
		if slices.ContainsFunc(entries, func(entry string) bool { return isOrContains(entry, file) }) {
			score.read++
		} else {
			t.Logf("did not read %s", file)
		}
	}
}

func isOrContains(entry, file string) bool {
	return entry == file || strings.HasPrefix(file, strings.TrimSuffix(entry, "/")+"/")
}
