//go:build unix

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestAKilledDeferralLosesNothingAndLeavesNoDraft(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"a.go": "", "b.go": ""})
	repoPlan(p, "a.go", "b.go")
	p.Gatehouse("plan", "use", "plan.md")
	started := time.Now()
	p.Gatehouse("defer", "a.go", "--reason", "Waits for the new schema")
	duration := time.Since(started)

	// The kills are spread over the time that a deferral takes.
	const kills = 20
	for i := range kills {
		cmd := p.Command(filepath.Join(testbed.Bin, "gatehouse"), "defer", "b.go", "--reason", fmt.Sprint("Waits for release ", i))
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(duration * time.Duration(i) / kills)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}

	p.Gatehouse("defer", "b.go", "--reason", "Waits for the last release")
	if result := p.Gatehouse("check", "--json"); len(result.Strings("deferred.#.path")) != 2 {
		t.Errorf("both files should be deferred: %s", result.Stdout)
	}
	if files := p.Git("ls-files", "--others", "--exclude=.gatehouse"); strings.Contains(files, ".tmp") {
		t.Errorf("a draft is left:\n%s", files)
	}
}
