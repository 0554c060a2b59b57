package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

func samples(tb testing.TB) []string {
	files, _ := filepath.Glob("../../../testdata/plans/*.md")
	return readFiles(tb, files)
}

func readFiles(tb testing.TB, files []string) []string {
	var texts []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func FuzzRead(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := Read(text)
		if err != nil {
			return
		}
		seen := map[string]bool{}
		for _, entry := range slices.Concat(plan.Files, plan.Possible) {
			if entry.Path == "" || entry.Change == "" || seen[entry.Path] || entry.Line < 1 || entry.Line > len(markdown.Lines(text)) {
				t.Errorf("entry %+v is empty, repeated or on no line", entry)
			}
			seen[entry.Path] = true
		}
		if windows, _ := Read(strings.ReplaceAll(text, "\n", "\r\n")); !strings.Contains(text, "\r") && !reflect.DeepEqual(windows, plan) {
			t.Errorf("with CRLF: %+v, want %+v", windows, plan)
		}
	})
}

// BenchmarkRead reads a plan of the usual size, then ten times that, with other file names in each part.
// Nearly every line of it names a file, so real plans are read faster.
func BenchmarkRead(b *testing.B) {
	const usualSize = 20 << 10
	sample := strings.Join(samples(b), "\n")
	for _, times := range []int{1, 10} {
		var text strings.Builder
		for part := 0; text.Len() < times*usualSize; part++ {
			text.WriteString(strings.ReplaceAll(sample, "/", fmt.Sprintf("/p%d/", part)))
		}
		plan := text.String()[:times*usualSize]
		b.Run(fmt.Sprintf("%dx", times), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(plan); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAnUnclosedFenceIsReported(t *testing.T) {
	for text, want := range map[string]int{
		"# Plan\n\n```go\nx\n\n- Create `a.go`\n": 3,
		"# Plan\n\n```go\nx\n```":                 0,
		"# Plan\n\n    indented\n":                0,
	} {
		plan, err := Read(text)
		if err != nil || plan.UnclosedFence != want {
			t.Errorf("%q: got line %d, %v", text, plan.UnclosedFence, err)
		}
	}
}

func TestWhichPlansAreUnreadable(t *testing.T) {
	for text, want := range map[string]bool{
		" \n":                                   false,
		"Make it faster.":                       true,
		"Update a.go.":                          false,
		"Maybe update a.go.":                    true,
		"Do not touch a.go.":                    false,
		"Do not touch a.go. Maybe update b.go.": true,
	} {
		if got := mustRead(t, text).Unreadable; got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestTickedTasks(t *testing.T) {
	for _, c := range []struct {
		plan                           string
		partial, allTicked, fileTicked bool
	}{
		{plan: "- Add a.go"},
		{plan: "- [ ] Add a.go"},
		{plan: "- [x] Add a.go\n- Ship it", allTicked: true, fileTicked: true},
		{plan: "- [x] Add a.go\n- [ ] Update a.go", partial: true, fileTicked: true},
		{plan: "- [x] Maybe add a.go\n- [ ] Update a.go", partial: true},
		{plan: "## a.go\n- [x] Add the flag", allTicked: true, fileTicked: true},
		{plan: "## a.go\n- [x] Add the flag\n- [ ] Parse it", partial: true},
		{plan: "Add a.go\n## Decisions\n- [x] No cache"},
		{plan: "Add a.go\n## Verification\n- [x] It builds", allTicked: true},
		{plan: "Add a.go\n## Steps\n- [x] Build it\n## Decisions\n- [x] No cache", allTicked: true},
	} {
		plan := mustRead(t, c.plan)
		if plan.Partial != c.partial || plan.AllTicked != c.allTicked || plan.Files[0].Ticked != c.fileTicked {
			t.Errorf("%q: got %+v", c.plan, plan)
		}
	}
}

func TestAPlanPastALimitIsAnError(t *testing.T) {
	if _, err := Read(strings.Repeat("a", markdown.SizeLimit+1)); err == nil {
		t.Error("it was read")
	}
}

// BenchmarkLongStatements reads shapes that could make a rule look at the same words again and again.
func BenchmarkLongStatements(b *testing.B) {
	for name, piece := range map[string]string{
		"names": "a.go, ", "clauses": "add x to a.go and ", "subjects": "`a.go`: x; ", "sentences": "`a.go` is here. ",
		"brackets": "a.go (x) in ", "items": "`a.go`\n- x\n\n", "tree": "a/\n ", "particles": "a.go を",
	} {
		for _, size := range []int{20 << 10, 200 << 10} {
			text := "## Steps\n\n- Add " + strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%s/%dKiB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					if _, err := Read(text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkRealPlans gives the time for 20 KiB of the recorded plans.
func BenchmarkRealPlans(b *testing.B) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("GATEHOUSE_CORPUS"), "recorded/plans/*.md"))
	if len(files) == 0 {
		b.Skip("GATEHOUSE_CORPUS is not set")
	}
	texts := readFiles(b, files)
	for b.Loop() {
		for _, text := range texts {
			if _, err := Read(text); err != nil {
				b.Fatal(err)
			}
		}
	}
	kibRead := float64(b.N*len(strings.Join(texts, ""))) / 1024
	b.ReportMetric(b.Elapsed().Seconds()*1000/kibRead*20, "ms/20KiB")
}
