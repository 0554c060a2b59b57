package tdd

import (
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Examine says whether the gate is on, and whether its judge and linter could start. It starts neither.
func Examine(e *event.Event) []report.Finding {
	g := open(e)
	if !g.on {
		return []report.Finding{{Name: Name, Status: report.Noted, Detail: "the TDD gate is off", Fix: "to have it, run: gatehouse init --tdd"}}
	}
	findings := []report.Finding{{Name: Name, Status: report.Sound, Detail: "the TDD gate is on"}}
	if g.switchesErr != nil {
		findings[0].Status, findings[0].Detail = report.Noted, configFile+" cannot be read, so the defaults apply: "+g.switchesErr.Error()
	}
	add := func(name, detail string, err error) {
		if findings = append(findings, report.Finding{Name: name, Status: report.Sound, Detail: detail}); err != nil {
			findings[len(findings)-1] = report.Finding{Name: name, Status: report.Broken, Detail: detail + ": " + err.Error()}
		}
	}
	if settings := g.judgeSettings(); settings.Client != "" {
		add("judge", settings.Client, judge.Ready(settings))
	}
	if linter, chosen := lint.Named(g.linterName()); chosen {
		add("linter", g.linterName(), linter.Ready(g.p.Root))
	}
	return findings
}
