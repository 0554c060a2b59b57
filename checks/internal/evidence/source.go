package evidence

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// unsavedFailure is an empty file, which a full disk still has room for. Its time is part of the
// source, so that no run from before a failure that could not be saved counts any longer.
const unsavedFailure = "unsaved-failure"

// currentSource returns the source as it is now.
func currentSource(e *event.Event) (snapshot.Snapshot, error) {
	current, err := work.CurrentSource(e)
	if info, statErr := os.Lstat(e.Project().Local(unsavedFailure)); statErr == nil {
		current = current.Forgetting([]string{fmt.Sprint(project.LocalFolder, "/", info.ModTime().UnixNano())})
	}
	return current, err
}

// KeepRun is [SaveRun], and sees to it that a failure is not lost unnoticed.
func KeepRun(e *event.Event, record Record) error {
	p := e.Project()
	err := SaveRun(e, record)
	hasFailed := isFailure(record.Status)
	marker := p.Local(unsavedFailure)
	switch {
	case hasFailed && err == nil:
		p.MarkVital(p.Local(storedResults.Name), "its failed test run")
	case hasFailed && p.Contains(marker) && !p.IsReadOnly():
		_ = os.WriteFile(marker, nil, 0o600) // the first error is the one to tell
	case newResult(record).decides() && len(FailingTests(e)) == 0:
		p.MarkVital(p.Local(storedResults.Name), "")
	}
	return err
}

// runStart is what is known of the source when a run began. The zero value ties the run to the source at its end.
type runStart struct {
	// source is the id of a snapshot. Without one, the files' times must do.
	source string
	time   time.Time
	// isHarmless, if set, recognises the files whose change since then leaves the run valid.
	isHarmless func(file string) bool
}

// startNow leaves the event's one scan for the end of the run.
func startNow(p *project.Project) runStart {
	scan, err := snapshot.Take(p)
	return runStart{source: saveSourceAtStart(p, scan, err), time: time.Now(), isHarmless: filekind.TestsMayWrite}
}

// saveSourceAtStart returns "" if the source cannot be stored.
func saveSourceAtStart(p *project.Project, scan snapshot.Snapshot, scanErr error) string {
	if scanErr != nil {
		return ""
	}
	id, _ := snapshot.OfRuns.Save(p, scan.Source()) // a snapshot that is missing is noticed when it is loaded
	return id
}

// saveSourceOfRun stores the source that a run which has just ended was made on, and returns it with its id.
// Nobody knows which version of a file the tests read if it changed meanwhile, so the run is valid for neither.
func saveSourceOfRun(e *event.Event, record Record) (snapshot.Snapshot, string, error) {
	source, err := currentSource(e)
	if err != nil {
		return source, "", err
	}
	source = source.Forgetting(record.start.editedSince(e, source))
	id, err := snapshot.OfRuns.Save(e.Project(), source)
	return source, id, err
}

func (s runStart) editedSince(e *event.Event, now snapshot.Snapshot) []string {
	var changed []string
	if then, err := snapshot.OfRuns.Load(e.Project(), s.source); err == nil {
		changed = now.SourceChangedSince(then)
	} else if !s.time.IsZero() {
		changed = now.WrittenAfter(s.time)
	}
	return slices.DeleteFunc(changed, func(file string) bool {
		return s.isHarmless != nil && s.isHarmless(file) && !work.IsNamedAfter(e, file, s.time)
	})
}

// runStart excuses what the line wrote before its tests, as in "sed -i … && pytest", unless it could also have been written later.
func (l finishedLine) runStart(p *project.Project, start commandStart) runStart {
	var before, tests, after []shell.Command
	for i, command := range l.commands {
		isTestOrItsFilter := func(test runners.Invocation) bool {
			return test.Index == i || (test.Pipeline != 0 && test.Pipeline == command.Pipeline)
		}
		switch {
		case slices.ContainsFunc(l.tests, isTestOrItsFilter):
			tests = append(tests, command)
		case i < l.tests[0].Index && !command.Background:
			before = append(before, command)
		case runners.KeepsCode(command):
			after = append(after, shell.Command{Redirects: command.Redirects})
		default:
			after = append(after, command)
		}
	}
	mayWriteAfter := slices.ContainsFunc(after, mayWriteAnyFile)
	if start.isGuess() && !mayWriteAfter && len(shell.Writes(after)) == 0 {
		// The time is a guess, and nothing suggests an edit.
		return runStart{}
	}
	// Beside a command in the background, the agent runs other programs.
	mayPrepareAnyFile := slices.ContainsFunc(before, mayWriteAnyFile) && start.Background == nil
	isHarmless := func(file string) bool {
		switch path := p.Abs(file); {
		case writes(after, path):
			return false
		case filekind.TestsMayWrite(file), writes(tests, path):
			return true
		default:
			return !mayWriteAfter && (mayPrepareAnyFile || writes(before, path))
		}
	}
	return runStart{source: start.Source, time: start.Time, isHarmless: isHarmless}
}

// mayWriteAnyFile is true of a command that does not name each file that it writes.
func mayWriteAnyFile(command shell.Command) bool {
	isUnnamed := func(write shell.Write) bool {
		return strings.ContainsAny(write.Path, "*?"+shell.Unknown) || project.IsDir(write.Path)
	}
	return command.Effect() == shell.MayWriteAnyFile || command.ReplacesFiles() ||
		slices.ContainsFunc(shell.Writes([]shell.Command{command}), isUnnamed)
}

func writes(commands []shell.Command, path string) bool {
	return slices.ContainsFunc(shell.Writes(commands), func(write shell.Write) bool {
		return project.Contains(project.Real(write.Path), path)
	})
}

// unknownChanges stands for the files that differ from a snapshot that is no longer kept.
var unknownChanges = []string{""}

// changedSinceRun lists the changes to the source that make a run stale. The id is that of the run's snapshot.
// A run whose id is not the present source's may still be valid, and then the list is empty.
func changedSinceRun(p *project.Project, now snapshot.Snapshot, id string) []string {
	earlier, err := snapshot.OfRuns.Load(p, id)
	predatesUnsavedFailure := func(file string) bool { return strings.HasPrefix(file, project.LocalFolder) && !earlier.Has(file) }
	if err != nil || slices.ContainsFunc(now.Paths(), predatesUnsavedFailure) {
		return unknownChanges
	}
	return now.SourceChangedSince(earlier)
}
