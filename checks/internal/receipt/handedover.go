package receipt

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// testsAtHandOver judges what is handed over: the tests must have passed, and on the source that the commits have.
func testsAtHandOver(e *event.Event, h handover.HandOver) (problem.Found, error) {
	commands, _ := e.Commands()
	e = handover.EventOf(e, h)
	// The plan's check reports a configuration that cannot be read.
	config, configErr := e.Project().Config()
	if config.Done.HandOver == project.DoneHandOverOff || configErr != nil || !h.IsOfCheckedOutBranch(e.Project()) {
		return problem.Found{}, nil
	}
	r, err := check(e, work.Options{Target: h.Target, IsHandOver: true}, nil, suitesGuarding(e.Project(), h, commands))
	if errors.Is(err, git.ErrNoProgram) && r.Tests.Status == report.NoRun {
		return problem.Found{}, nil
	}
	if err != nil {
		return problem.Found{}, err
	}
	leftOut, err := leftOutOf(e.Project(), h, commands, work.Changes.Source)
	var problems []problem.Problem
	if committed, ok := r.testsOfCommits(e, leftOut); ok {
		cause := "These later changes are not committed, and so are left out: " + gate.NameSome(leftOut, gate.FewNames) + "."
		problems = append(problems, problem.Problem{Kind: problem.Untested, Label: catches.NotCommitted, Key: cause, Cause: cause})
		r.Tests = committed
		leftOut = nil
	}
	var onlyChecked []string
	if len(r.Checks) > 0 && err == nil {
		onlyChecked, err = leftOutOf(e.Project(), h, commands, r.checkedIn)
	}
	guards := guardsOf(commands, h)
	// It would fail for all that tests and checks could hold the hand-over for.
	if slices.ContainsFunc(guards, asksIfDone) {
		r.Tests.Status = report.Green
		r.Checks = nil
	}
	problems = slices.Concat(problems, r.handOverProblems(leftOut), r.checksAtHandOver(e.Project(), guards))
	isSaid := slices.ContainsFunc(problems, func(p problem.Problem) bool { return p.Label == catches.NotCommitted && p.Hold == problem.Once })
	if len(onlyChecked) > 0 && !isSaid {
		problems = append(problems, ranOnUncommitted("checks", onlyChecked))
	}
	if config.Done.HandOver != project.DoneHandOverBlock || h.IsDraft {
		for i := range problems {
			problems[i].Hold = problem.Never
		}
	}
	return problem.Found{Problems: problems}, err
}

// testsOfCommits reports whether the tests are stale only for changes that are left out, and passed on the work's commits.
func (r Receipt) testsOfCommits(e *event.Event, leftOut []string) (evidence.Assessment, bool) {
	hasCommits := work.Head(e.Project()).Commit != r.Changes.Base
	if r.Tests.Status != report.Stale || len(leftOut) == 0 || !hasCommits {
		return r.Tests, false
	}
	tests, err := evidence.Assess(e, evidence.Question{Changes: func() work.Changes { return r.Changes }, Uncommitted: leftOut, OwnTestsSuffice: true})
	return tests, err == nil && (tests.HasPassed() || tests.Status == report.Partial)
}

// handOverProblems takes the changed source that the commits lack.
func (r Receipt) handOverProblems(leftOut []string) []problem.Problem {
	problems := Findings{Vanished: r.Vanished}.problems()
	tests := r.Tests
	if len(leftOut) > 0 && (tests.HasPassed() || tests.Status == report.Partial) {
		problems = append(problems, ranOnUncommitted("tests", leftOut))
	}
	for i := range problems {
		problems[i].Hold = problem.Once
	}
	// A branch that changes no source cannot have broken the tests.
	if len(r.Changes.Source()) == 0 || !r.TestsHold() {
		return problems
	}
	unproven := testsProblem(tests, r.Changes.Source())
	// Tests that passed as far as they went are worth a word, unless they leave out one that failed.
	if tests.Status != report.Partial || tests.HasOpenFailure {
		unproven.Hold = problem.Once
	}
	return append(problems, unproven)
}

func ranOnUncommitted(what string, files []string) problem.Problem {
	cause := "The " + what + " ran on changes that are not committed: " + gate.NameSome(files, gate.FewNames) + "."
	return problem.Problem{
		Kind: problem.Untested, Label: catches.NotCommitted, Key: fmt.Sprint(files), Cause: cause, Remedy: "Commit them.", Hold: problem.Once,
	}
}

// leftOutOf lists the files that differ from the last commit, and will not be in one that the line makes. pick says which matter.
func leftOutOf(p *project.Project, h handover.HandOver, commands []shell.Command, pick func(work.Changes) []string) ([]string, error) {
	uncommitted, err := work.Since(p, work.Head(p).Commit)
	repo, repoErr := p.Repo()
	if err != nil || repoErr != nil {
		return nil, err
	}
	if !h.CommitsFirst {
		return pick(uncommitted), nil
	}
	isTracked, err := repo.Unstaged(p.ToTop(pick(uncommitted)...))
	stages := blastradius.StagingOf(commands)
	var leftOut []string
	for _, file := range slices.Sorted(maps.Keys(isTracked)) {
		if !stages(project.Join(repo.Top, file), isTracked[file]) {
			leftOut = append(leftOut, p.FromTop(file))
		}
	}
	return leftOut, err
}

// suitesGuarding lists the tests on the line whose failure would stop the hand-over.
func suitesGuarding(p *project.Project, h handover.HandOver, commands []shell.Command) []runners.Suite {
	var guards []runners.Invocation
	for _, test := range runners.Find(p, commands) {
		if !test.IsGuess && test.Index < h.Index && isNeededBy(commands, test.Index, commands[h.Index]) {
			guards = append(guards, test)
		}
	}
	if len(guards) == 0 {
		return nil
	}
	return []runners.Suite{runners.SuiteOfLine(p, commands, guards)}
}

// guardsOf lists the commands on the line whose failure would stop the hand-over.
func guardsOf(commands []shell.Command, h handover.HandOver) []shell.Command {
	var guards []shell.Command
	for i, command := range commands {
		if i < h.Index && isNeededBy(commands, i, commands[h.Index]) {
			guards = append(guards, command)
		}
	}
	return guards
}

func asksIfDone(command shell.Command) bool {
	return command.Name == "gatehouse" && slices.Equal(command.Args, []string{"done", "--run"})
}

func isNeededBy(commands []shell.Command, index int, later shell.Command) bool {
	test := commands[index]
	if !test.ExitHidden || slices.Contains(later.Needs, index) {
		return true
	}
	setsPipefail := func(command shell.Command) bool { return command.Name == "set" && command.HasOption("pipefail") }
	endsItsPipe := func(needed int) bool { return test.Pipeline != 0 && commands[needed].Pipeline == test.Pipeline }
	return slices.ContainsFunc(commands[:index], setsPipefail) && slices.ContainsFunc(later.Needs, endsItsPipe)
}
