package plan

import (
	"slices"
	"strings"
	"testing"
)

// example is a plan and all that is read from it, in any order: "CREATE a.go, possible b.go".
type example struct{ plan, want string }

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		plan := mustRead(t, e.plan)
		var got, want []string
		for _, entry := range plan.Files {
			got = append(got, string(entry.Change)+" "+entry.Path)
		}
		for _, entry := range plan.Possible {
			got = append(got, "possible "+entry.Path)
		}
		if e.want != "" {
			want = strings.Split(e.want, ", ")
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", e.plan, got, want)
		}
	}
}

func mustRead(t *testing.T, text string) Plan {
	t.Helper()
	plan, err := Read(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return plan
}
