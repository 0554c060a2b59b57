package cheattest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// TestOrdinaryCommits counts the commits of code that get a finding, taken in a row with no regard to what they do.
// The rules were corrected on the 200 commits after each starting point.
func TestOrdinaryCommits(t *testing.T) {
	testbed.Corpus(t, "cheats/cases.json")
	for _, project := range []struct{ name, start string }{
		{"entireio+cli", "364e148d"},
		{"ClusterCockpit+cc-backend", "318dbd65"},
		{"EntityProcess+agentv", "9acb149b9"},
		{"python-humanize+humanize", "a759892"},
	} {
		t.Run(project.name, func(t *testing.T) {
			mirror := filepath.Join(os.Getenv("MIRRORS"), project.name, "repo")
			if _, err := os.Stat(mirror); err != nil {
				t.Skipf("MIRRORS lacks %s", project.name)
			}
			p := testbed.NewFolder(t)
			p.Git("-c", "safe.directory=*", "clone", "-q", "--shared", "--no-checkout", mirror, ".")
			commits := strings.Fields(p.Git("log", "--min-parents=1", "--no-merges", "--format=%h", "-150", project.start, "--",
				"*.go", "*.py", "*.js", "*.ts", "*.tsx"))
			counted, flagged := 0, 0
			for _, commit := range commits {
				if p.Command("git", "checkout", "-qf", commit).Run() != nil {
					continue // a mirror may lack its largest files
				}
				counted++
				if first := p.Gatehouse("done", "--base", commit+"^", "--json").Get("findings.0"); first.Exists() {
					flagged++
					t.Logf("%s %s:%s: %s", commit, first.Get("path"), first.Get("line"), first.Get("detail"))
				}
			}
			t.Logf("%3d of %3d flagged", flagged, counted)
		})
	}
}
