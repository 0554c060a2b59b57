package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// recordedRun is a shell command that a real agent ran, with its true status.
type recordedRun struct {
	Repo   string
	Status string
	// Event is the hook's input. The project's root in it is /project.
	Event json.RawMessage
}

type runScore struct {
	runs, right, falselyGreen int
}

func (s runScore) String() string {
	return fmt.Sprintf("%d of %d runs right, %d falsely green", s.right, s.runs, s.falselyGreen)
}

// TestRecordedRuns replays each command through the hook.
// Every third was set aside while the readers were written, and is only counted.
func TestRecordedRuns(t *testing.T) {
	t.Parallel()
	var taskFiles map[string]map[string]string
	if err := json.Unmarshal(readCorpusFile(t, "recorded/task-files.json"), &taskFiles); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(readCorpusFile(t, "recorded/runs.jsonl"))), "\n")
	var tuned, aside runScore
	for i, line := range lines {
		var run recordedRun
		if err := json.Unmarshal([]byte(line), &run); err != nil {
			t.Fatal(err)
		}
		got := replayRun(t, run, taskFiles[run.Repo])
		if i%3 == 2 {
			aside.add(got, run.Status)
		} else if !tuned.add(got, run.Status) {
			t.Logf("run %d: got %s, want %s", i, got, run.Status)
		}
	}

	fmt.Printf("tuned on: %s\nset aside: %s\n", tuned, aside)
	// Run 229 is a mistyped path, and so no_tests. Its label says build_error.
	const fewestRight = 278
	if tuned.right+aside.right < fewestRight {
		t.Errorf("fewer than %d runs are read rightly", fewestRight)
	}
	if tuned.falselyGreen+aside.falselyGreen > 0 {
		t.Error("a run is falsely green")
	}
}

func readCorpusFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile(testbed.Corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// add counts a run, and reports whether it was read rightly.
func (s *runScore) add(got, want string) bool {
	same := strings.NewReplacer("build_error", "red", "no_run", "unknown")
	isRight := same.Replace(got) == same.Replace(want)
	s.runs++
	if isRight {
		s.right++
	} else if got == "green" {
		s.falselyGreen++
	}
	return isRight
}

// replayRun returns the status that a new project has after the run.
func replayRun(t *testing.T, run recordedRun, files map[string]string) string {
	p := testbed.NewFolder(t)
	p.Write(".gatehouse/config.toml", "")
	for name, text := range files {
		p.Write(name, text)
	}
	root, _ := json.Marshal(p.Dir)
	p.Run(strings.ReplaceAll(string(run.Event), "/project", strings.Trim(string(root), `"`)), "hookshim")
	return p.Gatehouse("tdd", "status", "--json").Get("status").String()
}
