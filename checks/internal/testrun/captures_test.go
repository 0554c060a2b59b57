package testrun

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gatehouse/gatehouse/checks/report"
)

const capturesDir = "../../../testdata/runs"

func TestMain(m *testing.M) {
	// These tests read many small texts, and would spend much of their time collecting garbage.
	debug.SetGCPercent(1000)
	m.Run()
}

// A capture's nil count is one that its output does not give.
type capture struct {
	File     string           `json:"file"`
	ExitCode int              `json:"exit_code"`
	Status   report.RunStatus `json:"status"`
	Passed   *int             `json:"passed"`
	Failed   *int             `json:"failed"`
	Skipped  *int             `json:"skipped"`
	Failing  []string         `json:"failing_tests"`
	// Workspace is set for the output of several packages or tasks.
	Workspace bool `json:"workspace"`
	text      string
}

func captures(t testing.TB) (all []capture) {
	t.Helper()
	indexes, _ := filepath.Glob(filepath.Join(capturesDir, "index*.json"))
	for _, index := range indexes {
		var listed []capture
		if err := json.Unmarshal(readFile(t, index), &listed); err != nil {
			t.Fatal(err)
		}
		for _, c := range listed {
			c.text = string(readFile(t, filepath.Join(capturesDir, c.File)))
			all = append(all, c)
		}
	}
	if len(all) == 0 {
		t.Fatal("no captures")
	}
	return all
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func read(t testing.TB, text string) Run {
	t.Helper()
	run, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func failingNames(run Run) (names []string) {
	for _, module := range run.Modules {
		for _, test := range module.Tests {
			if test.State == Failed {
				names = append(names, test.FullName)
			}
		}
	}
	return names
}

func (c capture) check(t *testing.T, run Run) {
	t.Helper()
	matches := func(want *int, got int) bool { return want == nil || *want == got }
	if run.Status != c.Status || !matches(c.Passed, run.Passed) || !matches(c.Failed, run.Failed) || !matches(c.Skipped, run.Skipped) {
		t.Errorf("%s: got %s with %d passed, %d failed, %d skipped", c.File, run.Status, run.Passed, run.Failed, run.Skipped)
	}
	names := failingNames(run)
	missing := slices.ContainsFunc(c.Failing, func(want string) bool { return !strings.Contains(strings.Join(names, "\n"), want) })
	if missing || len(names) != len(c.Failing) {
		t.Errorf("%s: failing tests are %q, want %q", c.File, names, c.Failing)
	}
}

func TestCapturesMatchTheirIndex(t *testing.T) {
	for _, c := range captures(t) {
		run := read(t, c.text)
		c.check(t, run)
		c.check(t, run.Exited(c.ExitCode))
		if strings.Contains(run.Format, formatSeparator) {
			t.Errorf("%s: read as %s", c.File, run.Format)
		}
	}
}

func TestMessagesKeepTheErrorAndItsFile(t *testing.T) {
	for _, c := range captures(t) {
		if !containsAny(c.File, "/missing-symbol.", "/build-error.") {
			continue
		}
		var said []string
		for _, module := range read(t, c.text).Modules {
			said = append(said, module.Error)
			for _, test := range module.Tests {
				if test.State == Failed && module.ID == "" {
					t.Errorf("%s: %s has no module", c.File, test.Name)
				}
				said = append(said, test.Message)
			}
		}
		text := strings.Join(said, "\n")
		unresolved := containsAny(text, "undefined", "is not a function", "AttributeError", "E0425", "Cannot find module", "ModuleNotFoundError", "LoadError", "Failed opening")
		if !unresolved || !containsAny(text, "temp", "Temp", "lib.rs") {
			t.Errorf("%s: messages are %q", c.File, text)
		}
	}
}

func TestEncodingsChangeNothing(t *testing.T) {
	t.Parallel()
	for _, c := range captures(t) {
		crlf := strings.ReplaceAll(c.text, "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(c.text)
		want := read(t, c.text)
		for name, text := range map[string]string{"CRLF": crlf, "BOM": "\ufeff" + c.text, "UTF-16LE": little, "UTF-16BE": big} {
			if got := read(t, text); !reflect.DeepEqual(got, want) {
				t.Errorf("%s as %s: got %+v, want %+v", c.File, name, got, want)
			}
		}
	}
}

func TestNoiseChangesNothing(t *testing.T) {
	const noise = "\n> app@1.0.0 test\n> run-tests\n\nmake[1]: Entering directory '/project'\n ✓ built in 2.1s\nok then\n✔ Container db Started\n"
	for _, c := range captures(t) {
		c.check(t, read(t, noise+c.text+noise))
	}
}

func TestAnyFailureWinsAmongRunsInARow(t *testing.T) {
	t.Parallel()
	all := captures(t)
	for _, green := range all {
		if !strings.Contains(green.File, "/pass.") {
			continue
		}
		t.Run(green.File, func(t *testing.T) {
			t.Parallel()
			for _, other := range all {
				if other.Status == report.NoTests && read(t, other.text).Why != "" {
					// A part that did not start leaves the whole open.
					continue
				}
				want := Merge(Run{Status: green.Status}, Run{Status: other.Status})
				for _, text := range []string{green.text + "\n" + other.text, other.text + "\n" + green.text} {
					if got := read(t, text); got.Status != want.Status {
						t.Errorf("with %s: got %s, want %s", other.File, got.Status, want.Status)
					}
				}
			}
		})
	}
}

func TestCutsOfFailingRunsAreNotGreen(t *testing.T) {
	t.Parallel()
	// A cut that leaves one whole passing package, binary or summary looks like a passing run.
	const allowedWithoutCode = 10
	// These exit with 0, and their last lines are exactly those of a run in which a test passed.
	indistinguishable := []string{"harder/go-skipped-v.txt", "harder/go-nomatch-here.txt", "harder/node-empty.txt", "harder/node-nomatch-tap.txt"}
	var cuts int
	var green []string
	for _, c := range captures(t) {
		if c.Status == report.Green || slices.Contains(indistinguishable, c.File) {
			continue
		}
		lines := strings.SplitAfter(c.text, "\n")
		for at := range lines {
			for _, part := range [][]string{lines[:at], lines[at:]} {
				cuts++
				run := read(t, strings.Join(part, ""))
				if run.Exited(c.ExitCode).Status == report.Green {
					t.Errorf("%s cut at line %d is green", c.File, at)
				} else if c.Workspace {
					// One package's lines may be all that is left, but they must prove nothing.
					if run.Workspace == WorkspacePassed {
						t.Errorf("%s cut at line %d passes for the whole workspace", c.File, at)
					}
				} else if run.Status == report.Green && run.Doubt == "" {
					green = append(green, c.File)
				}
			}
		}
	}
	t.Logf("%d of %d cuts are green without their exit code", len(green), cuts)
	if len(green) > allowedWithoutCode {
		t.Errorf("green without their exit code: %q", green)
	}
}

func TestTDDGuardJSONKeepsTheStatus(t *testing.T) {
	for _, c := range captures(t) {
		run := read(t, c.text)
		written := run.TDDGuardJSON()
		quoted, _ := json.Marshal(string(written))
		for _, text := range [][]byte{written, quoted} {
			back, _ := Read(bytes.NewReader(text))
			if back.Status != run.Status && (run.Status != report.UnknownRun || back.Status == report.Green) {
				t.Errorf("%s: %s came back as %s", c.File, run.Status, back.Status)
			}
		}
	}
}
