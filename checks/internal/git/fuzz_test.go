package git

import (
	"strings"
	"testing"
)

func FuzzIndex(f *testing.F) {
	fixedPart := strings.Repeat("\x00", indexStatSize+idSize) + "\x00\x01"
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x02" + fixedPart + "a\x00" + fixedPart + "b\x00"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + fixedPart + "\x00a/b\x00" + fixedPart + "\x01c\x00"))
	// The second entry is out of order, and the third is in order only with the second.
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x03" + fixedPart + "c\x00" + fixedPart + "a\x00" + fixedPart + "b\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		previous := ""
		for _, entry := range parseIndex(data, idSize) {
			if entry.path <= previous || len(entry.id) != idSize {
				t.Errorf("%+v follows %q", entry, previous)
			}
			previous = entry.path
		}
	})
}

func FuzzNameStatus(f *testing.F) {
	f.Add(strings.Repeat("a", 2*idSize) + "\x00A\x00a\x00R100\x00b\x00c\x00D\x00d\x00")
	f.Fuzz(func(t *testing.T, output string) {
		for _, changes := range parseNameStatus(splitAtNUL(output)) {
			for _, change := range changes {
				if !strings.Contains(output, change.From) || !strings.Contains(output, change.To) {
					t.Errorf("%+v is not in the output", change)
				}
			}
		}
	})
}
