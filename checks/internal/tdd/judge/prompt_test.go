package judge

import (
	"strings"
	"testing"
)

func TestTextFarFromAChangeIsLeftOut(t *testing.T) {
	near := strings.Repeat("x", contextBytes)
	// Each text has a ? where the change is.
	tests := []struct{ name, text, want string }{
		{"all is near", near + "?" + near, near + "?" + near},
		{"a long start", "far" + near + "?end", omissionMark + near + "?end"},
		{"a long end", "start?" + near + "far", "start?" + near + omissionMark},
		{"both", "far" + near + "?" + near + "far", omissionMark + near + "?" + near + omissionMark},
	}
	for _, test := range tests {
		fill := func(text, change string) string { return strings.Replace(text, "?", change, 1) }
		before, after := trimUnchanged(fill(test.text, "old"), fill(test.text, "newer"))
		if before != fill(test.want, "old") || after != fill(test.want, "newer") {
			t.Errorf("%s: the wrong text was left out", test.name)
		}
	}
}
