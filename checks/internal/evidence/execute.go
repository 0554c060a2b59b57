package evidence

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// Execute runs argv or, if that is empty, the project's own test command for the target.
// The output is also copied to echo, unless that is nil.
func Execute(e *event.Event, argv []string, targetText string, echo io.Writer) (Record, error) {
	p := e.Project()
	config, err := p.Config()
	if err != nil {
		return Record{}, err
	}
	suite := runners.TestCommand{Command: quoteAll(argv), Dir: e.Dir}
	runsProjectCommand := len(argv) == 0
	if runsProjectCommand {
		suite, err = runners.ForTarget(p, e.Dir, targetText)
		if err != nil {
			return Record{}, err
		}
	}

	timeout := config.Test.Timeout.Or(timelimit.TestRun)
	ctx, cancel := context.WithTimeout(e.Context, timeout)
	defer cancel()
	start := startNow(p)
	result, err := runProcess(suite.Dir, echo, func(job child.Job) (int, error) {
		if runsProjectCommand {
			return shell.Run(ctx, job, suite.Command)
		}
		return job.Run(ctx, argv...)
	})
	if err := cmp.Or(e.Context.Err(), err); err != nil {
		return Record{}, fmt.Errorf("the test command did not run to its end: %w", err)
	}

	record := newRecord(p, suite, result.run)
	record.start = start
	record.useReportFiles(p, suite.LastInvocation(p), start.time)
	record.checkIdleRun(suite.LastInvocation(p))
	if ctx.Err() != nil {
		record.markTimedOut(timeout)
	} else {
		record.setExitCode(result.exitCode)
		if runsProjectCommand && !suite.HidesExitCode() {
			record.decideByExitCode(p, result.exitCode, result.outputTail)
		}
	}
	// If no failure explains a bad result, the end of the output is the best hint.
	wentWrong := record.Status != report.Green && record.Status != report.NoTests
	if wentWrong && len(record.Failures()) == 0 && result.outputTail != "" {
		record.Errors = append(record.Errors, result.outputTail)
	}
	record.removeSecrets(suite.Dir)
	return record, nil
}

func quoteAll(argv []string) string {
	var quoted []string
	for _, arg := range argv {
		quoted = append(quoted, shell.Quote(arg))
	}
	return strings.Join(quoted, " ")
}

// markTimedOut makes the result unknown, unless a test had already failed.
func (r *Record) markTimedOut(timeout time.Duration) {
	if r.Status != report.Red {
		r.Status = report.UnknownRun
	}
	r.Why = fmt.Sprintf("they were stopped after %s; give a target, or raise timeout under [test] in %s",
		timeout, project.ConfigFile)
}

type processResult struct {
	run        testrun.Run
	exitCode   int
	outputTail string
}

// runProcess parses a program's output while it runs, so that long output is never held in memory.
func runProcess(dir string, echo io.Writer, start func(child.Job) (int, error)) (processResult, error) {
	reader, writer := io.Pipe()
	var tail tailBuffer
	outputs := []io.Writer{writer, &tail}
	if echo != nil {
		outputs = append(outputs, echo)
	}
	// CI keeps runners out of watch mode.
	job := child.Job{Dir: dir, Env: append(os.Environ(), "CI=true"), Output: io.MultiWriter(outputs...)}

	var exitCode int
	go func() {
		var startErr error
		exitCode, startErr = start(job)
		writer.CloseWithError(startErr)
	}()
	run, readErr := testrun.Read(reader)
	// The pipe closes when the program has ended. Only then are exitCode and tail complete.
	_, drainErr := io.Copy(io.Discard, reader)
	return processResult{run: run, exitCode: exitCode, outputTail: tail.text()}, cmp.Or(readErr, drainErr)
}

// tailBuffer keeps the end of what is written to it.
type tailBuffer struct {
	data []byte
}

func (t *tailBuffer) Write(data []byte) (int, error) {
	const size = 2 << 10
	t.data = append(t.data, lastBytes(data, size)...)
	t.data = lastBytes(t.data, size)
	return len(data), nil
}

func (t *tailBuffer) text() string {
	return strings.TrimSpace(strings.ToValidUTF8(string(t.data), ""))
}

func lastBytes(data []byte, count int) []byte { return data[max(0, len(data)-count):] }
