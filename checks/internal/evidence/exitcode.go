package evidence

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// nothingRan matches what runners and task runners say when they run no test.
var nothingRan = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bno (tests?|specs?|examples?|tasks?|projects?|packages?)\b|` +
		`\b0 (tests?|specs?|examples?|passed|passing)(,|\.|\s*$|\s+(ran|run|found|executed|in|total)\b)|` +
		`\b(ran|running|executed|tests run:|tests:) 0\b|nothing to (be done|do|test|run)|is up to date|` +
		`none of the selected packages|command not found|cannot find path|NO-SOURCE|tests are skipped`)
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

// passedByExitCode reports whether the line's exit code shows that a test command passed.
func (l finishedLine) passedByExitCode(test runners.Invocation) bool {
	switch {
	case l.result.ExitCode == nil || *l.result.ExitCode != 0:
		return false
	case !test.ExitHidden:
		return true
	case test.Pipeline == 0 || test.LoopsInPipe || test.IsFallback:
		return false
	}
	hasPipefail := false
	for _, command := range l.commands[:test.Index] {
		if command.Name == "set" && command.HasOption("pipefail") {
			hasPipefail = !command.HasOption("+o")
		}
	}
	// In "(go test; echo done) | tail", echo hides the exit code.
	return hasPipefail && all(l.commands[test.Index+1:], func(later shell.Command) bool {
		return later.Pipeline == test.Pipeline && filePrinters.Plus("tee").Has(later.Name)
	})
}

// mayEndWellBefore reports whether an earlier command can give the line exit code 0, as in "command -v mypy || exit 0; mypy src".
func (l finishedLine) mayEndWellBefore(index int) bool {
	return slices.ContainsFunc(l.commands[:index], func(command shell.Command) bool {
		switch command.Name {
		case "exit":
			// After "||", a bare exit passes on the failure.
			return command.HasOption("0") || (len(command.Args) == 0 && !command.IsFallback)
		case "trap":
			return strings.Contains(strings.Join(command.Args, " "), "exit 0")
		}
		return false
	})
}

// isWholeTestCommand reports whether the line is the configured test command, of which every part must pass.
func (l finishedLine) isWholeTestCommand(p *project.Project) bool {
	config, _ := p.Config()
	configured, _ := shell.Parse(config.Test.Command, p.Root)
	return slices.EqualFunc(l.commands, configured, func(a, b shell.Command) bool {
		return a.Name == b.Name && slices.Equal(a.Args, b.Args)
	})
}

// useExitCode lets the exit code decide a run that the output leaves open.
func (l finishedLine) useExitCode(p *project.Project, record *Record) {
	if l.result.ExitCode == nil || l.result.Interrupted || record.Status != report.UnknownRun {
		return
	}
	code := *l.result.ExitCode
	isWhole := l.isWholeTestCommand(p)
	isHidden := slices.ContainsFunc(l.tests, func(test runners.Invocation) bool { return test.ExitHidden })
	othersMayHaveFailed := code != 0 && len(l.commands) > len(l.tests) && !isWhole
	mayNotHaveRun := code == 0 && !isWhole && l.mayEndWellBefore(l.lastTest().Index)
	if isHidden || othersMayHaveFailed || mayNotHaveRun {
		return
	}
	failedByItself := code != 0 && !wasStopped(code)
	switch {
	case record.IsMistyped, record.Doubt != "" && len(l.tests) > 1:
		// go test && vitest run mistyped
	case failedByItself && record.Format != "" && !l.lastTest().IsIndirect:
		// A build or a commit also fails for other reasons than its tests.
		record.Status = report.Red
		cause := cmp.Or(record.Doubt, "its output names no test; run the failing file alone")
		record.Why = fmt.Sprintf("the command exited with code %d, and %s", code, cause)
	case isWhole || all(l.tests, func(test runners.Invocation) bool { return test.IsProjectCommand(p) }):
		record.decideByExitCode(p, code, l.result.Output)
	}
}

const whyLineFailed = "the tests look green, but the command failed; run them by themselves"

// checkExit compares the result with how the line ended.
func (l finishedLine) checkExit(p *project.Project, record *Record) {
	if l.result.Interrupted {
		record.distrustGreen("the command was interrupted")
		return
	}
	if l.result.ExitCode == nil {
		return
	}
	code := *l.result.ExitCode
	test := l.lastTest()
	later := l.commands[test.Index+1:]
	onlyPrints := func(command shell.Command) bool { return filePrinters.Plus("tee echo printf exit").Has(command.Name) }
	// git also fails for a linter in its hook, or when there is nothing to commit.
	isOneRunInHook := test.Name == "git" && record.Workspace != testrun.WorkspaceUnproven
	switch {
	case len(later) == 0 && !test.IsIndirect, code != 0 && l.isWholeTestCommand(p):
		record.setExitCode(code)
	case code == 0 || isOneRunInHook:
	case test.IsIndirect || all(later, onlyPrints):
		record.distrustGreen(whyLineFailed)
	}
}

// excuseLaterTask does not blame the tests for a task that failed after them, as in "bun run test && bun run lint".
func (l finishedLine) excuseLaterTask(record *Record) {
	test := l.lastTest()
	for _, command := range l.commands[test.Index+1:] {
		later, _ := runners.Read(command)
		if record.CommandFailure == "" || later.Task == "" {
			continue
		}
		startedAfterPass := !test.ExitHidden && testrun.LastTask(l.result.Output, test.Task, later.Task) == later.Task
		if startedAfterPass || testrun.LastTask(record.CommandFailure, later.Task) != "" {
			record.Status = report.Green
			record.Why = ""
			return
		}
		record.Status = report.UnknownRun
		record.Why = whyLineFailed
	}
}
