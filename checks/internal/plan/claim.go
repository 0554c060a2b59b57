package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// strength is how plainly a plan commits to a file.
type strength int

const (
	denied    strength = iota // said not to change
	mentioned                 // named in passing, or only to be read
	possible                  // hedged
	noted                     // named as important, with no word on a change
	// The next two are firm unless the plan has better evidence; see isFirm.
	hinted     // the subject of a sentence that stands beside a change
	instructed // a sentence or heading says to change it, or names it where work is described
	listed     // it is in a list of files that change
	outright   // it stands beside a word such as MODIFY
)

// claim is one statement about one file.
type claim struct {
	report.Entry
	strength    strength
	shape       shape
	inWholeList bool
	// isBesideLonger is set for the first name of "go.mod and tools/go.mod", which is not short for the second.
	isBesideLonger bool
}

// claim records what a statement says about names, as far as its scope allows.
func (r *reader) claim(names []name, said remark, weight strength, s scope) {
	for _, n := range names {
		own := n.ownRemark(said, s)
		allowed, counts := s.allow(own.stance, weight)
		if !counts {
			continue
		}
		// A sentence about a folder, a glob or a route seldom means that any file must change.
		isVague := n.shape != oneFile || isRoute(n.text)
		if isVague && (allowed < listed || n.movesHere) {
			allowed = min(allowed, possible)
		}
		isLonger := func(other name) bool { return strings.HasSuffix(other.text, "/"+n.text) }
		isBesideLonger := slices.ContainsFunc(names[:min(len(names), longestNote)], isLonger)
		for _, path := range expandBraces(n.text) {
			entry := report.Entry{Path: path, Change: cmp.Or(own.change, s.change), Line: n.line, Ticked: s.ticked}
			r.claims = append(r.claims, claim{
				Entry: entry, strength: allowed, shape: n.shape,
				inWholeList: s.wholeList, isBesideLonger: isBesideLonger,
			})
		}
	}
}

// mention makes every name in a step at least possible, whatever its verb.
func (r *reader) mention(ts tokens, s scope) {
	isBackground := s.role == discussion && !s.inTask && !s.verifies
	if isBackground || s.role == unchanged {
		return
	}
	for _, t := range ts {
		if t.isFile() {
			r.claim([]name{{token: t}}, remark{}, mentioned, scope{})
		}
	}
}

// ownRemark corrects what is said of a whole group by what stands beside one of its names.
func (n name) ownRemark(said remark, s scope) remark {
	own := said
	switch {
	case n.note.weakens(), n.note.isBare:
		own = n.note.or(said) // "a.go (unchanged), b.go (new)"
	case n.note.stance == reading && said.stance != affirmation:
		own = n.note // "a.go (reference), b.go", but not "Update a.go (see below)"
	}
	// In a list of files to change, "use the cache" is what the changed file will do.
	if own.stance == description && s.role == fileList {
		own = remark{stance: affirmation}
	}
	if n.isAlternative {
		own.stance = max(own.stance, hedge)
	}
	if n.movesAway {
		own.change = report.Delete
	}
	if n.movesHere {
		own.change = report.Create
	}
	return own
}

// allow returns the strength that a claim has in a scope, and whether it counts at all.
func (s scope) allow(said stance, weight strength) (strength, bool) {
	switch {
	case said == denial, s.role == unchanged:
		return denied, s.role != discussion
	case s.role == discussion && weight != outright:
		return denied, false
	case said == reading, said == description:
		return mentioned, true
	case said == hedge, s.isSetAside():
		return possible, true
	case s.subject == documentSubject && weight < listed:
		// Below "README.md", "Add a.go to the examples" is about the text.
		return possible, true
	}
	return weight, true
}

// firmFileSince returns the first single file that the claims from an index on may make firm.
func (r *reader) firmFileSince(index int) (string, bool) {
	for _, c := range r.claims[index:] {
		if c.strength >= instructed && c.shape == oneFile {
			return c.Path, true
		}
	}
	return "", false
}

// onlyDenies recognises a plan that says of some files that they stay, and of none that it may change.
func onlyDenies(claims []claim) bool {
	hasDenial := slices.ContainsFunc(claims, func(c claim) bool { return c.strength == denied })
	return hasDenial && !slices.ContainsFunc(claims, func(c claim) bool { return c.strength >= possible })
}
