package work

import (
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
)

// A program may write any file. So the project is scanned before a turn's first program, and again at the stop.

// baseline is how the project was when that was last scanned. It lasts until the next prompt.
type baseline struct {
	Snapshot string    `json:"snapshot"`
	Time     time.Time `json:"time"`
	// AtStop is set if no program has started since a stop took it.
	AtStop bool `json:"at_stop,omitempty"`
}

const programsBaseline conversation.Part[baseline] = "baseline"

// Current scans the project, once for an event.
func Current(e *event.Event) (snapshot.Snapshot, error) {
	type scan struct {
		files snapshot.Snapshot
		err   error
	}
	taken := event.Shared(e, func() scan {
		files, err := snapshot.Take(e.Project())
		return scan{files: files, err: err}
	})
	return taken.files, taken.err
}

func watchPrograms(e *event.Event) error {
	if programsBaseline.In(e.Memory()).Snapshot == "" {
		return takeBaseline(e)
	}
	programsBaseline.Change(e.Memory(), func(b *baseline) { b.AtStop = false })
	return nil
}

func takeBaseline(e *event.Event) error {
	taken := baseline{Time: time.Now(), AtStop: e.Kind == gate.Stop}
	current, err := Current(e)
	if err != nil {
		return err
	}
	taken.Snapshot, err = snapshot.OfTurns.Save(e.Project(), current)
	programsBaseline.Set(e.Memory(), taken)
	return err
}

// endBaseline keeps what the person changes between turns from being taken for the agent's work.
func endBaseline(e *event.Event) error {
	last := programsBaseline.In(e.Memory())
	if last.Snapshot == "" {
		return nil
	}
	defer programsBaseline.Set(e.Memory(), baseline{})
	if last.AtStop {
		return nil
	}
	return catchUpWithPrograms(e)
}

// catchUpWithPrograms notes the files that have changed since the baseline, and takes a new one.
func catchUpWithPrograms(e *event.Event) error {
	written, err := writtenByPrograms(e)
	if err != nil || programsBaseline.In(e.Memory()).Snapshot == "" {
		return err
	}
	noteTouches(e, written, true)
	return takeBaseline(e)
}

// skipMove is [catchUpWithPrograms] after a pull or a change of branch. What came with that is committed, and not this turn's work.
func skipMove(e *event.Event) error {
	isOwn := func(branch string) bool { return slices.Contains(begun.In(e.Memory()).Merged, branch) }
	if slices.ContainsFunc(branchesMerged(e), isOwn) || programsBaseline.In(e.Memory()).Snapshot == "" {
		return nil
	}
	written, err := writtenByPrograms(e)
	if err != nil {
		return err
	}
	uncommitted, err := Among(e.Project(), Head(e.Project()).Commit, written)
	if err != nil {
		return err
	}
	noteTouches(e, uncommitted.Files(), true)
	return takeBaseline(e)
}

// writtenByPrograms lists the files that differ from the baseline, except those that other conversations have edited since.
func writtenByPrograms(e *event.Event) ([]string, error) {
	last := programsBaseline.In(e.Memory())
	if last.Snapshot == "" {
		return nil, nil
	}
	current, err := Current(e)
	if err != nil || current.ID() == last.Snapshot {
		return nil, err
	}
	earlier, err := snapshot.OfTurns.Load(e.Project(), last.Snapshot)
	if err != nil {
		// Without the snapshot, whatever is not committed may be the programs' work.
		uncommitted, err := Since(e.Project(), Head(e.Project()).Commit)
		return uncommitted.Files(), err
	}
	written := current.ChangedSince(earlier)
	for _, other := range e.Memory().Others(last.Time) {
		theirs := touched.In(other).Files
		written = slices.DeleteFunc(written, func(file string) bool { return theirs[file].Named >= last.Time.UnixMilli() })
	}
	return written, nil
}
