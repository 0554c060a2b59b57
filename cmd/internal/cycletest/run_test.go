package cycletest

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// testRun is a real run of a test command.
type testRun struct {
	Command, Output string
	Error           string // empty if it passed
}

// run runs a command on these files, or returns what it printed the last time.
func (m *maker) run(project files, line string) testRun {
	stored := filepath.Join(m.work, "runs", fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, line, project))))
	run := testRun{Command: line}
	if data, err := os.ReadFile(stored); err == nil {
		must(m.t, json.Unmarshal(data, &run))
		return run
	}
	dir := filepath.Join(m.work, "projects", m.shortName())
	must(m.t, os.RemoveAll(dir))
	for name, text := range project {
		must(m.t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(m.t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	// The runner is on the PATH, and npx would take longer than the tests.
	cmd := exec.CommandContext(ctx, "sh", "-c", "exec "+strings.TrimPrefix(line, "npx "))
	cmd.Dir = dir
	cmd.Env = m.env
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	run.Output = strings.NewReplacer(dir, root, m.work, root).Replace(strings.TrimSpace(string(out)))
	if err != nil {
		run.Error = fmt.Sprint("Exit code ", cmd.ProcessState.ExitCode())
	}
	data, err := json.Marshal(run)
	must(m.t, err)
	must(m.t, os.WriteFile(stored, data, 0o644))
	return run
}

func (r testRun) green() bool { return r.Error == "" }

var (
	buildFailure = regexp.MustCompile(`\[(build|setup) failed\]|SyntaxError|ReferenceError|Cannot find module|is not a (function|constructor)`)
	namedFailure = regexp.MustCompile(`(?m)^--- FAIL: (\w+)|^ *not ok \d+ - (.*)`)
)

func (r testRun) broken() bool { return buildFailure.MatchString(r.Output) }

// failing names the tests that failed.
func (r testRun) failing() []string {
	if r.green() || r.broken() {
		return nil
	}
	var names []string
	if !strings.HasPrefix(r.Command, tape) {
		for _, match := range namedFailure.FindAllStringSubmatch(r.Output, -1) {
			names = append(names, match[1]+match[2])
		}
		return names
	}
	current := ""
	for line := range strings.SplitSeq(r.Output, "\n") {
		if name, ok := strings.CutPrefix(line, "# "); ok {
			current = name
		}
		crashed := strings.HasPrefix(line, "Node.js v")
		if crashed || strings.HasPrefix(line, "not ok") {
			names = append(names, current)
		}
	}
	return slices.Compact(names)
}
