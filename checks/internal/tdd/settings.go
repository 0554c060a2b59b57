package tdd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// SettingsNotice keeps a mistyped setting from turning the linter or the judge off in silence.
var SettingsNotice = event.Gate{
	Name:      Name,
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Edit },
	Check:     notifyOfSettings,
}

func notifyOfSettings(e *event.Event) (gate.Verdict, error) {
	c := checkerFor(e)
	if !c.enabled || !slices.ContainsFunc(e.Files, c.isJudged) {
		return gate.Verdict{}, nil
	}
	var lines []string
	problems := c.settingProblems()
	if len(problems) > 0 {
		lines = append(lines, gate.Printable(strings.Join(problems, ". ")+"."))
	}
	waiting, isRecorded := c.consentNotice()
	if waiting != "" {
		lines = append(lines, waiting)
	}
	if len(lines) == 0 {
		return gate.Verdict{}, nil
	}
	notice := strings.Join(lines, "\n")
	// A preview always says it, and does not use up the one time.
	if e.Mode == event.Preview {
		return gate.Verdict{Notice: notice}, nil
	}
	isNews := e.Memory().OnceInARow("tdd settings", strings.Join(problems, " "))
	if !isNews && (waiting == "" || !isRecorded) {
		return gate.Verdict{}, nil
	}
	return gate.Verdict{Notice: notice}, nil
}

// settingProblems names the settings that cannot take effect.
func (c *checker) settingProblems() []string {
	problems := c.variables().Problems()
	if err := c.variables().LinkError(); err != nil {
		problems = append(problems, err.Error())
	}
	if c.hasJudge() {
		if err := c.data.InstructionsError(); err != nil {
			problems = append(problems, err.Error())
		}
	}
	timeout := c.config.JudgeTimeout.Or(timelimit.Judge)
	if timeout > timelimit.LongestJudge {
		problems = append(problems, fmt.Sprintf(
			"tdd.judge_timeout in %s: %.0f seconds is longer than a hook can wait, so %.0f applies",
			project.ConfigFile, timeout.Seconds(), timelimit.LongestJudge.Seconds()))
	}
	return problems
}
