package cochange

import (
	"reflect"
	"slices"
	"testing"
)

func sampleHistory() *history {
	return &history{
		Paths: []string{"a.go", "new name.go", "old\nname.go"},
		Tree:  []fileID{0, 1},
		Commits: []commit{
			{ID: 1 << 63, Files: []fileID{0, 1}, Renames: []rename{{From: 2, To: 1}}},
			{ID: 7, Files: []fileID{2}},
		},
	}
}

func TestAnIndexIsReadAsItWasWritten(t *testing.T) {
	h, tip, ok := decodeIndex(encodeIndex(sampleHistory(), "header ", "abc"), "header ")
	if !ok || tip != "abc" || !reflect.DeepEqual(h, sampleHistory()) {
		t.Errorf("got %+v, %q, %v", h, tip, ok)
	}
}

func TestADamagedIndexIsRefused(t *testing.T) {
	data := encodeIndex(sampleHistory(), "header ", "abc")
	flipped := slices.Clone(data)
	flipped[len(data)/2] ^= 1
	unknownFile := sampleHistory()
	unknownFile.Tree = []fileID{3}
	tests := map[string][]byte{
		"empty":               nil,
		"cut short":           data[:len(data)-1],
		"a flipped bit":       flipped,
		"another header":      encodeIndex(sampleHistory(), "other ", "abc"),
		"a file with no path": encodeIndex(unknownFile, "header ", "abc"),
	}
	for name, damaged := range tests {
		if _, _, ok := decodeIndex(damaged, "header "); ok {
			t.Errorf("%s: the index was accepted", name)
		}
	}
}
