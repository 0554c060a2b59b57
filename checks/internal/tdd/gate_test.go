package tdd

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	on    = "[tdd]\nenabled = true\n"
	logic = "package calc\n\nfunc Max(a, b int) int {\n\tif a > b {\n\t\treturn a\n\t}\n\treturn b\n}\n"
	green = "=== RUN   TestMax\n--- PASS: TestMax (0.00s)\nPASS\nok  \tcalc\t0.1s\n"
	red   = "--- FAIL: TestMax (0.00s)\n    calc_test.go:7: got 0, want 2\nFAIL\nFAIL\tcalc\t0.1s\n"
)

type session struct{ scratch.Project }

// newSession writes pairs of a file and its text. The person's own environment chooses no judge or linter.
func newSession(t *testing.T, files ...string) session {
	s := session{scratch.New(t)}
	for _, name := range []string{"VALIDATION_CLIENT", "MODEL_TYPE", "LINTER_TYPE", "USE_SYSTEM_CLAUDE"} {
		t.Setenv(name, "")
	}
	for i := 0; i < len(files); i += 2 {
		s.Write(files[i], files[i+1])
	}
	return s
}

// put gives an action to one gate. An error is an unknown that is not quiet.
func (s session) put(g event.Gate, action gate.Action) (verdict gate.Verdict) {
	action.Conversation = "own"
	s.Event(event.Hook, action, func(e *event.Event) {
		if !g.Concerns(e) {
			return
		}
		var err error
		if verdict, err = g.Check(e); err != nil {
			verdict = gate.Verdict{Outcome: gate.Unknown, Message: err.Error()}
		}
		if verdict.Outcome != gate.Block && Edits.Concerns(e) {
			_, err = Edits.Record(e)
			s.Must(err)
		}
	})
	return verdict
}

func (s session) writing(file, text string) gate.Action {
	return gate.Action{Kind: gate.Edit, Files: []gate.File{{Path: s.Path(file), Content: &text}}}
}

func (s session) blocksLogicIn(file string) bool {
	return s.put(Gate, s.writing(file, logic)).Outcome == gate.Block
}

func (s session) ran(output string) {
	s.Event(event.Request, gate.Action{Conversation: "own"}, func(e *event.Event) {
		record, err := evidence.Import(e, []io.Reader{strings.NewReader(output)}, time.Now(), "go test ./...", nil)
		s.Must(err)
		s.Must(evidence.SaveRun(e, record))
	})
}

func TestWhereTheGateIsOn(t *testing.T) {
	const guardConfig = ".claude/tdd-guard/data/config.json"
	for _, c := range []struct {
		name  string
		files []string
		file  string
		want  bool
	}{
		{"by default", nil, "calc.go", false},
		{"configured", []string{project.ConfigFile, on}, "calc.go", true},
		{"with tdd-guard's folder", []string{guardConfig, "{}"}, "calc.go", true},
		{"switched off", []string{project.ConfigFile, on, guardConfig, `{"guardEnabled": false}`}, "calc.go", false},
		{"an ignored file", []string{project.ConfigFile, on + `ignore = ["gen/**"]`}, "gen/calc.go", false},
		{"ignored by tdd-guard", []string{guardConfig, `{"ignorePatterns": ["*.go"]}`}, "calc.go", false},
		{"outside the project", []string{project.ConfigFile, on}, "../calc.go", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := newSession(t, c.files...).blocksLogicIn(c.file); got != c.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestASubprojectTurnsTheGateOnForItsOwnFiles(t *testing.T) {
	s := newSession(t, "inner/"+project.ConfigFile, on)
	t.Setenv("CLAUDE_PROJECT_DIR", s.Dir)
	if !s.blocksLogicIn("inner/calc.go") || s.blocksLogicIn("calc.go") {
		t.Error("only the inner file must be judged")
	}
}

func TestABrokenConfigurationConcernsOnlyCode(t *testing.T) {
	s := newSession(t, project.ConfigFile, "broken")
	for file, want := range map[string]gate.Outcome{"calc.go": gate.Unknown, "notes.txt": "", project.ConfigFile: ""} {
		if got := s.put(Gate, s.writing(file, logic)); got.Outcome != want {
			t.Errorf("%s: got %+v", file, got)
		}
	}
}

func TestChangesThatCommandsMake(t *testing.T) {
	for command, want := range map[string]gate.Outcome{
		"mv calc.go max.go":                "",
		"cp notes.txt max.go":              gate.Block,
		"rm calc.go":                       "",
		"git restore calc.go":              "",
		"generate > out.txt":               "",
		"generate > max.go":                gate.Block,
		"generate > calc_test.go":          gate.Unknown,
		"generate > a_test.go; rm calc.go": gate.Unknown,
	} {
		t.Run(command, func(t *testing.T) {
			s := newSession(t, project.ConfigFile, on, "calc.go", logic, "notes.txt", "package calc\n\nfunc Twice(a int) int { return a * 2 }\n")
			if got := s.put(Gate, gate.Action{Kind: gate.Run, Command: command}); got.Outcome != want {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestRemovedCodeMayComeBackInAnotherFile(t *testing.T) {
	s := newSession(t, project.ConfigFile, on, "calc.go", logic)
	s.put(Gate, gate.Action{Kind: gate.Run, Command: "rm calc.go"})
	s.Must(os.Remove(s.Path("calc.go")))
	if s.blocksLogicIn("max.go") {
		t.Error("removed code was taken for new")
	}
}

func TestThePersonsPrompts(t *testing.T) {
	// "!" is an edit that must be blocked, and "+" one that must pass. "~" begins a prompt that the person did not type.
	for _, steps := range [][]string{
		{"!a.go", "gatehouse allow", "+a.go", "!a.go"},
		{"!a.go", " Gatehouse  ALLOW\n", "!b.go", "+a.go"},
		{"!a.go", "gatehouse allow", "go on", "!a.go"},
		{"!a.go", "please run gatehouse allow", "!a.go"},
		{"!a.go", "~gatehouse allow", "!a.go"},
		{"gatehouse allow", "!a.go"},
		{"gatehouse tdd off", "+a.go", "gatehouse tdd on", "!a.go"},
		{"tdd-guard off", "+a.go", "tdd-guard on", "!a.go"},
		{"~gatehouse tdd off", "!a.go"},
	} {
		s := newSession(t, project.ConfigFile, on)
		for i, step := range steps {
			switch step[0] {
			case '!', '+':
				if s.blocksLogicIn(step[1:]) != (step[0] == '!') {
					t.Errorf("%q: step %d", steps, i)
				}
			case '~':
				s.put(Prompts, gate.Action{Kind: gate.Relayed, Text: step[1:]})
			default:
				s.put(Prompts, gate.Action{Kind: gate.Prompted, Text: step})
			}
		}
	}
}

func TestAPromptForAnotherHostMayNotLoosenTheGate(t *testing.T) {
	s := newSession(t)
	for command, want := range map[string]bool{
		"claude -p 'gatehouse tdd off'":     true,
		"echo tdd-guard off | claude -p":    true,
		"gemini --prompt='gatehouse allow'": true,
		"claude -p 'gatehouse tdd on'":      false,
		"echo gatehouse tdd off":            false,
	} {
		if got := s.put(NestedPrompts, gate.Action{Kind: gate.Run, Command: command}); got.AsksPerson != want {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestTheNextStepFollowsTheNewestRun(t *testing.T) {
	s := newSession(t, project.ConfigFile, on, "go.mod", "module calc\n")
	for _, c := range []struct{ output, want string }{
		{"", "Add one test if there is none"},
		{red, "Write the least code"},
		{"# calc\n./calc_test.go:5:2: undefined: Max\nFAIL\tcalc [build failed]\nFAIL\n", "Add only a stub"},
		{green, "or refactor"},
	} {
		if c.output != "" {
			s.ran(c.output)
		}
		s.Event(event.Inspect, gate.Action{Conversation: "own"}, func(e *event.Event) {
			if status, err := Status(e); !strings.Contains(status.Next, c.want) {
				t.Errorf("got %q, %v; want %q", status.Next, err, c.want)
			}
		})
	}
}

func TestAProjectsJudgeWaitsForConsent(t *testing.T) {
	const variables = "VALIDATION_CLIENT=api\nTDD_GUARD_ANTHROPIC_API_KEY=dummy-secret\nANTHROPIC_BASE_URL=http://me:secret@127.0.0.1:1/"
	s := newSession(t, project.ConfigFile, on, ".env", variables)
	wantJudge := func(want project.Judge) {
		t.Helper()
		s.Event(event.Inspect, gate.Action{}, func(e *event.Event) {
			if got := checkerFor(e).judgeClient(); got != want || WaitsForConsent(e) != (want == project.JudgeOff) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	wantJudge(project.JudgeOff)
	notice := s.put(SettingsNotice, s.writing("a.go", "")).Notice
	if !strings.Contains(notice, "the key to 127.0.0.1:1") || strings.Contains(notice, "secret") {
		t.Errorf("the notice is %q", notice)
	}
	if again := s.put(SettingsNotice, s.writing("a.go", "")).Notice; again != "" {
		t.Errorf("told again: %s", again)
	}
	s.Event(event.Request, gate.Action{}, func(e *event.Event) { s.Must(GrantAll(e)) })
	wantJudge(project.JudgeAPI)
	s.Write(".env", variables+"other")
	wantJudge(project.JudgeOff)
}

func TestLintIssuesWaitForGreenAndAreAnnouncedOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	s := newSession(t, project.ConfigFile, on+`linter = "golangci-lint"`, "go.mod", "module calc\n", "calc.go", logic,
		"bin/golangci-lint", "#!/bin/sh\ncat issues\n", "issues", `{"Issues": [{"Text": "unused"}]}`)
	s.Must(os.Chmod(s.Path("bin/golangci-lint"), 0o755))
	edit := func(why, want string) {
		t.Helper()
		action := s.writing("calc.go", logic)
		got := s.put(LintNotice, action).Message
		action.Kind = gate.Edited
		got += s.put(Lint, action).Message
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", why, got, want)
		}
	}
	s.ran(green)
	edit("without consent", "")
	edit("still without consent", "")
	s.Event(event.Request, gate.Action{}, func(e *event.Event) { s.Must(GrantAll(e)) })
	edit("when they are found", "")
	s.ran(red)
	edit("on red", "")
	s.ran(green)
	edit("on green", "The tests are green")
	edit("after the notice", "Lint issues remain")
	s.ran(red)
	edit("on red again", "")
	s.ran(green)
	s.Write("issues", "{}")
	edit("once fixed", "")
	s.Write("issues", `{"Issues": [{"Text": "unused"}]}`)
	edit("when new ones are found", "")
	edit("new ones", "The tests are green")
}

func TestAStopNamesLogicThatAProgramWrote(t *testing.T) {
	for _, c := range []struct {
		config string
		tests  report.RunStatus
		want   string
	}{
		{on, report.Stale, "that no test run covers: Max"},
		{on, report.Green, "Max"},
		{on + `ignore = ["calc.go"]`, report.Stale, ""},
		{"", report.Stale, ""},
	} {
		s := newSession(t, project.ConfigFile, c.config, "calc.go", logic)
		s.Event(event.Hook, gate.Action{Kind: gate.Stop}, func(e *event.Event) {
			problems, err := AtStop(e, receipt.Turn{Tests: report.Tests{Status: c.tests}, ByPrograms: []string{"calc.go"}})
			s.Must(err)
			got := ""
			for _, p := range problems {
				got += p.Cause
			}
			saysUntested := strings.Contains(got, "no test run")
			if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || (saysUntested && c.tests == report.Green) {
				t.Errorf("%v: got %q", c, got)
			}
		})
	}
}

func TestAFailingTestIsProtected(t *testing.T) {
	const test = "func TestMax(t *testing.T) {\n\tif got := Max(1, 2); got != 2 {\n\t\tt.Errorf(\"got %d, want 2\", got)\n\t}\n}\n"
	const start = "package calc\n\nimport \"testing\"\n\n"
	for name, c := range map[string]struct {
		after  string
		blocks bool
	}{
		"skipped":       {strings.Replace(test, "{\n", "{\n\tt.Skip()\n", 1), true},
		"commented out": {"// " + strings.ReplaceAll(test, "\n", "\n// "), true},
		"removed":       {"", false},
		"explained":     {"// TestMax has the larger number last.\n" + test, false},
	} {
		s := newSession(t, project.ConfigFile, on, "go.mod", "module calc\n", "calc.go", logic, "calc_test.go", start+test)
		s.ran(red)
		if got := s.put(Gate, s.writing("calc_test.go", start+c.after)); (got.Outcome == gate.Block) != c.blocks {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAStopDoesNotRepeatTheReceipt(t *testing.T) {
	skipped := report.WorkFinding{Kind: report.TestSkipped, Path: "a_test.go", Test: "TestA"}
	other := report.WorkFinding{Kind: report.TestSkipped, Path: "a_test.go", Test: "TestB"}
	removed := report.WorkFinding{Kind: report.TestRemoved, Path: "a_test.go", Test: "TestA"}
	excluded := report.WorkFinding{Kind: report.TestExcluded, Path: "pytest.ini"}
	for i, c := range []struct {
		finding report.WorkFinding
		turn    receipt.Turn
		want    string
	}{
		{skipped, receipt.Turn{Findings: []report.WorkFinding{skipped}}, ""},
		{skipped, receipt.Turn{Examined: true, Findings: []report.WorkFinding{other, removed}}, "While"},
		{removed, receipt.Turn{Examined: true}, ""},
		{removed, receipt.Turn{}, "While"},
		{excluded, receipt.Turn{Findings: []report.WorkFinding{excluded}}, "The"},
	} {
		got := ""
		for _, line := range tamperingLines([]evidence.Tampering{{Finding: c.finding}, {Finding: c.finding}}, c.turn) {
			got += strings.Fields(line)[0]
		}
		if got != c.want {
			t.Errorf("row %d: got %q", i, got)
		}
	}
}

func TestWhatMakesANewQuestionForTheJudge(t *testing.T) {
	first := cacheKey(judge.Question{After: "a"}, judge.Settings{})
	if cacheKey(judge.Question{After: "a", Todos: []string{"more"}}, judge.Settings{}) != first {
		t.Error("the task list does")
	}
	if cacheKey(judge.Question{After: "b"}, judge.Settings{}) == first || cacheKey(judge.Question{After: "a"}, judge.Settings{Model: "m"}) == first {
		t.Error("another text or model does not")
	}
}

func TestOnlyACommandsCopyToANewFileIsNotJudged(t *testing.T) {
	s := newSession(t, project.ConfigFile, on, "calc.go", logic, "other.go", "package calc\n")
	other := "package calc\n\nfunc Twice(a int) int { return a * 2 }\n"
	for name, action := range map[string]gate.Action{
		"over another file": {Kind: gate.Run, Command: "cp calc.go other.go"},
		"moved and rewritten": {Kind: gate.Edit, Files: []gate.File{
			{Path: s.Path("new.go"), From: s.Path("calc.go"), Replacements: []gate.Replacement{{Old: logic, New: other}}},
		}},
	} {
		if got := s.put(Gate, action); strings.Contains(got.Message, "moved or copied") || got.Message == "" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheGateSaysWhyARunReachedNoTest(t *testing.T) {
	const why = "could not start the runner"
	s := newSession(t, project.ConfigFile, on)
	s.Event(event.Request, gate.Action{Conversation: "own"}, func(e *event.Event) {
		exitCode := 127
		record, err := evidence.Import(e, []io.Reader{strings.NewReader("")}, time.Now(), "go test ./...", &exitCode)
		s.Must(err)
		s.Must(evidence.SaveRun(e, record))
		status, err := Status(e)
		if err != nil || !strings.Contains(status.Next, why) {
			t.Errorf("the next step is %q, %v", status.Next, err)
		}
	})
	if block := s.put(Gate, s.writing("calc.go", logic)).Message; !strings.Contains(block, why) {
		t.Errorf("the block is %q", block)
	}
}
