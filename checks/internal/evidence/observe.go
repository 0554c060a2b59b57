package evidence

import (
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// ObservedRun is the test run in a shell command that has ended.
type ObservedRun struct {
	// Record is nil if the command ran no tests.
	Record  *Record
	Err     error
	project *project.Project
}

// In reports whether there was a run in this project, and not in another that a cd led to.
func (o ObservedRun) In(p *project.Project) bool {
	return o.Record != nil && o.project.Root == p.Root
}

// Observe returns the run in the event's command. The output is read only once for an event.
func Observe(e *event.Event) ObservedRun {
	return event.Shared(e, func() ObservedRun { return observe(e) })
}

func observe(e *event.Event) ObservedRun {
	if !mayRunTests(e) || !hasTestCommand(e) {
		return ObservedRun{}
	}
	line := parseFinishedLine(e)
	if len(line.tests) == 0 {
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
	hasKnownRunner := slices.ContainsFunc(line.tests, func(test testCommand) bool { return !test.isGuess })
	if record.Format == "" && !hasKnownRunner {
		return ObservedRun{}
	}
	record.Command = e.Command
	record.Scope = combinedScope(p, line.tests)
	record.Time = time.Now()
	if editsAfterTests(line.commands, line.tests[0].index, line.lastTest().index) {
		record.MayBeEditedFrom = line.started
	}
	return ObservedRun{Record: &record, project: p}
}

// finishedLine is a command line that has ended.
type finishedLine struct {
	commands []shell.Command
	// tests are those of the commands that run tests.
	tests   []testCommand
	started time.Time
	result  gate.Result
}

func parseFinishedLine(e *event.Event) finishedLine {
	start := findStart(e)
	commands, _ := shell.Parse(e.Command, start.Dir)
	tests := findTestCommands(e.Project(), commands)
	for i := range tests {
		if !project.Exists(tests[i].Dir) {
			tests[i].Dir = e.Dir
		}
	}
	return finishedLine{commands: commands, tests: tests, started: start.Time, result: e.Result}
}

func (l finishedLine) lastTest() testCommand { return l.tests[len(l.tests)-1] }

// readTestRun reads the runner's output. A green result stands only if nothing on the line could hide a failure.
func (l finishedLine) readTestRun(p *project.Project) (Record, error) {
	outputFile := l.runnerOutputFile()
	run, err := l.readOutput(outputFile)
	if err != nil {
		return Record{}, err
	}
	record := Record{Run: run}

	// The runner's own file has its whole output. What the line printed may be filtered or made up.
	isFromPrintedOutput := outputFile == ""
	for _, test := range l.tests {
		l.checkRedirect(&record, test)
		if isFromPrintedOutput && mayHideFailures(l.commands[test.index:], record.Format, l.result.Output) {
			record.distrustGreen("its output went through a filter that could hide a failure; " +
				"run it again without, or with tail")
		}
	}
	if isFromPrintedOutput && imitatesRunner(l.commands) {
		record.distrustGreen("the command itself prints what looks like test output")
	}
	l.checkSilentGoTest(&record)
	l.checkDotnetTail(&record)
	record.useReportFiles(p, l.lastTest().invocation, l.started)
	l.checkExit(&record)
	return record, nil
}

// runnerOutputFile returns the file that holds exactly the output of this run, or "".
func (l finishedLine) runnerOutputFile() string {
	redirect, isRedirected := l.lastTest().Stdout()
	if isRedirected && len(l.tests) == 1 && !redirect.Append && writtenSince(redirect.Path, l.started) {
		return redirect.Path
	}
	return ""
}

func (l finishedLine) readOutput(runnerOutputFile string) (testrun.Run, error) {
	printed := strings.NewReader(l.result.Output)
	switch {
	case runnerOutputFile != "":
		run, err := readRunFile(runnerOutputFile)
		if err == nil && run.Format == "" && l.result.Output != "" {
			return testrun.Read(printed)
		}
		return run, err
	case isRegularFile(l.result.OutputFile):
		return readRunFile(l.result.OutputFile)
	default:
		return testrun.Read(printed)
	}
}

// checkRedirect distrusts a result that cannot have come from the runner, given where its output went.
func (l finishedLine) checkRedirect(record *Record, test testCommand) {
	redirect, isRedirected := test.Stdout()
	if !isRedirected || strings.HasPrefix(redirect.Path, "/dev/std") {
		return
	}
	switch {
	case redirect.IsDevice():
		record.distrustGreen("the runner's output was thrown away")
	case isRegularFile(redirect.Path) && !writtenSince(redirect.Path, l.started):
		record.distrustGreen("the file that takes the runner's output is older than the command, so the tests did not run")
	}
}

// checkExit compares the result with how the line ended.
func (l finishedLine) checkExit(record *Record) {
	if l.result.Interrupted {
		record.distrustGreen("the command was interrupted")
		return
	}
	if l.result.ExitCode == nil {
		return
	}
	code := *l.result.ExitCode
	// A line's exit code is that of its last command.
	runnerIsLast := l.lastTest().index == len(l.commands)-1
	if runnerIsLast {
		record.setExitCode(code)
	} else if code != 0 {
		record.distrustGreen("the tests look green, but the command line failed; run them by themselves")
	}
}
