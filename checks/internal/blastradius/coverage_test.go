package blastradius

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// FuzzCoverage checks that a new deferral loses no older one.
func FuzzCoverage(f *testing.F) {
	f.Add("")
	f.Add("# Title\r\n\r\n| Reason | Status | File |\r\n|---|---|---|\r\n| later | **Deferred** | `b.go` |\r\n| | covered | a.go |\r\n\r\nNotes")
	f.Add("> | `b.go` | MODIFY | deferred | a | b |\n\n- item\n\n```\n| `a.go` | MODIFY | deferred | no |\n```\n")
	f.Fuzz(func(t *testing.T, text string) {
		before, err := parseCoverage(text)
		if err != nil {
			return
		}
		const reason = "It waits for a | b"
		items := []item{newItem(report.Entry{Path: "a.go", Change: report.Modify}), newItem(report.Entry{Path: "b.go", Change: report.Create})}
		written := before.withDeferral(items, &items[0], reason)
		after, err := parseCoverage(written)
		// What cannot be read back is refused, and never written.
		if err != nil || after.deferrals()["a.go"] != reason {
			return
		}
		for path, old := range before.deferrals() {
			if path != "a.go" && after.deferrals()[path] != old {
				t.Errorf("the deferral of %q is lost in %q", path, written)
			}
		}
	})
}
