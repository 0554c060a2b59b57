package evidence

import (
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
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
	if !mayRunTests(e) || !hasTestCommand(e) {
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
	record.Command = e.Command
	record.Scope = runners.CombinedScope(p, line.tests)
	record.Time = time.Now()
	isReplaced := slices.ContainsFunc(line.commands[line.lastTest().Index+1:], shell.Command.ReplacesFiles)
	if isReplaced || editsAfterTests(line.commands, line.tests[0].Index, line.lastTest().Index) {
		record.MayBeEditedFrom = line.started
	}
	record.removeSecrets(line.tests[0].Dir)
	return ObservedRun{Record: &record, event: inTestDir}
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
	if result.Source != nil && len(tests) > 0 {
		result = result.Source.Complete(result)
	}
	return finishedLine{
		commands:     commands,
		tests:        tests,
		started:      start.Time,
		startIsKnown: start.Call != "",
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
		return record.Format != "" || record.Status != report.UnknownRun
	}
}

// readTestRun reads the runner's output. A green result stands only if nothing on the line could hide a failure.
func (l finishedLine) readTestRun(p *project.Project) (Record, error) {
	outputFile := l.runnerOutputFile()
	run, err := l.readOutput(outputFile)
	if err != nil {
		return Record{}, err
	}
	record := Record{Run: run}
	// The runner's own file has its whole output. What the line printed may be filtered or made up.
	if outputFile == "" {
		l.checkPrintedOutput(&record)
	}
	for _, test := range l.tests {
		l.checkRedirect(&record, test)
		l.checkTimeout(&record, test)
	}
	if !l.lastTest().IsIndirect {
		record.useReportFiles(p, l.lastTest(), l.started)
	}
	l.useExitCode(p, &record)
	if len(l.tests) == 1 {
		record.checkIdleRun(l.lastTest())
	}
	l.checkExit(&record)
	return record, nil
}

// checkPrintedOutput distrusts a result that may not be that of the runner's whole output.
func (l finishedLine) checkPrintedOutput(record *Record) {
	for _, test := range l.tests {
		if l.passedUnderPipefail(test) {
			continue
		}
		l.checkCutOutput(record, test)
		showsOnlyPackage := len(l.tests) == 1 && runsOneGoPackage(test)
		if !showsOnlyPackage && mayHideFailures(l.commands[test.Index:], record.Format, l.result.Output) {
			record.distrustGreen("its output went through a filter that could hide a failure; " +
				"run it again without the filter, or with tail")
		}
	}
	if l.result.Partial {
		record.distrustGreen("the host gave only the end of its output; run it again and wait for it in one call")
	}
	if imitatesRunner(l.commands) {
		record.distrustGreen("the command itself prints what looks like test output")
	}
	l.checkSilentGoTest(record)
	l.checkDotnetTail(record)
	l.checkCondensedOutput(record)
	if record.Status == report.Green && l.printsOldOutput() {
		record.distrustGreen("the command also prints the output of an earlier run")
	}
}

// runnerOutputFile returns the file that holds exactly the output of this run, or "".
func (l finishedLine) runnerOutputFile() string {
	redirect, isRedirected := l.lastTest().Stdout()
	mayHoldOtherRuns := redirect.Append || len(l.tests) > 1
	if isRedirected && !mayHoldOtherRuns && writtenSince(redirect.Path, l.started) {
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
func (l finishedLine) checkRedirect(record *Record, test runners.Invocation) {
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
	if l.lastTest().IsIndirect {
		// git also fails for a linter in its hook, or when there is nothing to commit.
		isOneRunInHook := l.lastTest().Name == "git" && record.Workspace != testrun.WorkspaceUnproven
		if code != 0 && !isOneRunInHook {
			record.distrustGreen("the tests look green, but the command failed; run them by themselves")
		}
		return
	}
	// A line's exit code is that of its last command.
	runnerIsLast := l.lastTest().Index == len(l.commands)-1
	if runnerIsLast {
		record.setExitCode(code)
	} else if code != 0 {
		record.distrustGreen("the tests look green, but the command line failed; run them by themselves")
	}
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
