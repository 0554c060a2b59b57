package workflow

import (
	"testing"
)

func TestErrorsAreComparedWithoutTimesAndPlaces(t *testing.T) {
	for _, c := range []struct {
		latest, previous string
		want             bool
	}{
		{"a.go:12: nil at 0xc0de", "a.go:15: nil at 0xbeef", true},
		{"timed out after 1.5s", "timed out after 20 ms", true},
		{"want 3, got 4", "want 3, got 5", false},
		{"", "", false},
	} {
		if isSameError(c.latest, c.previous) != c.want {
			t.Errorf("%q and %q: want %v", c.latest, c.previous, c.want)
		}
	}
}
