package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// This file records the runs of the project's own checks. Like a run of tests, each is tied to
// the source at its start and at its end. Only the exit code decides it.

// checkRuns are newest first.
var checkRuns = project.Record[[]checkRun]{Name: "checks.json", Vouches: true}

type checkRun struct {
	// Command is the check's in the configuration, without secrets.
	Command string           `json:"command"`
	Status  report.RunStatus `json:"status"`
	// Why is the first error of a red run, or the reason for which the result is unknown.
	Why    string `json:"why,omitempty"`
	Output string `json:"output,omitempty"`
	Source string `json:"source"`
	// Others has the ids of the files that [othersOf] gave.
	Others map[string]string `json:"others,omitempty"`
	Time   time.Time         `json:"time"`
}

// RunCheck runs a check from the root, and records it. The output is also copied to echo, unless that is nil.
func RunCheck(e *event.Event, check project.Check, echo io.Writer) error {
	p := e.Project()
	config, _ := p.Config() // the check comes from it
	timeout := config.Test.Timeout.Or(timelimit.TestRun)
	ctx, cancel := context.WithTimeout(e.Context, timeout)
	defer cancel()
	start := startNow(p)
	result, err := runProcess(p.Root, echo, func(job child.Job) (int, error) { return shell.Run(ctx, job, check.Command) })
	if err := cmp.Or(e.Context.Err(), err); err != nil {
		return fmt.Errorf("the check %q did not run to its end: %w", check.Name, err)
	}
	run := checkRunOf(result.exitCode, result.outputTail)
	if ctx.Err() != nil {
		run = unknownCheckRun(fmt.Sprintf("it was stopped after %s; raise timeout under [test] in %s", timeout, project.ConfigFile))
	}
	return run.save(e, check, start, check.Command)
}

func checkRunOf(exitCode int, output string) checkRun {
	const notFound = 127
	switch {
	case exitCode == 0:
		return checkRun{Status: report.Green}
	case exitCode == notFound:
		return unknownCheckRun("its program was not found; install that, or correct the check in " + project.ConfigFile)
	case wasStopped(exitCode):
		return unknownCheckRun(fmt.Sprintf("it was stopped, with exit code %d", exitCode))
	}
	var tail tailBuffer
	_, _ = io.WriteString(&tail, output)
	return checkRun{Status: report.Red, Output: tail.text()}
}

func unknownCheckRun(why string) checkRun { return checkRun{Status: report.UnknownRun, Why: why} }

// save takes the line that was run, whose secrets the output may repeat.
func (run checkRun) save(e *event.Event, check project.Check, start runStart, line string) error {
	const mostKept = 24
	p := e.Project()
	run.Command = storedCommand(p, check)
	run.Output = secret.NewFilter(line, p.Root).Text(run.Output)
	run.Time = time.Now()
	source, err := currentSource(e)
	if err != nil {
		return err
	}
	if len(check.When) > 0 {
		run.Others = snapshot.Identify(p, othersOf(check, work.All(e)))
	}
	run.Source, err = snapshot.OfChecks.Save(p, source.Forgetting(start.editedSince(e, source)))
	return errors.Join(err, checkRuns.Amend(p, func(runs *[]checkRun) { *runs = prepend(*runs, run, mostKept) }))
}

func storedCommand(p *project.Project, check project.Check) string {
	return secret.NewFilter(check.Command, p.Root).Command
}

func hasCheckCommand(e *event.Event) bool {
	commands, _ := e.Commands()
	return len(checksAmong(e, commands)) > 0
}

// checksAmong lists the checks that some commands run.
func checksAmong(e *event.Event, commands []shell.Command) []project.Check {
	config, _ := e.Project().Config() // a gate reports one that cannot be read
	return slices.DeleteFunc(slices.Clone(config.Done.Checks), func(check project.Check) bool {
		return !isVerbatim(e, check) && !RunsCheck(e.Project(), commands, check)
	})
}

func isVerbatim(e *event.Event, check project.Check) bool {
	return strings.TrimSpace(e.Command) == strings.TrimSpace(check.Command)
}

// RunsCheck reports whether the success of some commands would prove that of a check.
func RunsCheck(p *project.Project, commands []shell.Command, check project.Check) bool {
	wanted, _ := shell.Parse(check.Command, p.Root)
	return runners.Includes(commands, wanted)
}

// recordChecks saves what the end of the agent's own command shows of the checks in it.
func recordChecks(e *event.Event) error {
	p := e.Project()
	start := findStart(e)
	commands, _ := e.CommandsFrom(start.Dir)
	var errs []error
	for _, check := range checksAmong(e, commands) {
		line := finishedLine{commands: commands, result: e.Result}
		isWhole := isVerbatim(e, check) && project.Real(start.Dir) == p.Root
		wanted, _ := shell.Parse(check.Command, p.Root)
		for i, command := range commands {
			alone := []shell.Command{command}
			if isWhole || runners.Includes(alone, wanted) || runners.Includes(wanted, alone) {
				line.tests = append(line.tests, runners.Invocation{Command: command, Index: i})
			}
		}
		// Several commands may have a part of it each, among other things.
		if len(line.tests) == 0 || line.ranOnOtherCode() {
			continue
		}
		errs = append(errs, line.checkRun(wanted, isWhole).save(e, check, line.runStart(p, start), e.Command))
	}
	return errors.Join(errs...)
}

// checkRun goes as far as the line's exit code proves. wanted are the commands of the check,
// and isWhole is set if the line is that check word for word.
func (l finishedLine) checkRun(wanted []shell.Command, isWhole bool) checkRun {
	if l.result.ExitCode == nil || l.result.Interrupted {
		return unknownCheckRun("the host did not say how it ended")
	}
	var passed, mayHaveFailed []shell.Command
	for i, command := range l.commands {
		if !l.mayEndWellBefore(i) && l.passedByExitCode(runners.Invocation{Command: command, Index: i}) {
			passed = append(passed, command)
		}
		if !runners.CannotFail(command) {
			mayHaveFailed = append(mayHaveFailed, command)
		}
	}
	code := *l.result.ExitCode
	switch {
	case isWhole, runners.Includes(passed, wanted):
		return checkRunOf(code, l.result.Output)
	case code == 0:
		return unknownCheckRun("its line hides its exit code")
	case runners.Includes(wanted, mayHaveFailed) && !shellComplaint().MatchString(l.result.Output):
		return checkRunOf(code, l.result.Output)
	default:
		return unknownCheckRun("its line failed, and had other commands")
	}
}

// shellComplaint matches the output of a line that did not get as far as its check, as when "source .venv/bin/activate" fails.
var shellComplaint = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(\S*sh|\(eval\)):.*(no such file or directory|permission denied).*\s*$`)
})
