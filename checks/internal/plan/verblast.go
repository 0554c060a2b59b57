package plan

import "github.com/gatehouse/gatehouse/checks/report"

// readVerbLast reads a sentence in a language whose verb need not come first, such as Japanese, Chinese or German.
// Its first name that is not cited is the subject. A later one counts if a particle or verb marks it as a place or object.
func (r *reader) readVerbLast(ts tokens, s scope) {
	said := remark{stance: affirmation}
	switch {
	case ts.has(denies):
		said.stance = denial
	case ts.has(doubts | temporary):
		said.stance = hedge
	}
	hasSubject := false
	for at := 0; at < len(ts); at++ {
		if !ts[at].isFile() {
			continue
		}
		names, tail := group(ts[at:])
		isCited := ts.at(at-1).is(cites|inspects) || isCitedBy(tail)
		if !isCited && (!hasSubject || tail.at(0).is(places|changes)) {
			own := said
			if afterParticles(tail).is(creates) {
				own.change = report.Create
			}
			r.claim(names, own, instructed, s)
			hasSubject = true
		}
		at = len(ts) - len(tail) - 1
	}
}

// isCitedBy reports whether the words after a name make a model or a source of it.
func isCitedBy(tail tokens) bool { return afterParticles(tail).is(cites | inspects) }

func afterParticles(tail tokens) token {
	return tail.skip(func(t token) bool { return t.is(fills | places) }).at(0)
}
