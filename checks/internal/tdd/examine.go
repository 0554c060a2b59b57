package tdd

import (
	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Examine says whether the gate is on, and whether its judge and linter could start. It starts neither.
func Examine(e *event.Event) []report.Finding {
	c := checkerFor(e)
	if !c.enabled {
		return []report.Finding{{
			Name:   Name,
			Status: report.Noted,
			Detail: "the TDD gate is off",
			Fix:    "to turn it on here, run: " + advice.Command("tdd on") + "; for the whole team: " + advice.Command("init --tdd"),
		}}
	}
	gateFinding := report.Finding{Name: Name, Status: report.Sound, Detail: "the TDD gate is on"}
	if c.guardConfigErr != nil {
		gateFinding.Status = report.Noted
		gateFinding.Detail = tddguard.ConfigFile + " cannot be read, so the defaults apply: " + c.guardConfigErr.Error()
	}
	findings := []report.Finding{gateFinding}
	for _, problem := range c.settingProblems() {
		findings = append(findings, report.Finding{
			Name:   Name,
			Status: report.Broken,
			Detail: gate.Printable(problem),
			Fix:    "correct or remove that setting",
		})
	}
	for _, f := range c.waitingFeatures() {
		consent := f.report(false)
		findings = append(findings, report.Finding{
			Name:   "trust",
			Status: report.Broken,
			Detail: consent.String(),
			Fix:    "to allow it, run: " + consent.Command,
		})
	}
	if c.hasJudge() {
		findings = append(findings, programFinding("judge", c.judgeClient().String(), judge.Ready(c.judgeSettings())))
	}
	if linter, ok := lint.For(c.linter()); ok {
		findings = append(findings, programFinding("linter", c.linter().String(), linter.Ready(c.project.Root)))
	}
	return findings
}

func programFinding(name, program string, notReady error) report.Finding {
	if notReady != nil {
		return report.Finding{Name: name, Status: report.Broken, Detail: program + ": " + notReady.Error()}
	}
	return report.Finding{Name: name, Status: report.Sound, Detail: program}
}
