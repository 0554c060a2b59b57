package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/prove/workcopy"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

var (
	errBudget   = errors.New("the budget ran out; ask again to go on, or give a larger one")
	errInstalls = errors.New("the test command installs packages, which could change the project's own; " +
		"set one that does not in " + project.ConfigFile + `, as command = "…" under [test]`)
)

// lab runs tests in the copy.
type lab struct {
	// ctx ends with the budget.
	ctx     context.Context
	project *project.Project
	copy    *workcopy.Copy
	// changed are the absolute paths of the changed files.
	changed []string
	runs    int
	// baselines are the runs of the unchanged copy, by their commands.
	baselines map[runners.TestCommand]result
}

// result is one run.
type result struct {
	evidence.Record
	took time.Duration
}

// commandOf returns a batch's command as it is started in the copy.
func (l *lab) commandOf(b batch, stopsEarly bool) runners.TestCommand {
	command := b.project
	if !b.isWhole() {
		pick := runners.Pick{Names: b.names, StopsEarly: stopsEarly && !b.isUnrelated}
		for _, file := range b.files {
			pick.Files = append(pick.Files, l.project.Abs(file))
		}
		command, _ = b.project.Only(pick)
	}
	command.Dir = l.copy.Counterpart(command.Dir)
	return command
}

// baseline runs a batch in the unchanged copy, once.
func (l *lab) baseline(b batch) (result, error) {
	command := l.commandOf(b, true)
	if known, ok := l.baselines[command]; ok {
		return known, nil
	}
	if b.isWhole() && b.project.Installs() {
		return result{}, errInstalls
	}
	found, err := l.run(l.ctx, command, nil)
	if err == nil {
		l.baselines[command] = found
	}
	return found, err
}

// try runs a batch with an edit, which may make a test hang. So it gets a multiple of the baseline's time.
func (l *lab) try(b batch, e edit, baseline result) (result, error) {
	limit := (3*baseline.took + 10*time.Second).Round(time.Second)
	ctx, cancel := context.WithTimeout(l.ctx, limit)
	defer cancel()
	found, err := l.run(ctx, l.commandOf(b, true), e)
	if errors.Is(err, context.DeadlineExceeded) {
		return found, fmt.Errorf("the tests hang when it is undone, and were stopped after %s", limit)
	}
	return found, err
}

func (l *lab) run(ctx context.Context, command runners.TestCommand, e edit) (result, error) {
	if l.ctx.Err() != nil {
		return result{}, errBudget
	}
	if err := l.copy.Reset(); err != nil {
		return result{}, err
	}
	for file, text := range e {
		if err := l.copy.Change(l.project.Abs(file), text); err != nil {
			return result{}, err
		}
	}
	l.runs++
	start := time.Now()
	inCopy := runners.TestCommand{Command: l.copy.Redirect(command.Command), Dir: command.Dir}
	record, err := evidence.RunApart(ctx, inCopy, l.copy.Variables(command.Dir, l.changed))
	record.Command = command.Command
	if l.ctx.Err() != nil {
		return result{}, errBudget
	}
	return result{Record: record, took: time.Since(start)}, err
}

// hasPassed also holds where the tests pass and the command fails for another reason, such as a floor of coverage.
func (r result) hasPassed() bool {
	if r.Format == "" {
		return *r.ExitCode == 0
	}
	return r.Status == report.Green || (*r.ExitCode == 0 && len(r.Failures()) == 0)
}

// passesLike reports whether nothing fails that passed in the baseline.
func (r result) passesLike(baseline result) bool {
	if !baseline.hasPassed() {
		return len(r.failuresSince(baseline)) == 0
	}
	return r.hasPassed() && (*r.ExitCode == 0 || *r.ExitCode == *baseline.ExitCode)
}

func (r result) failuresSince(earlier result) []evidence.Failure {
	known := earlier.Failures()
	return keep(r.Failures(), func(failure evidence.Failure) bool {
		return !slices.ContainsFunc(known, func(old evidence.Failure) bool { return old.Name == failure.Name && old.Module == failure.Module })
	})
}

// ranNothing reports whether a runner that counts tests has counted none that passed or failed.
func (r result) ranNothing() bool {
	if r.Passed+r.Failed > 0 {
		return false
	}
	return r.Status == report.NoTests || r.Skipped > 0 || !r.hasPassed()
}

// isOfTest is false for the failure of what did not build or load.
func isOfTest(failure evidence.Failure) bool { return failure.Test.State == testrun.Failed }

// cause says in a line why a run did not pass.
func (r result) cause() string {
	failures := r.Failures()
	if len(failures) == 0 {
		return cmp.Or(r.Why, "no test ran")
	}
	if isOfTest(failures[0]) {
		return failures[0].Name + " fails"
	}
	return oneLine(cmp.Or(failures[0].Message, fmt.Sprint("exit code ", *r.ExitCode)))
}

func oneLine(message string) string {
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(message), " "))
}
