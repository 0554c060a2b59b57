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
	denied   strength = iota // said not to change
	possible                 // hedged, or mentioned in passing
	noted                    // named as important, with no word on a change
	// The next three are firm unless the plan has better evidence; see isFirm.
	hinted     // the subject of a sentence that stands beside a change
	implied    // named where work is described, with no verb of its own
	instructed // a sentence says to change it
	listed     // it is in a list of files that change, or a heading stands over its changes
	outright   // it stands beside a word such as MODIFY
)

// claim is one statement about one file.
type claim struct {
	report.Entry
	strength strength
	shape    shape
	// These say where the statement stands.
	inTask, inWholeList bool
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
		// A sentence about a folder or a glob seldom means that anything in it must change.
		if n.shape != oneFile && (allowed < listed || n.movesHere) {
			allowed = min(allowed, possible)
		}
		isLonger := func(other name) bool { return strings.HasSuffix(other.text, "/"+n.text) }
		isBesideLonger := slices.ContainsFunc(names[:min(len(names), longestNote)], isLonger)
		for _, path := range expandBraces(n.text) {
			entry := report.Entry{Path: path, Change: cmp.Or(own.change, s.change), Line: n.line, Ticked: s.ticked}
			r.claims = append(r.claims, claim{
				Entry: entry, strength: allowed, shape: n.shape,
				inTask: s.inTask, inWholeList: s.wholeList, isBesideLonger: isBesideLonger,
			})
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
	case said == reading, said == description:
		return denied, false
	case s.role == discussion && weight != outright:
		return denied, false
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
		if c.strength >= implied && c.shape == oneFile {
			return c.Path, true
		}
	}
	return "", false
}

// onlyDenies recognises a plan that names files only to say that none changes.
func onlyDenies(claims []claim) bool {
	return len(claims) > 0 && !slices.ContainsFunc(claims, func(c claim) bool { return c.strength != denied })
}
