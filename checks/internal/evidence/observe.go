package evidence

import (
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ObservedRun is the test run in a shell command that has ended.
type ObservedRun struct {
	// Record is nil if the command ran no tests.
	Record *Record
	Err    error
	// event is seen from the project in which the tests ran.
	event *event.Event
}

// In reports whether there was a run in this project, and not in another that a cd led to.
func (o ObservedRun) In(p *project.Project) bool {
	return o.Record != nil && o.event.Project().Root == p.Root
}

// Observe returns the run in the event's command. The output is read only once for an event.
func Observe(e *event.Event) ObservedRun {
	return event.Shared(e, func() ObservedRun { return observe(e) })
}

func observe(e *event.Event) ObservedRun {
	if e.Result.Unfinished || !mayRunTests(e) || !hasTestCommand(e) {
		return ObservedRun{}
	}
	line := parseFinishedLine(e)
	if len(line.tests) == 0 || line.ranOnOtherCode() {
		return ObservedRun{}
	}
	if line.tests[0].IsIndirect && line.printsOldOutput() {
		return ObservedRun{}
	}
	inTestDir := e.In(line.tests[0].Dir)
	p := inTestDir.Project()
	ranOutsideAnyProject := inTestDir != e && !p.Marked
	if ranOutsideAnyProject {
		return ObservedRun{}
	}

	record, err := line.readTestRun(p)
	if err != nil {
		return ObservedRun{Err: err}
	}
	if !line.ranTests(record) {
		return ObservedRun{}
	}
	record.describe(e, line)
	if all(record.Places(), func(place string) bool { return !p.Contains(p.Abs(place)) }) {
		return ObservedRun{} // pytest /tmp/test_idea.py
	}
	start := findStart(e)
	record.start = line.runStart(p, start)
	var traces []secret.Trace
	if masked := start.Background; masked != nil {
		record.Scope = masked.Scope
		record.Suite = masked.Suite
		traces = masked.Secrets
	}
	record.removeSecrets(line.tests[0].Dir, traces...)
	record.distrustGreen(line.whyErrorMayRemain(p, record))
	return ObservedRun{Record: &record, event: inTestDir}
}

// describe notes what a line asks for.
func (r *Record) describe(e *event.Event, line finishedLine) {
	p := e.In(line.tests[0].Dir).Project()
	r.Command = e.Command
	r.Scope = runners.CombinedScope(p, line.tests)
	r.Suite = runners.SuiteOfLine(p, line.commands, line.tests)
	r.Time = time.Now()
}

// finishedLine is a command line that has ended.
type finishedLine struct {
	commands []shell.Command
	// tests are those of the commands that run tests.
	tests   []runners.Invocation
	started time.Time
	// startIsKnown is false if started is a guess.
	startIsKnown bool
	result       gate.Result
	// isFromOwnFile is set if the run was read from the file that the runner wrote, and not from what the line printed.
	isFromOwnFile bool
}

func parseFinishedLine(e *event.Event) finishedLine {
	start := findStart(e)
	commands, _ := e.CommandsFrom(start.Dir)
	tests := runners.Find(e.Project(), commands)
	for i := range tests {
		if project.Exists(tests[i].Dir) {
			continue
		}
		if isTemporaryCopy(e.Project(), tests[i].Dir, commands) {
			return finishedLine{}
		}
		tests[i].Dir = e.Dir
	}
	result := e.Result
	if result.Source != nil && len(tests) > 0 && !result.Unfinished {
		result = result.Source.Complete(result)
	}
	return finishedLine{
		commands:     commands,
		tests:        tests,
		started:      start.Time,
		startIsKnown: !start.isGuess(),
		result:       result,
	}
}

func (l finishedLine) lastTest() runners.Invocation { return l.tests[len(l.tests)-1] }

// ranTests reports whether the output bears out that the line ran tests, if that was only a guess.
func (l finishedLine) ranTests(record Record) bool {
	switch {
	case l.tests[0].IsIndirect:
		// A compiler's errors alone do not show that a build meant to run tests.
		return record.Status == report.Green || record.Status == report.Red || record.Passed+record.Failed > 0
	case slices.ContainsFunc(l.tests, func(test runners.Invocation) bool { return !test.IsGuess }):
		return true
	default:
		return record.Format != "" || record.Status == report.Green || record.Status == report.Red
	}
}

// readTestRun reads the runner's output, and keeps a green result only if it is proven.
func (l finishedLine) readTestRun(p *project.Project) (Record, error) {
	run, err := l.readOutput()
	if err != nil {
		return Record{}, err
	}
	record := Record{Run: run}
	l.excuseLaterTask(&record)
	l.checkProof(&record)
	if record.Status == report.Green && !l.isFromOwnFile {
		record.distrustGreen(l.whyNotOwnOutput())
	}
	if !l.lastTest().IsIndirect {
		record.useReportFiles(p, l.lastTest(), l.started)
	}
	l.useExitCode(p, &record)
	record.checkIdleRun(l.tests...)
	l.checkExit(p, &record)
	return record, nil
}

// readOutput prefers a file that holds exactly the output of this run to what the line printed.
func (l *finishedLine) readOutput() (testrun.Run, error) {
	redirect, isRedirected := l.lastTest().Stdout()
	mayHoldOtherRuns := redirect.Append || len(l.tests) > 1
	if isRedirected && !mayHoldOtherRuns && writtenSince(redirect.Path, l.started) {
		run, err := readRunFile(redirect.Path)
		// A runner that prints to stderr leaves the file without a result.
		l.isFromOwnFile = run.Format != "" || l.result.Output == ""
		if err != nil || l.isFromOwnFile {
			return run, err
		}
	}
	if isRegularFile(l.result.OutputFile) {
		return readRunFile(l.result.OutputFile)
	}
	return testrun.Read(strings.NewReader(l.result.Output))
}
