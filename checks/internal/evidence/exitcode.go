package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

// nothingRan matches what runners and task runners say when they run no test.
var nothingRan = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bno (tests?|specs?|examples?|tasks?|projects?|packages?)\b|` +
		`\b0 (tests?|specs?|examples?|passed|passing)(,|\.|\s*$|\s+(ran|run|found|executed|in|total)\b)|` +
		`\b(ran|running|executed|tests run:|tests:) 0\b|nothing to (be done|do|test|run)|is up to date|` +
		`missing script|none of the selected packages|no rule to make|command not found|` +
		`is not recognized as|cannot find path|NO-SOURCE|tests are skipped`)
})

// decideByExitCode gives a status to a run of the project's test command whose output no reader knows.
func (r *Record) decideByExitCode(p *project.Project, code int, output string) {
	if r.Status != report.UnknownRun || r.Format != "" || wasStopped(code) {
		return
	}
	const searchedBytes = 16 << 10
	if nothingRan().MatchString(output[max(0, len(output)-searchedBytes):]) {
		r.Why = "the output says that something was not run"
		return
	}
	config, _ := p.Config()
	if code == 0 && config.Test.Report != "" {
		r.Why = "the run wrote no readable report at " + config.Test.Report + ", the path that report under [test] gives"
		return
	}
	r.Status = report.Red
	if code == 0 {
		r.Status = report.Green
	}
	r.Why = fmt.Sprintf("the test command exited with code %d; its output is in no known format", code)
}

// wasStopped reports whether an exit code is that of a timeout, a signal or a program that never started.
func wasStopped(code int) bool { return code >= 124 && code <= 192 }

// ownExitCode returns the exit code of the line's tests, if nothing else on the line can have given it.
func (l finishedLine) ownExitCode() (int, bool) {
	isHidden := slices.ContainsFunc(l.tests, func(test runners.Invocation) bool { return test.ExitHidden })
	if l.result.ExitCode == nil || l.result.Interrupted || isHidden {
		return 0, false
	}
	code := *l.result.ExitCode
	othersMayFail := len(l.commands) > len(l.tests)
	return code, code == 0 || !othersMayFail
}

// passedUnderPipefail reports whether the line's exit code shows that a command in its last pipe passed.
func (l finishedLine) passedUnderPipefail(test runners.Invocation) bool {
	if l.result.ExitCode == nil || *l.result.ExitCode != 0 {
		return false
	}
	// A loop has the exit code of its last round only.
	if test.Pipeline == 0 || test.LoopsInPipe {
		return false
	}
	// A PowerShell pipe needs no option to keep the exit code.
	hasPipefail := !test.ExitHidden
	for _, command := range l.commands[:test.Index] {
		if command.Name == "set" && command.HasOption("pipefail") {
			hasPipefail = !command.HasOption("+o")
		}
	}
	// In "(go test; echo done) | tail", echo hides the exit code.
	isNoFilter := func(later shell.Command) bool {
		isFilter := filePrinters.Has(later.Name) || later.Name == "tee"
		return later.Pipeline != test.Pipeline || !isFilter
	}
	return hasPipefail && !test.IsFallback && !slices.ContainsFunc(l.commands[test.Index+1:], isNoFilter)
}

// useExitCode lets the exit code decide a run that the output leaves open.
func (l finishedLine) useExitCode(p *project.Project, record *Record) {
	code, ok := l.ownExitCode()
	if !ok || record.Status != report.UnknownRun {
		return
	}
	failedByItself := code != 0 && !wasStopped(code)
	// A build or a commit also fails for other reasons than its tests.
	if failedByItself && record.Format != "" && !l.lastTest().IsIndirect {
		record.Status = report.Red
		record.Why = fmt.Sprintf("the command exited with code %d, but its output names no test; "+
			"run the failing file alone", code)
		return
	}
	isOther := func(test runners.Invocation) bool { return !test.IsProjectCommand(p) }
	if !slices.ContainsFunc(l.tests, isOther) {
		record.decideByExitCode(p, code, l.result.Output)
	}
}

// checkCondensedOutput distrusts rtk's summary without an exit code, because it may leave out what did not load.
func (l finishedLine) checkCondensedOutput(record *Record) {
	_, hasExitCode := l.ownExitCode()
	if strings.Contains(record.Format, "rtk-") && !hasExitCode {
		record.distrustGreen("rtk's summary may leave out an error, and the exit code is hidden; run it without a pipe")
	}
}

// unreadableNotice tells the person what would make a run readable, once for a worktree.
func unreadableNotice(e *event.Event, record Record, exitCode *int) string {
	if record.Status != report.UnknownRun || record.Format != "" {
		return ""
	}
	// No setting helps a runner that was not found or was killed.
	if exitCode != nil && wasStopped(*exitCode) {
		return ""
	}
	if !e.WorktreeMemory().Once(recorderName, "unreadable run") {
		return ""
	}
	return "The result of a test run could not be read. To go by the exit code, set command under [test] in " +
		project.ConfigFile + " and run it without a pipe. Or have the runner write JUnit XML, and set report there."
}
