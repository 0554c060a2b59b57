package coveragefile

import (
	"slices"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/report"
)

var twoItems = classify.Items{
	classify.NewItem(report.Entry{Path: "a.go", Change: report.Modify}),
	classify.NewItem(report.Entry{Path: "b.go", Change: report.Create}),
}

func TestWithDeferrals(t *testing.T) {
	const header = "| File | Change Type | Status | Rationale |\n|---|---|---|---|\n"
	const newRows = "| `a.go` | MODIFY | deferred | Waits |\n| `b.go` | CREATE | unaddressed |  |\n"
	for _, c := range []struct{ name, before, want string }{
		{name: "a new file", want: "# Blast radius coverage\n\n" + header + newRows},
		{name: "notes without a table", before: "Notes", want: "Notes\n\n" + header + newRows},
		{
			name:   "other columns, CRLF and a stale status",
			before: "| Why | State | Path |\r\n|---|---|---|\r\n| mine | covered | b.go |\r\n\r\nNotes",
			want:   "| Why | State | Path |\r\n|---|---|---|\r\n| mine | unaddressed | b.go |\r\n| Waits | deferred | `a.go` |\r\n\r\nNotes",
		},
		{
			name:   "a quoted table with an old reason",
			before: "> | `a.go` | MODIFY | deferred | x | y |\n",
			want:   "> | `a.go` | MODIFY | deferred | Waits |\n> | `b.go` | CREATE | unaddressed |  |\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, err := Parse(c.before)
			if err != nil {
				t.Fatal(err)
			}
			got := file.WithDeferrals(twoItems, classify.Deferrals{"a.go": "Waits"})
			if got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestAPlanAndItsCoverageFileFindEachOther(t *testing.T) {
	for plan, want := range map[string]string{
		"plan.md":                   "plan.coverage.md",
		"specs/001/tasks.md":        "specs/001/blast-radius-coverage.md",
		"docs/r/impact-analysis.md": "docs/r/blast-radius-coverage.md",
	} {
		got := PathFor(plan)
		if got != want || !slices.Contains(PlansFor(got), plan) {
			t.Errorf("%s has %s, which belongs to %q", plan, got, PlansFor(got))
		}
	}
	if plans := PlansFor("docs/coverage.md"); plans != nil {
		t.Errorf("an ordinary document belongs to %q", plans)
	}
}

// FuzzCoverage checks that a new deferral loses no older one.
func FuzzCoverage(f *testing.F) {
	f.Add("")
	f.Add("# Title\r\n\r\n| Reason | Status | File |\r\n|---|---|---|\r\n| later | **Deferred** | `b.go` |\r\n| | covered | a.go |\r\n\r\nNotes")
	f.Add("> | `b.go` | MODIFY | deferred | a | b |\n\n- item\n\n```\n| `a.go` | MODIFY | deferred | no |\n```\n")
	f.Fuzz(func(t *testing.T, text string) {
		before, err := Parse(text)
		if err != nil {
			return
		}
		const reason = "It waits for a | b"
		written := before.WithDeferrals(twoItems, classify.Deferrals{"a.go": reason})
		after, err := Parse(written)
		// What cannot be read back is refused, and never written.
		if err != nil || after.Deferrals()["a.go"] != reason {
			return
		}
		for path, old := range before.Deferrals() {
			if path != "a.go" && after.Deferrals()[path] != old {
				t.Errorf("the deferral of %q is lost in %q", path, written)
			}
		}
	})
}
