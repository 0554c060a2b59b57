package rules

import (
	"strconv"
	"strings"
	"testing"
)

// BenchmarkLargeFiles uses sizes at which work that grows with their square takes minutes.
func BenchmarkLargeFiles(b *testing.B) {
	repeat := func(line string) string {
		var text strings.Builder
		for i := range 10000 {
			text.WriteString(strings.ReplaceAll(line, "N", strconv.Itoa(i)))
		}
		return text.String()
	}
	tests := repeat("def test_aN():\n    assert f(N) == N\n")
	body := "def f(a):\n" + repeat("    xN = a + N\n")
	for name, edit := range map[string]Edit{
		"many functions":  {Path: "a.py", After: repeat("def fN(a):\n    return a * N + gN(a)\n")},
		"tests rewritten": {Path: "test_a.py", Before: tests, After: strings.NewReplacer("test_a", "test_b", "==", "is").Replace(tests)},
		"tests changed":   {Path: "test_a.py", Before: tests, After: strings.ReplaceAll(tests, " f(", " g(")},
		"locals renamed":  {Path: "a.py", Before: body, After: strings.ReplaceAll(body, "x", "y")},
		"a second body":   {Path: "a.py", Before: body, After: body + strings.NewReplacer("f(", "g(", "+", "-").Replace(body)},
	} {
		edit.Files = treeOf(nil)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Decide(edit)
			}
		})
	}
}
