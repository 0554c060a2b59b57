package releasetest

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

var (
	// A subcommand has its description after it, which begins with a capital.
	subcommandLine = regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z][a-z]`)
	flagLine       = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)( \S)?`)
)

// listCommands returns a line for each command, with all its flags. A flag that takes a value is given "=2".
func listCommands(t *testing.T) []string { return describeCommand(emptyProject(t), nil) }

func describeCommand(p project, command []string) []string {
	help := p.Gatehouse(slices.Concat(command, []string{"--help"})...).Stdout
	usage, flags, _ := strings.Cut(help, "\nFlags:\n")
	words := slices.Concat([]string{"gatehouse"}, command)
	for _, match := range flagLine.FindAllStringSubmatch(flags, -1) {
		takesValue := match[3] != ""
		for _, name := range strings.Fields(match[1] + " " + match[2]) {
			if takesValue {
				name += "=2"
			}
			words = append(words, name)
		}
	}
	lines := []string{strings.Join(words, " ")}
	_, usage, _ = strings.Cut(usage, "\nUsage:\n")
	for _, match := range subcommandLine.FindAllStringSubmatch(usage, -1) {
		lines = append(lines, describeCommand(p, slices.Concat(command, match[1:]))...)
	}
	return lines
}

// Each recorded line has --help, so the command parses its flags and does nothing else.
func TestOffersTheReleasedCommandsAndFlags(t *testing.T) {
	t.Parallel()
	p := emptyProject(t)
	for _, line := range readLines(t, "commands.txt") {
		command, _, _ := strings.Cut(line, " -")
		result := p.Gatehouse(strings.Fields(line)[1:]...)
		if result.Status != 0 || !strings.Contains(result.Stdout, "Usage:\n  "+command) {
			t.Errorf("%s: status %d\n%s%s", line, result.Status, result.Stdout, result.Stderr)
		}
	}
}

func TestPrintsTheReleasedJSONKeys(t *testing.T) {
	t.Parallel()
	expectSuperset(t, listJSONKeys(t), readLines(t, "json-keys.txt"))
}

// listJSONKeys runs every command, and returns a line "COMMAND .PATH: TYPE" for each value that it prints.
func listJSONKeys(t *testing.T) []string {
	p := newProject(t)
	p.Env = append(p.Env, testbed.GoCache(t))
	var keys []string
	note := func(label string, result testbed.Result) {
		if !gjson.Valid(result.Stdout) {
			t.Errorf("%s printed no JSON: %s%s", label, result.Stdout, result.Stderr)
		}
		keys = append(keys, flattenJSON(label+" ", gjson.Parse(result.Stdout))...)
	}
	run := func(commands ...string) {
		for _, command := range commands {
			note(command, p.query(strings.Fields(command)...))
		}
	}

	p.Write("plan.md", planText+"| /outside/notes.txt | MODIFY |\n")
	p.Write("red.txt", redOutput)
	p.Write(".gatehouse/config.toml", "[test]\ncommand = \"cat red.txt; exit 1\"\n")
	p.Commit()
	p.Git("checkout", "-q", "-b", "feature")
	run("version", "demo", "check surplus-argument", "doctor")
	run("init --dry-run --host claude-code,codex-cli,gemini-cli", "init --host all", "uninstall --dry-run", "uninstall")
	run("workflow start", "workflow status", "plan use plan.md", "plan show", "workflow advance")
	p.agentWrites("calc.go", calcSum)
	p.Write("extra.go", "package calc\n")
	run("defer docs/api.md --reason Superseded-by-the-generated-reference", "check", "suggest calc.go")
	run("check --plan plan.md --format text", "check --plan plan.md --format markdown", "check --plan plan.md --format github")
	run("test", "record red.txt", "tdd on", "tdd status", "tdd off")
	p.Hook("Stop", nil)
	p.Hook("Stop", nil)
	run("status", "log", "state validate", "workflow approve", "workflow cancel")
	note("explain", p.explain(object{"tool_name": "Bash", "tool_input": object{"command": "gatehouse plan drop"}}))
	p.Write("calc_test.go", skipped(calcTest))
	run("done", "done --strict --format markdown", "defer --undo docs/api.md", "plan drop")
	p.Write(".gatehouse/config.toml", linterConfig)
	run("trust --dry-run", "trust", "trust --withdraw")
	return keys
}

func flattenJSON(path string, value gjson.Result) []string {
	var lines []string
	switch {
	case value.IsObject():
		for key, member := range value.Map() {
			lines = append(lines, flattenJSON(path+"."+key, member)...)
		}
	case value.IsArray():
		lines = append(lines, path+": list")
		// Whether a list of strings is empty depends on wording, as with warnings.
		for _, element := range value.Array() {
			if element.IsObject() {
				lines = append(lines, flattenJSON(path+"[]", element)...)
			}
		}
	case value.IsBool():
		lines = append(lines, path+": boolean")
	default:
		lines = append(lines, path+": "+strings.ToLower(value.Type.String()))
	}
	return lines
}

func TestAcceptsTheReleasedConfiguration(t *testing.T) {
	t.Parallel()
	checkConfigLines(t)
}

// checkConfigLines tries each line of config.txt as a whole configuration. A bad one makes the verdict unknown.
func checkConfigLines(t *testing.T) {
	p := newProject(t)
	verdictWith := func(config string) string {
		p.Write(".gatehouse/config.toml", config+"\n")
		return p.query("check", "--plan", "plan.md").Get("verdict").Str
	}
	if verdictWith("no_such_key = 1") != "unknown" {
		t.Fatal("a bad configuration goes unnoticed, so this test proves nothing")
	}
	for _, line := range readLines(t, "config.txt") {
		if verdictWith(line) != "block" {
			t.Errorf("this configuration is refused: %s", line)
		}
	}
}

func TestHookshimTakesTheReleasedHostNames(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.succeed("plan", "use", "plan.md")
	for _, host := range []string{"claude", "codex", "copilot", "gemini"} {
		payload := p.pullRequestPayload(host)
		p.expectMention(p.Run(payload, "hookshim", "--host", host).Stdout, "format.go")
		p.expectMention(p.Run(payload, "hookshim", "--host="+host).Stdout, "format.go")
	}
}

// Other tools parse these lines. The rest of the message, like every other, may be reworded.
func TestKeepsTheParsedLinesOfTheBlockMessage(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.succeed("plan", "use", "plan.md")
	p.agentWrites("calc.go", calcSum)
	p.Commit()
	reason := p.Hook("PreToolUse", pullRequestCall()).Get("hookSpecificOutput.permissionDecisionReason").Str
	for _, message := range []string{reason, p.query("check").Get("message").Str} {
		expectSuperset(t, strings.Split(message, "\n"), []string{
			"BLAST RADIUS COVERAGE INCOMPLETE: 2 of 3 affected files are unaddressed.",
			"  - format.go (expected: CREATE)",
			"  - docs/api.md (expected: MODIFY)",
			"Coverage: 1 covered, 0 deferred, 2 unaddressed",
		})
	}
}

func TestRunsTheReleasedExamples(t *testing.T) {
	t.Parallel()
	examples := exec.Command("go", "test", "-buildvcs=false", "-count=1", "-v", "./testdata/release/examples")
	examples.Dir = testbed.Source
	output, err := examples.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: Example") {
		t.Errorf("the examples did not pass: %v\n%s", err, output)
	}
}
