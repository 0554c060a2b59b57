package switchguard

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/trust"
)

const settings = `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "hookshim"}]}]}}`

// guarded has hooks and an active plan, which short.md would shorten. The project in its folder waiting waits for consent.
func guarded(t *testing.T) scratch.Project {
	s := scratch.New(t)
	s.Write(".claude/settings.json", settings)
	s.Write(".gatehouse/config.toml", "")
	s.Write("waiting/.gatehouse/config.toml", "")
	s.Do("commit plan.md short.md src/a.go bin/hookshim")
	s.Event(event.Request, gate.Action{}, func(e *event.Event) {
		s.Must(e.Project().WriteLocal("plans.json", nil))
		e.Project().MarkVital(e.Project().Local("plans.json"), "the active plan")
	})
	return s
}

// wantAsked checks a part of what the person is asked. An empty part means that they are not asked.
func wantAsked(s scratch.Project, action gate.Action, part string) {
	dropped := func(_ *event.Event, plan string) []string {
		return map[string][]string{"short.md": {"b.go"}, "shorter.md": strings.Fields("a b c d e f g")}[plan]
	}
	waits := func(e *event.Event) bool { return e.Project().Root == s.Path("waiting") }
	g := Gate(dropped, waits)
	s.Event(event.Hook, action, func(e *event.Event) {
		var verdict gate.Verdict
		var err error
		if g.Concerns(e) {
			verdict, err = g.Check(e)
		}
		isAsked := verdict.AsksPerson && verdict.Outcome == gate.Block
		if err != nil || isAsked != (part != "") || !strings.Contains(verdict.Message, part) {
			s.Errorf("%s%v: got %q, %v; want %q", action.Command, action.Files, verdict.Message, err, part)
		}
	})
}

func TestWhichCommandsNeedConsent(t *testing.T) {
	s := guarded(t)
	consent, err := trust.Folder()
	s.Must(err)
	for part, commands := range map[string][]string{
		"": {
			"gatehouse check", "gatehouse plan use plan.md", "gatehouse plan drop --help", "gatehouse uninstall --dry-run",
			"echo gatehouse tdd off", "gatehouse init", "git init && gatehouse tdd on", "hookshim --help",
			"gatehouse test", "gatehouse test -- go test ./...", "go test ./... | tee log | gatehouse record",
			"git clean -fd", "git clean -ndx", "git clean -fx", "git clean -fdx src", "git clean -fdx -e .gatehouse",
			"git stash -u", "git stash pop", "git stash push -a src",
			"npm install gatehouse", "npm uninstall left-pad", "chmod +x src/a.go",
			"cat .gatehouse/config.toml", "echo x > .gatehouse/plans/a.md", "rm -f .gatehouse/missing", "rm -r src",
		},
		"runs gatehouse tdd off":  {"gatehouse tdd off", "mise exec -- gatehouse tdd off", "gatehouse -C -h tdd off", "gatehouse tdd off --help=false"},
		"runs gatehouse workflow": {"gatehouse workflow approve", "gatehouse workflow cancel -- --help"},
		"runs gatehouse":          {"gatehouse plan drop", "gatehouse trust", "gatehouse uninstall --scope user"},
		"may trust": {
			"gatehouse -C waiting init", "gatehouse tdd on --dir=waiting", "cd waiting; gatehouse init", "gatehouse -C missing init",
			"LINTER_TYPE=eslint gatehouse tdd on", "git pull && gatehouse init", "cp x .env; gatehouse init",
		},
		"without b.go":          {"gatehouse plan use short.md", "cd src && gatehouse plan use ../short.md"},
		"d, e and 2 more":       {"gatehouse plan use shorter.md"},
		"accepts it as changed": {"echo > plan.md; gatehouse plan use plan.md"},
		"records a test run": {
			"gatehouse test -- echo ok", "echo ok | gatehouse record", "gatehouse record", "go test | gatehouse record report.xml",
			"go test | cat ok.txt | gatehouse record", "go test | gatehouse record < ok.txt", "go test; cat | gatehouse record",
		},
		"runs hookshim by hand":      {"echo {} | hookshim", "sh .gatehouse/hookshim"},
		"gatehouse's launcher":       {"chmod -R 0 .gatehouse"},
		"hooks run":                  {"rm bin/hookshim"},
		"npm package":                {"npm rm @gatehouse/gatehouse"},
		"plugin off":                 {"claude plugin disable gatehouse@market"},
		"record of the active plan":  {"git clean -fdx", "git clean -fX", "git stash --all", "git stash save -a src"},
		"changes .gatehouse":         {"echo x >> .gatehouse/config.toml", "rm -r .gatehouse", "echo > $X/.gatehouse/local/a", "echo > .GATEHOUSE/a"},
		"changes .claude/tdd-guard":  {"echo {} > .claude/tdd-guard/data/config.json"},
		"projects the user trusts":   {"echo {} > '" + consent + "/a.json'", "echo {} > $X/gatehouse/trust/a.json"},
		"hooks in .claude/settings":  {"rm -r .claude", "echo {} > .claude/settings.json"},
		"way that cannot be checked": {"jq . x > .claude/settings.json"},
	} {
		for _, command := range commands {
			wantAsked(s, gate.Action{Kind: gate.Run, Command: command}, part)
		}
	}
}

func TestWhichEditsNeedConsent(t *testing.T) {
	s := guarded(t)
	write := func(file, text string) gate.Action {
		return gate.Action{Kind: gate.Edit, Files: []gate.File{{Path: s.Path(file), Content: &text}}}
	}
	wantAsked(s, write(".claude/settings.json", `{"model": "other", `+settings[1:]), "")
	wantAsked(s, write(".claude/settings.json", strings.Replace(settings, "Stop", "Notification", 1)), "changes gatehouse's hooks")
	wantAsked(s, write(".claude/settings.local.json", `{"disableAllHooks": true}`), "switches hooks off")
	wantAsked(s, write("src/settings.json", `{"disableAllHooks": true}`), "")
	wantAsked(s, write(project.ConfigFile, `stop = "off"`), "changes .gatehouse/config.toml")

	// The agent may repair the configuration, and nothing else.
	s.Write(project.ConfigFile, "broken")
	wantAsked(s, write(project.ConfigFile, ""), "")
	wantAsked(s, write(".gatehouse/local/config.toml", ""), "changes .gatehouse/local")
}
