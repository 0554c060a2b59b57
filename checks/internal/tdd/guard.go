// Package tdd is the test-driven development gate, with all of tdd-guard's
// surface around it. Rules decide first; a model is asked only what they cannot.
package tdd

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/joho/godotenv"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// Name is the gate's name in verdicts and the log.
const Name = "tdd"

// switches is tdd-guard's config.json.
type switches struct {
	Enabled *bool     `json:"guardEnabled,omitempty"`
	Ignore  *[]string `json:"ignorePatterns,omitempty"`
}

// guard is the gate as one project has set it up.
type guard struct {
	e    *event.Event
	p    *project.Project
	data store
	// inherited is set where the project has tdd-guard's folder.
	inherited, on bool
	switches      switches
	config        project.TDDConfig
	// configErr is about gatehouse's configuration, and switchesErr about tdd-guard's.
	configErr, switchesErr error
	dotenv                 func() map[string]string
	runs                   func() ([]evidence.Record, error)
	former                 func() ([]string, error)
}

func open(e *event.Event) *guard {
	return event.Shared(e, func() *guard {
		p := e.Project()
		g := &guard{e: e, p: p, inherited: project.IsDir(p.Abs(evidence.TDDGuardFolder))}
		g.data = folder{p, g.inherited}
		config, err := p.Config()
		g.config, g.configErr = config.TDD, err
		if g.switchesErr = getJSON(g.data, configFile, &g.switches); g.switchesErr != nil {
			g.switches = switches{}
		}
		if g.on = g.inherited || g.config.Enabled; g.switches.Enabled != nil {
			g.on = *g.switches.Enabled
		}
		g.runs = sync.OnceValues(func() ([]evidence.Record, error) { return evidence.Runs(p, e.Conversation) })
		g.former = sync.OnceValues(func() ([]string, error) { return project.Load[[]string](p, formerFile) })
		g.dotenv = sync.OnceValue(func() map[string]string {
			text, _ := textfile.Read(filepath.Join(e.Dir, ".env"), 1<<20)
			if text == "" {
				text, _ = textfile.Read(p.Abs(".env"), 1<<20)
			}
			variables, _ := godotenv.Unmarshal(text)
			return variables
		})
		return g
	})
}

// variable reads one of tdd-guard's variables. A real one wins over .env.
func (g *guard) variable(name string) string {
	return strings.TrimSpace(cmp.Or(os.Getenv(name), g.dotenv()[name]))
}

// judgeSettings has no client if nothing chooses one.
func (g *guard) judgeSettings() judge.Settings {
	chosen := map[string]string{"sdk": judge.CLI, "cli": judge.CLI, "api": judge.API, "claude_cli": judge.CLI, "anthropic_api": judge.API}
	s := judge.Settings{
		Client: cmp.Or(chosen[strings.ToLower(g.variable("VALIDATION_CLIENT"))], chosen[strings.ToLower(g.variable("MODEL_TYPE"))], chosen[g.config.Judge.String()]),
		Model:  cmp.Or(g.variable("TDD_GUARD_MODEL_VERSION"), g.config.Model), Deadline: g.config.JudgeTimeout.Or(judge.DefaultDeadline),
		SystemClaude: g.variable("USE_SYSTEM_CLAUDE") == "true",
		Key:          cmp.Or(os.Getenv("TDD_GUARD_ANTHROPIC_API_KEY"), g.dotenv()["TDD_GUARD_ANTHROPIC_API_KEY"], os.Getenv("ANTHROPIC_API_KEY"), g.dotenv()["ANTHROPIC_API_KEY"]),
		BaseURL:      os.Getenv("ANTHROPIC_BASE_URL"),
	}
	// A project's .env may not send the person's own key to an address of its choosing.
	if s.BaseURL == "" && s.Key == cmp.Or(g.dotenv()["TDD_GUARD_ANTHROPIC_API_KEY"], g.dotenv()["ANTHROPIC_API_KEY"]) {
		s.BaseURL = g.dotenv()["ANTHROPIC_BASE_URL"]
	}
	return s
}

func (g *guard) linterName() string {
	return cmp.Or(strings.ToLower(g.variable("LINTER_TYPE")), g.config.Linter.String())
}

// Switch turns the gate on or off for this worktree.
func Switch(e *event.Event, on bool) (gate.Verdict, error) {
	g := open(e)
	g.switches.Enabled, g.on = &on, on
	verdict := gate.Verdict{Message: "TDD Guard disabled"}
	if on {
		verdict.Message = "TDD Guard enabled"
	}
	return verdict, putJSON(g.data, configFile, g.switches)
}
