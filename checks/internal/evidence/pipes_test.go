package evidence

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/report"
)

type capture struct {
	File, Command string
	Status        report.RunStatus
	ExitCode      int `json:"exit_code"`
	lines         []string
}

// consoleCaptures returns the real outputs whose command has no pipe or report file of its own.
func consoleCaptures(t *testing.T) []capture {
	const dir = "../../../testdata/runs"
	indexes, _ := filepath.Glob(filepath.Join(dir, "index*.json"))
	var all []capture
	for _, index := range indexes {
		var listed []capture
		data, _ := os.ReadFile(index)
		if err := json.Unmarshal(data, &listed); err != nil {
			t.Fatal(err)
		}
		for _, c := range listed {
			text, _ := os.ReadFile(filepath.Join(dir, c.File))
			c.lines = slices.Collect(strings.Lines(string(text)))
			isReport := strings.Contains(c.File, "json") || strings.HasSuffix(c.File, ".xml")
			if !isReport && !strings.ContainsAny(c.Command, "|>") {
				all = append(all, c)
			}
		}
	}
	return all
}

// statusThrough reads a capture as the hook does when the command ends in a filter that keeps these lines.
func (c capture) statusThrough(t *testing.T, p *project.Project, filter string, kept []string) report.RunStatus {
	commands := parseLine(t, strings.Replace(c.Command, "pytest-3", "pytest", 1)+" 2>&1 | "+filter, p.Root)
	line := finishedLine{
		commands: commands,
		tests:    runners.Find(p, commands),
		started:  time.Now(),
		result:   gate.Result{Output: strings.Join(kept, ""), ExitCode: new(int)},
	}
	if len(line.tests) == 0 {
		return ""
	}
	record, err := line.readTestRun(p)
	if err != nil {
		t.Fatal(err)
	}
	return record.Status
}

func (c capture) tail(count int) []string { return c.lines[max(0, len(c.lines)-count):] }

func (c capture) grep(pattern string, keepsMatches bool) []string {
	expression := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Clone(c.lines), func(line string) bool {
		return expression.MatchString(line) != keepsMatches
	})
}

func TestNoFailingRunIsGreenThroughAFilter(t *testing.T) {
	p := newProject(t)
	for _, c := range consoleCaptures(t) {
		if c.ExitCode == 0 {
			continue
		}
		filtered := map[string][]string{
			"tail -3":  c.tail(3),
			"tail -5":  c.tail(5),
			"tail -10": c.tail(10),
			"tail -20": c.tail(20),
			"head -10": c.lines[:min(len(c.lines), 10)],
			"head -20": c.lines[:min(len(c.lines), 20)],
		}
		for _, pattern := range []string{"pass", "ok|PASS", "pass|Ran|Running", "pass|fail|Ran", "Test|test", "✓|✔|passed"} {
			filtered["grep -E '"+pattern+"'"] = c.grep(pattern, true)
		}
		filtered["grep -viE 'fail|error'"] = c.grep("(?i)fail|error", false)
		for filter, kept := range filtered {
			if c.statusThrough(t, p, filter, kept) == report.Green {
				t.Errorf("%s through %s is green", c.File, filter)
			}
		}
	}
}

func TestPassingRunsAreGreenThroughTail(t *testing.T) {
	p := newProject(t)
	// The end of these does not speak for the packages before it.
	unproven := []string{
		"tasks/bun-green.txt", "tasks/npm-green.txt", "tasks/pnpm-green.txt", "tasks/pnpm-no-bail-green.txt",
		"tasks/yarn-green.txt", "tasks/task-green.txt", "tasks/lefthook-green.txt", "tasks/lint-staged-green.txt",
		"yarn/3.pass.txt", "dotnet/10.pass.normal.txt",
		// Whether these issues fail the run shows only in the exit code.
		"phpunit/11.deprecation.txt", "phpunit/11.warning.txt", "phpunit/11.risky.txt", "harder/phpunit-risky.txt",
	}
	for _, c := range consoleCaptures(t) {
		if c.Status != report.Green {
			continue
		}
		want := report.Green
		if slices.Contains(unproven, c.File) {
			want = report.UnknownRun
		}
		if got := c.statusThrough(t, p, "tail -20", c.tail(20)); got != want {
			t.Errorf("%s: got %s, want %s", c.File, got, want)
		}
	}
}
