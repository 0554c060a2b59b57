// Package prove shows by running whether the tests notice a change.
//
// It undoes each changed function in a copy of the project (undo.go, workcopy), runs the tests that reach it
// (batches.go, run.go), decides what that shows (judge.go) and keeps the answer (keep.go). No hook starts it.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/prove/workcopy"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate that a proof's verdict names.
const Name = "prove"

// Request says what to prove.
type Request struct {
	// Base is a revision whose merge base with HEAD replaces the usual base.
	Base   string
	Strict bool
	// Budget is how long the tests may run in all.
	Budget time.Duration
	// Progress is told of each step.
	Progress func(step string)
}

// Run proves the work. It runs only what the kept proof leaves open.
func Run(e *event.Event, r Request) (report.Proof, error) {
	p := e.Project()
	repo, err := p.Repo()
	if err != nil {
		return report.Proof{}, err
	}
	base, err := work.FindBase(e, work.Options{Base: r.Base})
	if err != nil {
		return report.Proof{}, err
	}
	if base.Commit == "" {
		return report.Proof{}, work.ErrNoCommit
	}
	ctx, cancel := context.WithTimeout(e.Context, r.Budget)
	defer cancel()
	tree, err := workcopy.Open(ctx, treeOf(p))
	if err != nil {
		return report.Proof{}, err
	}
	defer tree.Close()

	content, err := contentOf(p, base.Commit)
	if err != nil {
		return report.Proof{}, err
	}
	l := &lab{ctx: ctx, project: p, copy: tree, baselines: map[runners.TestCommand]result{}}
	k := load(p)
	if k.Content != content {
		k = kept{Content: content}
	}
	if !k.isComplete() {
		if err := l.complete(e, &k, repo, base.Commit, r.Progress); err != nil {
			return report.Proof{}, err
		}
	}
	proof := k.report(base.Commit, r.Strict)
	proof.Runs = l.runs
	if base.Doubt != nil {
		proof.Warnings = append(proof.Warnings, gate.Printable("earlier commits were not looked at: "+base.Doubt.Error()))
	}
	return proof, nil
}

// treeOf is what is copied: the whole checkout, since a project may use its neighbours, unless that is a home folder.
func treeOf(p *project.Project) string {
	if home, _ := os.UserHomeDir(); project.Real(home) == p.Top() {
		return p.Root
	}
	return p.Top()
}

// complete makes the runs that a proof lacks, and keeps it.
func (l *lab) complete(e *event.Event, k *kept, repo *git.Repo, base string, progress func(string)) error {
	p := l.project
	changes, err := work.Since(p, base)
	if err != nil {
		return err
	}
	files, err := readVersions(p, repo, changes)
	if err != nil {
		return err
	}
	f := finder{project: p, files: reach.TreeOf(p, "").OpenWhole(), changes: changes}
	trials := l.trialsOf(findChanges(files), *k)
	if len(trials) > 0 {
		progress("Copying the project")
		if err := l.fill(repo, files); err != nil {
			return fmt.Errorf("the project could not be copied: %w", err)
		}
	}
	recorded, _ := evidence.Runs(e) // without them, skips have nothing to be compared with
	judgeAll(trials, f, recorded, progress)
	k.Changes, k.Settled = nil, nil
	for _, t := range trials {
		k.Changes = append(k.Changes, t.ProvedChange)
		k.Settled = append(k.Settled, t.isSettled)
	}

	if !k.IsBehaviourSettled && len(trials) > 0 {
		progress("Running the earlier tests on the new source")
		k.Behaviour, err = l.behaviourChanges(f, files)
		k.BehaviourDoubt = ""
		if err != nil {
			k.BehaviourDoubt = err.Error()
		}
	}
	// Tests that could not run at all may run once the cause is put right.
	k.IsBehaviourSettled = k.IsBehaviourSettled || (l.ctx.Err() == nil && !slices.Contains(k.Settled, false))
	if err := e.Context.Err(); err != nil {
		return fmt.Errorf("the proof was stopped: %w", err)
	}
	if now, err := contentOf(p, base); err != nil || now != k.Content {
		return cmp.Or(err, errors.New("the source changed while the tests ran; ask again"))
	}
	return k.save(p)
}

func (l *lab) fill(repo *git.Repo, files []versions) error {
	listed, err := repo.Files()
	if err != nil {
		return err
	}
	// Git lists another repository or worktree inside this one as a folder.
	listed = keep(listed, func(file string) bool { return !strings.HasSuffix(file, "/") })
	for i, file := range listed {
		listed[i], _ = filepath.Rel(l.copy.Original, filepath.Join(repo.Top, file))
	}
	for _, v := range files {
		l.changed = append(l.changed, l.project.Abs(v.path))
	}
	return l.copy.Fill(listed)
}

// trialsOf takes over what an earlier call has settled.
func (l *lab) trialsOf(changes []change, earlier kept) []*trial {
	var trials []*trial
	for i, c := range changes {
		t := &trial{change: c, lab: l}
		if len(earlier.Changes) == len(changes) && earlier.Settled[i] {
			t.ProvedChange, t.isSettled = earlier.Changes[i], true
		}
		trials = append(trials, t)
	}
	return trials
}

func judgeAll(trials []*trial, f finder, recorded []evidence.Record, progress func(string)) {
	eachOpen := func(title string, step func(*trial) error) {
		for i, t := range trials {
			if t.Status != "" {
				continue
			}
			progress(fmt.Sprintf("%s %s (%d of %d)", title, t.Name, i+1, len(trials)))
			err := step(t)
			if errors.Is(err, errBudget) && len(t.passed) > 0 {
				err = fmt.Errorf("its nearest tests do not notice it, and before the others had run %w", err)
			}
			if err != nil {
				_, t.isSettled = errors.AsType[lastingError](err)
				t.Status, t.Why = report.Unproven, err.Error()
			}
		}
	}
	circlesByFile := map[string]circles{}
	eachOpen("Undoing", func(t *trial) (err error) {
		var isKnown bool
		if t.circles, isKnown = circlesByFile[t.Path]; !isKnown {
			if t.circles, err = f.circlesOf(t.Path); err != nil {
				return err
			}
			circlesByFile[t.Path] = t.circles
		}
		return t.tryNear()
	})
	eachOpen("Running more tests without", (*trial).tryFar)
	eachOpen("Running the other tests without", func(t *trial) error {
		t.isLoaded = slices.ContainsFunc(trials, func(other *trial) bool { return other.Path == t.Path && other.isLoaded })
		return t.tryRest(recorded)
	})
}
