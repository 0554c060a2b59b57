package testrun

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A copy from a terminal pads its lines.
func TestBlanksAtLineEndsChangeNothing(t *testing.T) {
	for _, c := range captures(t) {
		want := read(t, c.text)
		got := read(t, strings.ReplaceAll(c.text, "\n", "  \n"))
		sameCounts := got.Passed == want.Passed && got.Failed == want.Failed && got.Skipped == want.Skipped
		if got.Status != want.Status || !sameCounts || !slices.Equal(failingNames(got), failingNames(want)) {
			t.Errorf("%s: got %s %q, want %s %q", c.File, got.Status, failingNames(got), want.Status, failingNames(want))
		}
	}
}

// Windows PowerShell decodes a program's UTF-8 with the console's code page, which garbles marks such as ✕.
func TestGarbledMarksMakeNoRunGreen(t *testing.T) {
	for _, c := range captures(t) {
		garbled, err := charmap.CodePage437.NewDecoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if read(t, garbled).Status == report.Green && read(t, c.text).Status != report.Green {
			t.Errorf("%s is green", c.File)
		}
	}
}
