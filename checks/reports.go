package checks

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Catches says what was caught from a moment on, in all worktrees of the clone, and what became of it.
func (w Workspace) Catches(ctx context.Context, since time.Time) (report.Catches, error) {
	return request(ctx, w, func(e *event.Event) (report.Catches, error) {
		// A problem may have been put right since a hook last looked.
		for _, root := range catches.OpenRoots(e.Project()) {
			_, _ = request(ctx, Workspace{Dir: root}, func(there *event.Event) (struct{}, error) {
				receipt.LookBack(there)
				return struct{}{}, nil
			}) // the worktree may be gone
		}
		caught, err := catches.Since(e.Project(), since)
		result := report.Catches{Since: since, Kinds: report.Tallies{}, Catches: caught}
		for _, c := range caught {
			result.Kinds.Add(c.Kind, c.Fate)
		}
		return result, err
	})
}

// History gives the findings of the last commits, each as [Workspace.Done] would in a fresh clone. It follows first parents,
// so a merge stands for its whole branch. progress, if set, is called after each commit. It writes nothing.
func (w Workspace) History(ctx context.Context, most int, progress func(done, total int)) (report.History, error) {
	return inspect(ctx, w, func(e *event.Event) (report.History, error) {
		result := report.History{Kinds: report.Tallies{}, Commits: []report.PastCommit{}, Warnings: []string{}}
		repo, repoErr := e.Project().Repo()
		_, configErr := e.Project().Config()
		if err := cmp.Or(repoErr, configErr); err != nil {
			return result, err
		}
		head, err := repo.Head()
		if err != nil || head.Commit == "" {
			return result, err
		}
		steps, err := repo.FirstParents(head.Commit, most)
		if err != nil {
			return result, err
		}
		if oldest := steps[len(steps)-1]; oldest.Parent == "" {
			steps = steps[:len(steps)-1]
			if repo.ShallowBoundary() != "" {
				result.Warnings = append(result.Warnings, "this clone is shallow; for the older commits, run: git fetch --unshallow")
			}
		}
		commits, err := w.examineCommits(ctx, steps, progress)
		for _, commit := range commits {
			addToHistory(&result, commit)
		}
		return result, err
	})
}

func addToHistory(history *report.History, commit report.PastCommit) {
	history.Examined++
	if len(commit.Findings) > 0 || len(commit.NotChecked) > 0 {
		history.Commits = append(history.Commits, commit)
	}
	fails := false
	for _, finding := range commit.Findings {
		fate := report.Accepted
		if finding.Accepted == "" {
			fate, fails = report.Left, true
		}
		history.Kinds.Add(string(finding.Kind), fate)
	}
	if fails {
		history.Failing++
	}
}

// examineCommits works on several runs of commits at once. Neighbours stay together, because they share most objects.
func (w Workspace) examineCommits(ctx context.Context, steps []git.Step, progress func(done, total int)) ([]report.PastCommit, error) {
	const commitsPerRun = 50
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		workers sync.WaitGroup
		places  = make(chan struct{}, runtime.GOMAXPROCS(0))
		lock    sync.Mutex
		byID    = map[string]report.PastCommit{}
	)
	keep := func(commit report.PastCommit) {
		lock.Lock()
		defer lock.Unlock()
		byID[commit.Commit] = commit
		if progress != nil {
			progress(len(byID), len(steps))
		}
	}
	for run := range slices.Chunk(steps, commitsPerRun) {
		places <- struct{}{}
		workers.Go(func() {
			if err := w.examineRun(ctx, run, keep); err != nil {
				cancel(err)
			}
			<-places
		})
	}
	workers.Wait()
	var commits []report.PastCommit
	for _, step := range steps {
		commits = append(commits, byID[step.Commit])
	}
	return commits, context.Cause(ctx)
}

func (w Workspace) examineRun(ctx context.Context, steps []git.Step, keep func(report.PastCommit)) error {
	e, err := w.open(ctx, event.Inspect)
	if err != nil {
		return err
	}
	defer e.Close()
	for _, step := range steps {
		_, err := catchPanic(func() (gate.Verdict, error) {
			found, err := receipt.OfCommit(e, step.Parent, step.Commit)
			keep(report.PastCommit{Commit: step.Commit, Subject: step.Subject, Findings: found.All(), NotChecked: found.NotChecked})
			return gate.Verdict{}, err
		})
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return fmt.Errorf("commit %.12s: %w", step.Commit, err)
		}
	}
	return nil
}
