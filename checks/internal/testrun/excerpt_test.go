package testrun

import (
	"strings"
	"testing"
)

func TestAnExcerptKeepsItsSizeAndBothEnds(t *testing.T) {
	// Lines of each length meet the limits at another place.
	for length := 1; length <= maxExcerptLineBytes; length++ {
		var e excerpt
		e.addText("first\n" + strings.Repeat(strings.Repeat("x", length)+"\n", 5000/length) + "last")
		text := e.String()
		if !strings.HasPrefix(text, "first\n") || !strings.HasSuffix(text, "\nlast") {
			t.Fatalf("lines of %d bytes gave %q", length, text)
		}
		head, tail, _ := strings.Cut(text, "…\n")
		if len(head) > excerptHeadBytes || len(tail) > excerptTailBytes {
			t.Errorf("lines of %d bytes gave a head of %d and a tail of %d", length, len(head), len(tail))
		}
	}
}
