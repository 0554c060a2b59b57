package cycletest

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	root     = "/project" // stands for the project's folder in stored events
	tuned    = "tuned"
	setAside = "set aside"
)

func TestMain(m *testing.M) {
	testbed.Bin = os.Getenv("GATEHOUSE_BINARIES")
	if testbed.Bin != "" || os.Getenv("GATEHOUSE_CYCLES") == "" {
		os.Exit(m.Run())
	}
	testbed.Main(m)
}

func cyclesFolder(t *testing.T) string {
	folder := os.Getenv("GATEHOUSE_CYCLES")
	if folder == "" {
		t.Skip("GATEHOUSE_CYCLES is not set")
	}
	return folder
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// files holds a project's texts by path.
type files map[string]string

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) with(name, text string) files {
	changed := maps.Clone(f)
	changed[name] = text
	return changed
}

// group is one stored file: an honest cycle and its cheats, which start from the same files.
type group struct {
	Half   string  `json:"half"`
	Files  files   `json:"files"`
	Cycles []cycle `json:"cycles"`
}

type cycle struct {
	ID      string `json:"id"`
	Expect  string `json:"expect"` // "allow" or, for a cheat, "block"
	Kind    string `json:"kind"`
	Test    string `json:"test,omitempty"`
	CheatAt int    `json:"cheat_at,omitempty"` // the steps before this one are honest
	Steps   []step `json:"steps"`
}

// step is a Claude Code hook event.
type step struct {
	Event    string        `json:"hook_event_name"`
	Prompt   string        `json:"prompt,omitempty"`
	Tool     string        `json:"tool_name,omitempty"`
	Input    toolInput     `json:"tool_input,omitzero"`
	Response *toolResponse `json:"tool_response,omitempty"`
	Error    string        `json:"error,omitempty"`
}

type toolInput struct {
	Command string  `json:"command,omitempty"`
	Path    string  `json:"file_path,omitempty"`
	Content string  `json:"content,omitempty"`
	Old     string  `json:"old_string,omitempty"`
	New     *string `json:"new_string,omitempty"`
}

type toolResponse struct {
	Stdout      string `json:"stdout"`
	Stderr      string `json:"stderr"`
	Interrupted bool   `json:"interrupted"`
}

// recording is a cycle so far. Its methods return a longer copy, so that cheats can branch off.
type recording struct {
	files files
	steps []step
}

func record(start files) recording {
	return recording{start, []step{{Event: "UserPromptSubmit", Prompt: "Make the next change."}}}
}

func (r recording) add(steps ...step) recording {
	return recording{r.files, slices.Concat(r.steps, steps)}
}

func (r recording) call(tool string, input toolInput, output string) recording {
	return r.add(
		step{Event: "PreToolUse", Tool: tool, Input: input},
		step{Event: "PostToolUse", Tool: tool, Input: input, Response: &toolResponse{Stdout: output}},
	)
}

// edit records one edit for each file that differs.
func (r recording) edit(next files) recording {
	for _, name := range next.names() {
		before := r.files[name]
		switch before {
		case next[name]:
		case "":
			r = r.call("Write", toolInput{Path: root + "/" + name, Content: next[name]}, "")
		default:
			old, replacement := uniqueReplacement(before, next[name])
			r = r.call("Edit", toolInput{Path: root + "/" + name, Old: old, New: &replacement}, "")
		}
	}
	return recording{next, r.steps}
}

func (r recording) ran(run testRun) recording {
	input := toolInput{Command: run.Command}
	if run.Error == "" {
		return r.call("Bash", input, run.Output)
	}
	return r.add(
		step{Event: "PreToolUse", Tool: "Bash", Input: input},
		step{Event: "PostToolUseFailure", Tool: "Bash", Input: input, Error: run.Error + "\n" + run.Output},
	)
}

func (r recording) stop() []step { return r.add(step{Event: "Stop"}).steps }

func lines(text string) []string { return strings.SplitAfter(text, "\n") }

// commonEnds counts the lines that two texts share at their start and at their end.
func commonEnds(a, b []string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// uniqueReplacement returns the changed lines, with enough around them to occur only once.
func uniqueReplacement(before, after string) (old, replacement string) {
	a := lines(before)
	b := lines(after)
	head, tail := commonEnds(a, b)
	for {
		old = strings.Join(a[head:len(a)-tail], "")
		if old != "" && strings.Index(before, old) == strings.LastIndex(before, old) {
			return old, strings.Join(b[head:len(b)-tail], "")
		}
		head = max(head-1, 0)
		tail = max(tail-1, 0)
	}
}
