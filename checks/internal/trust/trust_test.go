package trust

import (
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

var (
	judge      = Request{Name: "judge", Settings: []string{"KEY=a secret"}}
	otherJudge = Request{Name: "judge", Settings: []string{"KEY=a", "secret"}}
	linter     = Request{Name: "linter"}
)

func open(s scratch.Project, folder string) *project.Project {
	p := project.Open(s.Context(), s.Path(folder), "", project.ReadWrite)
	s.Cleanup(p.Close)
	return p
}

func recordOf(s scratch.Project) string {
	path, err := recordPath(s.Dir)
	s.Must(err)
	return path
}

func TestHowLongConsentLasts(t *testing.T) {
	for _, c := range []struct {
		name, folder string
		then         func(scratch.Project)
		want         bool
	}{
		{"more is granted", "", func(s scratch.Project) { s.Must(Grant(open(s, ""), linter)) }, true},
		{"other settings are granted", "", func(s scratch.Project) { s.Must(Grant(open(s, ""), otherJudge)) }, false},
		{"withdrawn", "", func(s scratch.Project) { s.Must(Withdraw(open(s, ""))) }, false},
		{"cleaned", "", func(s scratch.Project) { s.Do("git clean -fdx") }, true},
		{"another repository at the path", "", func(s scratch.Project) {
			s.Must(os.Rename(s.Path(".git"), s.Path("old")))
			s.Do("git init")
		}, false},
		{"a damaged record", "", func(s scratch.Project) { s.Must(os.WriteFile(recordOf(s), []byte("{"), 0o600)) }, false},
		{"a project inside", "inner", func(s scratch.Project) { s.Write("inner/.gatehouse/config.toml", "") }, false},
		{"a worktree", "linked", func(s scratch.Project) { s.Do("commit; git worktree add linked") }, true},
		{"withdrawn in a worktree", "linked", func(s scratch.Project) {
			s.Do("commit; git worktree add linked")
			s.Must(Withdraw(open(s, "linked")))
		}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := scratch.New(t)
			s.Must(Grant(open(s, ""), judge))
			c.then(s)
			if got := Allowed(open(s, c.folder), judge)[judge.Name]; got != c.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestLookingGrantsNothing(t *testing.T) {
	s := scratch.New(t)
	s.Must(Grant(project.Open(s.Context(), s.Dir, "", project.ReadOnly), judge))
	if Allowed(open(s, ""), judge)[judge.Name] {
		t.Error("consent was stored")
	}
}

func TestTheRecordHoldsNoSecretAndANewerOneIsKept(t *testing.T) {
	s := scratch.New(t)
	s.Must(Grant(open(s, ""), judge))
	text, err := os.ReadFile(recordOf(s))
	if err != nil || strings.Contains(string(text), "secret") {
		t.Errorf("got %s, %v", text, err)
	}
	s.Must(os.WriteFile(recordOf(s), []byte(strings.Replace(string(text), `"format":1`, `"format":2`, 1)), 0o600))
	if Allowed(open(s, ""), judge)[judge.Name] || Grant(open(s, ""), judge) == nil {
		t.Error("a record of a newer format was used or replaced")
	}
}

func TestEachVersionOfTheSettingsIsToldOnce(t *testing.T) {
	s := scratch.New(t)
	p := open(s, "")
	s.Must(NoteTold(p, judge))
	if !WasTold(p, judge) || Allowed(p, judge)[judge.Name] {
		t.Error("it must be told, and not allowed")
	}
	if WasTold(p, otherJudge) || WasTold(p, judge, linter) {
		t.Error("other settings count as told")
	}
}

func TestCommittedRecord(t *testing.T) {
	for steps, want := range map[string]string{
		"commit .gatehouse/config.toml; edit .gatehouse/local/plans.json": "",
		"commit .gatehouse/local/plans.json":                              ".gatehouse/local/plans.json",
		"commit .gatehouse/LOCAL/plans.json":                              ".gatehouse/LOCAL/plans.json",
	} {
		s := scratch.New(t)
		s.Do(steps)
		if got := CommittedRecord(open(s, "")); got != want {
			t.Errorf("%s: got %q", steps, got)
		}
	}
}
