package plan

import (
	"slices"
	"strings"
)

// name is a file name with what its neighbours say about it.
type name struct {
	token
	// note is the remark in brackets right after it, such as "(new)".
	note remark
	// isAlternative is set on names that are joined by "or".
	isAlternative bool
	// movesAway and movesHere are set on the two ends of "a -> b".
	movesAway, movesHere bool
}

const (
	// longestNote bounds the search for a closing bracket.
	longestNote = 40
	// mostBraceLists and mostExpansions bound the names that one path stands for.
	mostBraceLists = 3
	mostExpansions = 32
)

// group takes the names at the start of ts that belong together, and returns the rest.
// The last name's bracketed remark stays in the rest.
func group(ts tokens) ([]name, tokens) {
	var names []name
	hasOr := false
	afterArrow := false
	for {
		current := name{token: ts[0], movesHere: afterArrow}
		ts = ts[1:]
		next := ts
		if ts.at(0).isMark("(") {
			note := ts[1:min(len(ts), longestNote)].until(")")
			current.note = readRemark(note)
			hasOr = hasOr || note.at(0).is(either)
			next = ts[min(len(note)+2, len(ts)):]
		}
		afterLink := next.skip(isLink)
		link := next[:len(next)-len(afterLink)]
		afterArrow = slices.ContainsFunc(link, token.isArrow)
		hasOr = hasOr || link.has(either)

		goesOn := afterLink.at(0).isFile()
		current.movesAway = goesOn && afterArrow
		names = append(names, current)
		if !goesOn {
			break
		}
		ts = afterLink
	}
	for i := range names {
		names[i].isAlternative = hasOr
	}
	return names, ts
}

func isLink(t token) bool { return t.is(joins|either) || t.isMark(",") || t.isArrow() }

// expandBraces turns src/{a,b}.go into its two names. A name with no such list, or too long a one, stays as it is.
func expandBraces(path string) []string {
	before, rest, _ := strings.Cut(path, "{")
	list, after, closes := strings.Cut(rest, "}")
	if !closes || !strings.Contains(list, ",") || strings.Count(path, "{") > mostBraceLists {
		return []string{path}
	}
	var paths []string
	for choice := range strings.SplitSeq(list, ",") {
		for _, ending := range expandBraces(after) {
			paths = append(paths, before+strings.TrimSpace(choice)+ending)
		}
		if len(paths) > mostExpansions {
			return []string{path}
		}
	}
	return paths
}
