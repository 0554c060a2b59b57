package evidence

import (
	"errors"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	resultsFile      = "results.json"
	maxStoredResults = 24
)

// result is what a run showed of one content of the source. Unlike the runs of a conversation,
// it holds for whoever has that content, at any later time.
type result struct {
	Scope
	Status  report.RunStatus `json:"status"`
	Format  string           `json:"format,omitempty"`
	Summary string           `json:"summary"`
	Command string           `json:"command,omitempty"`
	Failing []string         `json:"failing,omitempty"`
	// Source is the id of the snapshot that it ran on.
	Source string `json:"source"`
	// Branch and Commit are what was checked out.
	Branch string    `json:"branch,omitempty"`
	Commit string    `json:"commit,omitempty"`
	Saved  time.Time `json:"saved,omitzero"`
}

func newResult(record Record) result {
	record = record.trimmed()
	return result{
		Scope:   record.Scope,
		Status:  record.Status,
		Format:  record.Format,
		Summary: record.Summary(),
		Command: record.Command,
		Failing: record.Report().FailingTests,
	}
}

// saveResult stores a run's result with the source that it ran on. Results are in the order
// of their arrival, newest first, so no clock can put an old one on top.
func saveResult(p *project.Project, record Record) error {
	source, err := record.currentSource(p)
	if err != nil {
		return err
	}
	if !record.MayBeEditedFrom.IsZero() {
		// Tests write lock files and expected output themselves, but hardly ever code.
		isNoCode := func(file string) bool { return !filekind.IsCode(file) }
		source = source.Forgetting(slices.DeleteFunc(source.WrittenAfter(record.MayBeEditedFrom), isNoCode))
	}
	saved := newResult(record)
	saved.Source, err = source.Save(p)
	if err != nil {
		return err
	}
	head := checkedOut(p)
	saved.Branch = head.Branch
	saved.Commit = head.Commit
	saved.Saved = time.Now()
	if err := rememberFailures(p, record, saved, source); err != nil {
		return err
	}
	return project.Amend(p, resultsFile, func(results *[]result) {
		// A run that could not be read takes nothing away from one that could.
		isReplaced := func(old result) bool {
			return old.Source == saved.Source && old.equal(saved.Scope) && (saved.decides() || !old.decides())
		}
		*results = prepend(slices.DeleteFunc(*results, isReplaced), saved, maxStoredResults)
	})
}

func (r Record) currentSource(p *project.Project) (snapshot.Snapshot, error) {
	if r.scanSource != nil {
		return r.scanSource()
	}
	return snapshot.Take(p)
}

// checkedOut is the zero value outside git.
func checkedOut(p *project.Project) git.Head {
	repo, err := p.Repo()
	if err != nil {
		return git.Head{}
	}
	head, _ := repo.Head()
	return head
}

// isOfThisWork is false for a run on another branch, whose commits are not here.
func (r result) isOfThisWork(p *project.Project) bool {
	head := checkedOut(p)
	if r.Commit == "" || head.Commit == "" || head.Branch == r.Branch {
		return true
	}
	repo, err := p.Repo()
	if err != nil {
		return true
	}
	isAncestor, _ := repo.IsAncestor(r.Commit, head.Commit)
	return isAncestor
}

// editsAfterTests reports whether code that a command line wrote was likely written after its tests had run,
// as in "go test && gofmt -w .". first and last are the indexes of its test commands.
func editsAfterTests(commands []shell.Command, first, last int) bool {
	after := commands[last+1:]
	writesCode := func(write shell.Write) bool { return filekind.IsCode(write.Path) }
	if slices.ContainsFunc(shell.Writes(after), writesCode) {
		return true
	}
	// With a formatter before the tests and a linter after them, it is the formatter that wrote.
	return slices.ContainsFunc(after, shell.Command.MayEdit) && !slices.ContainsFunc(commands[:first], shell.Command.MayEdit)
}

// decides reports whether the run says anything about the source.
func (r result) decides() bool { return r.Status == report.Green || r.failed() }

func (r result) failed() bool { return r.Status == report.Red || r.Status == report.BuildError }

func loadResults(p *project.Project) ([]result, error) {
	results, err := project.Load[[]result](p, resultsFile)
	// A damaged file counts as empty. The next run replaces it.
	if errors.Is(err, project.ErrDamaged) {
		return nil, nil
	}
	return results, err
}
