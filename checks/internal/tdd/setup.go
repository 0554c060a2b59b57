package tdd

import (
	"cmp"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// setup is where the judge and the linter are chosen. tdd-guard's variables win over the configuration.
// The zero value has only the person's own environment.
type setup struct {
	variables tddguard.Variables
	config    project.TDDConfig
}

// judgeClient returns JudgeOff, JudgeCLI or JudgeAPI.
func (s setup) judgeClient() project.Judge {
	if client, ok := s.variables.Judge(); ok {
		return client
	}
	if s.config.Judge == project.JudgeSDK {
		return project.JudgeCLI
	}
	return s.config.Judge
}

// judgeChoice is what decides which program is started, and where the text goes.
type judgeChoice struct {
	client          project.Judge
	model           string
	useSystemClaude bool
	key, address    string
}

func (s setup) judgeChoice() judgeChoice {
	choice := judgeChoice{client: s.judgeClient(), model: cmp.Or(s.variables.Model(), s.config.Model)}
	switch choice.client {
	case project.JudgeOff:
		return judgeChoice{}
	case project.JudgeAPI:
		choice.key = s.variables.APIKey()
		choice.address = s.variables.BaseURL()
	default:
		choice.useSystemClaude = s.variables.UseSystemClaude()
	}
	return choice
}

func (s setup) linter() project.Linter {
	if linter, ok := s.variables.Linter(); ok {
		return linter
	}
	return s.config.Linter
}

// wanted is the setup with the project's settings, whether or not they have consent.
func (c *checker) wanted() setup { return setup{variables: c.variables(), config: c.config} }

// judgeChoice leaves out the project's settings while they wait for consent.
func (c *checker) judgeChoice() judgeChoice {
	if c.waits(c.judgeFeature()) {
		return setup{}.judgeChoice()
	}
	return c.wanted().judgeChoice()
}

func (c *checker) judgeClient() project.Judge { return c.judgeChoice().client }

func (c *checker) hasJudge() bool { return c.judgeClient() != project.JudgeOff }

func (c *checker) judgeSettings() judge.Settings {
	choice := c.judgeChoice()
	return judge.Settings{
		Client:          choice.client,
		Model:           choice.model,
		Timeout:         min(c.config.JudgeTimeout.Or(timelimit.Judge), timelimit.LongestJudge),
		UseSystemClaude: choice.useSystemClaude,
		APIKey:          choice.key,
		BaseURL:         choice.address,
		Path:            c.searchPath(c.judgeFeature()),
	}
}

// linter returns the chosen linter, which is off while it waits for consent.
func (c *checker) linter() project.Linter {
	if c.waits(c.linterFeature()) {
		return project.LinterOff
	}
	return c.wanted().linter()
}

// linterCode names a file of the project that the linter would run for this event, or returns "".
func (c *checker) linterCode() string {
	linter, ok := lint.For(c.wanted().linter())
	if !ok {
		return ""
	}
	code := linter.ProjectCode(c.project, c.project.Root)
	for _, file := range c.event.Files {
		if linter.Supports(file.Path) {
			code = cmp.Or(code, linter.ProjectCode(c.project, filepath.Dir(project.Real(file.Path))))
		}
	}
	return code
}

// searchPath has the project's own folders only if the feature has consent.
func (c *checker) searchPath(f feature) child.SearchPath {
	if c.consents()[f.request.Name] {
		return child.WholePath()
	}
	return child.PathOutside(c.project.Top())
}
