package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Examine checks what the gates need from the project. It changes nothing.
func (w Workspace) Examine(ctx context.Context) ([]report.Finding, error) {
	return inspect(ctx, w, func(e *event.Event) ([]report.Finding, error) {
		if _, err := e.Project().Config(); err != nil {
			return []report.Finding{failed("config", report.Broken, err)}, nil
		}
		findings := []report.Finding{
			sound("config", project.ConfigFile+" is valid, or absent"),
			examineBaseBranch(e),
			examinePlan(e),
			examineTestCommand(e),
		}
		findings = append(findings, examinePatterns(e)...)
		findings = append(findings, examineWorkflow(e)...)
		findings = append(findings, tdd.Examine(e)...)
		findings = append(findings, examineRecords(e)...)
		return append(findings, examineLastHook(e.Project())), nil
	})
}

func examineBaseBranch(e *event.Event) report.Finding {
	const name = "base branch"
	branch, err := blastradius.DefaultBranch(e)
	if errors.Is(err, blastradius.ErrNoCommit) {
		// A repository with no commit is new, not broken.
		return failed(name, report.Noted, err)
	}
	if err != nil {
		return failed(name, report.Broken, err)
	}
	return sound(name, branch)
}

// examinePatterns finds the mistyped pattern that would keep a check from ever being due.
func examinePatterns(e *event.Event) []report.Finding {
	config, _ := e.Project().Config() // it has been read
	var findings []report.Finding
	for _, pattern := range config.WhenPatterns() {
		files, err := work.Current(e)
		if err == nil && !slices.ContainsFunc(files.Paths(), project.Globs{pattern}.Match) {
			detail := fmt.Sprintf("no file of the project matches %q", pattern)
			findings = append(findings, report.Finding{Name: "when", Status: report.Noted, Detail: detail, Fix: "correct it in " + project.ConfigFile})
		}
	}
	return findings
}

func examinePlan(e *event.Event) report.Finding {
	const name = "plan"
	result, err := blastradius.Check(e, blastradius.Query{})
	if err != nil {
		return failed(name, report.Broken, err)
	}
	if result.Plan == "" {
		fix := "approve one in plan mode, or run: " + advice.Command("plan use FILE")
		return report.Finding{Name: name, Status: report.Noted, Detail: "none is active", Fix: fix}
	}
	return sound(name, result.Plan)
}

func examineTestCommand(e *event.Event) report.Finding {
	const name = "test command"
	suite, err := runners.FindTestCommand(e.Project(), e.Dir)
	if err != nil {
		return failed(name, report.Noted, err)
	}
	if runner := suite.MissingRunner(); runner != "" {
		fix := "install it or activate its environment, or set command under [test] in " + project.ConfigFile
		return report.Finding{Name: name, Status: report.Noted, Detail: runner + " is missing from the PATH", Fix: fix}
	}
	return sound(name, secret.NewFilter(suite.Command, suite.Dir).Command)
}

// examineWorkflow has no finding if no workflow is active.
func examineWorkflow(e *event.Event) []report.Finding {
	const name = "workflow"
	active, stateErr := e.Workflow()
	if !active.Exists() && stateErr == nil {
		return nil
	}
	_, gateErr := workflow.Check(e, planCoverage)
	if err := cmp.Or(stateErr, gateErr); err != nil {
		return []report.Finding{failed(name, report.Broken, err)}
	}
	return []report.Finding{sound(name, "phase "+active.Phase)}
}

func examineLastHook(p *project.Project) report.Finding {
	const name = "last hook"
	last := p.LastHook()
	if last.IsZero() {
		const fix = "start the agent, send a prompt, and run this again"
		return report.Finding{Name: name, Status: report.Noted, Detail: "none has fired here yet", Fix: fix}
	}
	return sound(name, "fired "+time.Since(last).Round(time.Second).String()+" ago")
}

func sound(name, detail string) report.Finding {
	return report.Finding{Name: name, Status: report.Sound, Detail: detail}
}

// failed sets no Fix, because the engine's errors end with their own.
func failed(name string, status report.Health, err error) report.Finding {
	return report.Finding{Name: name, Status: status, Detail: describe(err)}
}
