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

// BenchmarkRead reads a plan of the usual size, then ten and fifty times that, with other file names in each part.
func BenchmarkRead(b *testing.B) {
	const usualSize = 20 << 10
	sample := strings.Join(samples(b), "\n")
	for _, times := range []int{1, 10, 50} {
		var text strings.Builder
		for part := 0; text.Len() < times*usualSize; part++ {
			text.WriteString(strings.ReplaceAll(sample, "/", fmt.Sprintf("/p%d/", part)))
		}
		b.Run(fmt.Sprintf("%dx", times), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(text.String()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
