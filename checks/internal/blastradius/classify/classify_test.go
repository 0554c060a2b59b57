package classify

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestClassify(t *testing.T) {
	modified := git.Status{Changed: true, Existed: true, Exists: true}
	created := git.Status{Changed: true, Exists: true}
	deleted := git.Status{Changed: true, Existed: true}
	ignored := git.Status{HiddenReason: git.HiddenByIgnore}
	for _, c := range []struct {
		name      string
		planned   report.Change
		isGroup   bool
		actual    git.Status
		deferrals Deferrals
		want      Status
		warning   string
	}{
		{name: "untouched", planned: report.Modify, want: Unaddressed},
		{name: "modified", planned: report.Modify, actual: modified, want: Covered},
		{name: "MODIFY may stand for a new file", planned: report.Modify, actual: created, want: Covered},
		{name: "deleted instead", planned: report.Modify, actual: deleted, want: Covered, warning: "was deleted"},
		{name: "not deleted", planned: report.Delete, actual: modified, want: Covered, warning: "still exists"},
		{name: "not new", planned: report.Create, actual: modified, want: Covered, warning: "existed already"},
		{name: "any change suits a folder", planned: report.Create, isGroup: true, actual: deleted, want: Covered},
		{name: "deferred", deferrals: Deferrals{"src/a.go": "Waits for the API"}, want: Deferred},
		{name: "deferred as the plan spells it", deferrals: Deferrals{"a.go": "Waits for the API"}, want: Deferred},
		{name: "a change wins over a deferral", actual: modified, deferrals: Deferrals{"a.go": "Waits"}, want: Covered},
		{name: "no real reason", deferrals: Deferrals{"a.go": "TBD"}, want: Unaddressed, warning: "without a real reason"},
		{name: "ignored", actual: ignored, want: Unverifiable},
		{name: "ignored and deferred", actual: ignored, deferrals: Deferrals{"a.go": "Local only"}, want: Deferred},
		{name: "an ignored file says nothing of its folder", isGroup: true, actual: ignored, want: Unaddressed},
	} {
		t.Run(c.name, func(t *testing.T) {
			item := NewItem(report.Entry{Path: "a.go", Change: c.planned})
			item.Path = "src/a.go"
			item.Targets = []string{"src/a.go"}
			item.IsGroup = c.isGroup
			given := Items{item}
			got := Classify(given, Evidence{Changes: map[string]git.Status{"src/a.go": c.actual}, Deferrals: c.deferrals})

			if got[0].Status != c.want {
				t.Errorf("status %s, want %s", got[0].Status, c.want)
			}
			warning := strings.Join(got.Warnings(), "\n")
			if (warning == "") != (c.warning == "") || !strings.Contains(warning, c.warning) {
				t.Errorf("warning %q, want %q", warning, c.warning)
			}
			if given[0].Status != Unaddressed {
				t.Error("the input was changed")
			}
		})
	}
}

func TestIsPlaceholderReason(t *testing.T) {
	for _, reason := range []string{"", "  ", "TODO", "n/a", "...", "xxx", "<why it can wait>", "No reason."} {
		if !IsPlaceholderReason(reason) {
			t.Errorf("%q was taken for a reason", reason)
		}
	}
	for _, reason := range []string{"Unchanged", "TODO after the release", "<b> needs <i>", "不要"} {
		if IsPlaceholderReason(reason) {
			t.Errorf("%q was taken for a placeholder", reason)
		}
	}
}
