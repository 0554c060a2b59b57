package planstore

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

func open(s scratch.Project) *project.Project {
	p := project.Open(s.Context(), s.Dir, "", project.ReadWrite)
	s.Cleanup(p.Close)
	return p
}

// follow sets a plan of a.go between two lists of steps, and follows its work through the second.
func follow(t *testing.T, before, work string) (scratch.Project, *Record) {
	s := scratch.New(t)
	s.Do("commit a.go b.go; " + before)
	record, err := NewRecord(open(s), "plan.md", Set)
	s.Must(err)
	s.Do(work)
	progressOf(s, &record).Apply(&record)
	return s, &record
}

func checkoutOf(s scratch.Project) Checkout {
	checkout, err := OpenCheckout(open(s))
	s.Must(err)
	return checkout
}

func progressOf(s scratch.Project, record *Record) Progress {
	applies, err := checkoutOf(s).Applies(record)
	s.Must(err)
	progress, err := checkoutOf(s).ProgressOf(record, []string{"a.go"}, applies)
	s.Must(err)
	return progress
}

func TestApplies(t *testing.T) {
	const onWork = "git checkout -b work"
	for _, c := range []struct {
		name, before, work, after string
		want                      bool
	}{
		{"its own branch", onWork, "", "", true},
		{"renamed", onWork, "", "git branch -m better", true},
		{"a branch of a branch", "", "git checkout -b one; git checkout -b two", "", true},
		{"an older branch", "git branch old", "", "git checkout old", false},
		{"a branch of an older branch", "git branch old", "", "git checkout -b new old", false},
		{"the branch that it left", onWork, "", "git checkout main", false},
		{"a sibling, before any work", "", onWork + "; commit b.go", "git checkout -b other main", true},
		{"a sibling of its work", "", onWork + "; commit a.go", "git checkout -b other main", false},
		{"a branch of its work", "", onWork + "; commit a.go", "git checkout -b next work", true},
		{"where it was set, with work elsewhere", "", onWork + "; commit a.go", "git checkout main", true},
		{"detached on its work", onWork, "commit a.go", "git checkout --detach", true},
		{"detached and amended", onWork, "commit a.go", "git checkout --detach; git commit --amend -m other", true},
		{"detached before its work", onWork, "commit a.go", "git checkout --detach main", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, record := follow(t, c.before, c.work)
			s.Do(c.after)
			if got, err := checkoutOf(s).Applies(record); got != c.want || err != nil {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestAPlanEndsWithItsWork(t *testing.T) {
	for _, c := range []struct {
		name, work, after string
		want              bool
	}{
		{"under way", "commit a.go", "", false},
		{"merged", "commit a.go", "git merge work", true},
		{"merged unseen", "", "git checkout work; commit a.go; git checkout main; git merge work", true},
		{"squashed", "commit a.go", "git merge --squash work; commit b.go", true},
		{"deleted", "commit a.go", "git branch -D work", true},
		{"renamed", "commit a.go", "git branch -m work better", false},
		{"deleted before any work", "", "git branch -D work", false},
		{"only other files are merged", "commit b.go", "git merge work", false},
		{"the default branch changes the file otherwise", "commit a.go", "commit a.go a.go", false},
		{"it only catches up", "", "commit a.go; git checkout work; git merge main", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, record := follow(t, "git checkout -b work", c.work)
			s.Do("git checkout main; " + c.after)
			if got := progressOf(s, record); got.Ended != c.want {
				t.Errorf("got %+v", got)
			}
		})
	}
}
