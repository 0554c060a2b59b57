package blastradius

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// nearestPath returns the path that name is most likely a misspelling of.
func nearestPath(name string, paths []string) string {
	// A difference in the file's own name counts twice.
	distance := func(other string) int {
		return editDistance(name, other) + editDistance(path.Base(name), path.Base(other))
	}
	return slices.MinFunc(paths, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

// editDistance is the Levenshtein distance, ignoring case. To bound its cost it looks only at the ends of long texts.
func editDistance(a, b string) int {
	const longest = 256
	a = strings.ToLower(a[max(0, len(a)-longest):])
	b = strings.ToLower(b[max(0, len(b)-longest):])

	// row[j] is the distance from the part of a that has been read to b[:j].
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			substitution := diagonal
			if a[i] != b[j] {
				substitution++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitution, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
