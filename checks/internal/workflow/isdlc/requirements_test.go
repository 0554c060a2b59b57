package isdlc

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"
)

func TestLaterLayersMergeObjectsAndReplaceLists(t *testing.T) {
	file := gjson.Parse(`{
		"phase_requirements": {"a.b": {"constitutional_validation": {"enabled": true, "max_iterations": 1, "articles": ["I", "II"]}}},
		"workflow_overrides": {"fix": {"_note": "", "a.b": {"constitutional_validation": {"max_iterations": 4}}}}}`)
	const global = `"global_overrides": {"constitutional_validation": {"max_iterations": 2, "articles": ["V"]}}`
	const forPhase = `"overrides": {"a.b": {"constitutional_validation": {"max_iterations": 3}}}`
	for _, c := range []struct{ profile, workflowType, want string }{
		{`{}`, "feature", "{true 1 [I II]}"},
		{`{` + global + `}`, "feature", "{true 2 [V]}"},
		{`{` + forPhase + `,` + global + `}`, "feature", "{true 3 [V]}"},
		{`{` + forPhase + `}`, "fix", "{true 4 [I II]}"},
	} {
		merged, err := mergeRequirements(file, gjson.Parse(c.profile), c.workflowType, "a.b")
		got := fmt.Sprint(merged.Constitution)
		if err != nil || got != c.want || len(merged.warnings) > 0 {
			t.Errorf("%s in %s: got %s, %q, %v; want %s", c.profile, c.workflowType, got, merged.warnings, err, c.want)
		}
	}
}
