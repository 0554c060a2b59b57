package plan

import (
	"github.com/gatehouse/gatehouse/checks/report"
)

// stance is what some words say about a file.
type stance int

const (
	silent stance = iota
	affirmed
	hedged
	onlyRead
	denied
)

type verdict struct {
	stance
	// change is empty where the words do not tell.
	change report.Change
	moves  bool
	// outright is set for a change word on its own, such as "MODIFY" or "(new)".
	outright bool
	// mayDescribe is set for words such as "Read the cache first", which may be what the changed file will do.
	mayDescribe bool
}

// judge reads the words that follow a file's name, or a cell beside it. The
// first word that takes a stance decides, so "add x; no change to y" affirms.
func judge(ts tokens) verdict {
	ts = ts.until(".", ";")
	position := 0
	for i, t := range ts {
		leads := position == 0 || ts.at(i-1).isMark("(", "-", "--", "—", "–", ":")
		switch {
		case t.is(denies), leads && t.isMark("no", "none", "n/a", "nothing", "skip") && !ts.at(i+1).isWord():
			return verdict{stance: denied}
		case leads && t.isMark("no") && ts.at(i+2).isMark("change", "changes"): // "No schema change"
			return verdict{stance: denied}
		case t.is(doubts), t.is(hedges) && (leads || position < 3):
			return verdict{stance: hedged}
		case t.is(changes) && (leads || position < 3 || !t.is(changed)):
			return affirm(ts[i:], position == 0)
		case t.is(inspects) && leads && !t.isMark("test"), t.isMark("reference", "read-only"):
			return verdict{stance: onlyRead, mayDescribe: !t.is(audits) && ts.at(i+1).isWord()}
		}
		if t.isWord() {
			position++
		}
	}
	return verdict{}
}

// affirm reads a change word and what follows it.
func affirm(ts tokens, leads bool) verdict {
	word, rest := ts[0], ts[1:]
	alone := !rest.at(0).isWord()
	whole := alone || rest[:min(3, len(rest))].until(",", "(").has(wholeFile) && !rest.at(0).quoted
	v := verdict{stance: affirmed, outright: leads && alone, moves: word.is(renames)}
	switch {
	case word.is(creates) && whole, word.is(adds) && alone && word.isMark("add", "added"):
		v.change = report.Create
	case word.is(deletes) && whole:
		v.change = report.Delete
	case word.is(modifies) && leads:
		v.change = report.Modify
	}
	if rest.has(doubts) || saysOptional(rest) || rest.at(0).isMark("?") || rest.at(0).isMark("or") && !rest.at(1).is(changes) {
		v.stance = hedged
	}
	return v
}

// or fills in what v does not say from other.
func (v verdict) or(other verdict) verdict {
	if v.stance == silent {
		return other
	}
	if v.change == "" && other.stance == affirmed {
		v.change = other.change
	}
	return v
}
