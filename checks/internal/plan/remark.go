package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/report"
)

// stance is what some words say about a file.
type stance int

const (
	silence stance = iota
	affirmation
	// description says what the file does or has, which may be how it is now or how it will be.
	description
	hedge
	// reading says that the file is only looked at or run.
	reading
	denial
)

// remark is a file's own text, understood.
type remark struct {
	stance stance
	// change is empty where the words do not tell.
	change report.Change
	// isBare is set for a change word on its own, such as "MODIFY" or "(new)".
	isBare bool
}

// firstWords is how far into a remark a word still sets its stance.
const firstWords = 3

// readRemark reads the words that follow a file's name, or a cell beside it.
// The first word that takes a stance decides, so "add x; no change to y" affirms.
func readRemark(ts tokens) remark {
	ts = ts[:min(len(ts), longestStatement)]
	var found remark
	position := 0
	for i, t := range ts {
		previous := ts.at(i - 1)
		opensClause := position == 0 || previous.isSeparator() || previous.isMark("(", ";", ".")
		isEarly := opensClause || position < firstWords
		actsAsVerb := t.isVerb() && (previous.is(joins|modal) || previous.isMark(",", "to") || t.is(comesLast))
		switch {
		case t.is(denies), opensClause && isPlainDenial(ts[i:]):
			return remark{stance: denial}
		case t.is(doubts) && !isInsideBrackets(ts, i), t.is(hedges) && isEarly, opensClause && isOnlyOnCondition(ts[i:]):
			return remark{stance: hedge}
		case saysOnlyRead(ts, i) && found.stance == silence:
			found.stance = reading
		case t.is(changes) && found.stance == reading:
			// "Check whether it needs the flag, and add it" may end with no change.
			return remark{stance: hedge}
		case t.is(changes) && (opensClause || (found.stance == silence && (isEarly || actsAsVerb))):
			return affirm(ts[i:], position == 0)
		case t.is(audits) && opensClause && found.stance == silence:
			found.stance = reading
		case t.is(inspects) && opensClause && !t.is(tests) && found.stance == silence:
			found.stance = description
			isKeptAs := t.isMark("keep", "leave", "stays", "remains") && ts.at(i+1).isMark("as")
			if isKeptAs || !ts.at(i+1).isWord() {
				found.stance = reading
			}
		}
		if t.isWord() {
			position++
		}
	}
	return found
}

// saysOnlyRead tells "for reference" and "for context", which are about the file, from "the reference count".
func saysOnlyRead(ts tokens, i int) bool {
	next := ts.at(i + 1)
	endsPhrase := !next.isWord() || next.isMark("for", "only")
	isAlsoNoun := ts[i].isMark("reference") || (ts[i].isMark("context") && ts.at(i-1).isMark("for"))
	if isAlsoNoun {
		return endsPhrase
	}
	return ts[i].is(onlyForReading)
}

// isOnlyOnCondition recognises "only edit this if the build breaks" and "only needed when the schema moves".
func isOnlyOnCondition(ts tokens) bool {
	if !ts.at(0).isMark("only") || !ts.at(1).isMark("touch", "edit", "modify", "needed", "required") {
		return false
	}
	clause := ts.until(";", ".", ",")
	return len(clause.until("if", "when", "should")) < len(clause)
}

// isUndone recognises a trial edit: "break the import, run the linter, then revert it".
func isUndone(ts tokens) bool {
	for i, t := range ts {
		if !t.isMark("revert", "undo") || !ts.at(i-1).isMark("and", "then", ",", ";") {
			continue
		}
		// More words, as in "undo it on failure", describe what the code will do.
		rest := ts[i+1:].skip(func(t token) bool {
			return isFiller(t) || t.isMark("it", "that", "edit", "change", "afterwards")
		})
		if !rest.at(0).isWord() {
			return true
		}
	}
	return false
}

// isPlainDenial recognises words that say only that nothing changes: "No changes needed", "None", "No schema change".
func isPlainDenial(ts tokens) bool {
	first := ts.at(0)
	if first.is(none) {
		return !ts.at(1).isWord() || ts.at(2).isMark("change", "changes")
	}
	if !first.is(denies) {
		return false
	}
	rest := ts[1:].skip(func(t token) bool {
		return t.isMark("needed", "required", "necessary", "expected", "here", "are", "is")
	})
	return !rest.at(0).isWord()
}

// isInsideBrackets reports whether a token stands in brackets after other words, as in "(add imports if needed)".
// It then speaks of those words and not of the file.
func isInsideBrackets(ts tokens, i int) bool {
	for j := i - 1; j >= 0 && !ts[j].isMark(")"); j-- {
		if ts[j].isMark("(") {
			return j > 0 && j < i-1
		}
	}
	return false
}

// affirm reads a change word and what follows it. leads says whether the word opens the remark.
func affirm(ts tokens, leads bool) remark {
	word := ts[0]
	rest := ts[1:]
	isAlone := !rest.at(0).isWord()
	object := rest[:min(firstWords, len(rest))].until(",", "(")
	isWholeFile := isAlone || (object.has(wholeFile) && !object.has(places) && !rest.at(0).quoted)

	result := remark{stance: affirmation, isBare: leads && isAlone}
	switch {
	case word.is(creates) && isWholeFile, isAlone && word.isMark("add", "added"):
		result.change = report.Create
	case word.is(deletes) && isWholeFile:
		result.change = report.Delete
	case word.is(modifies) && leads:
		result.change = report.Modify
	}
	isOneOfTwo := rest.at(0).isMark("or") && !rest.at(1).is(changes)
	if isOneOfTwo || rest.at(0).isMark("?") || isConditional(ts) {
		result.stance = hedge
	}
	return result
}

// isConditional reports whether the change that opens ts depends on something: "update the header if it differs".
// A condition in a later clause, or one that the changed code will test, does not count.
func isConditional(ts tokens) bool {
	ts = ts[:min(len(ts), longestStatement)].until(";", ".")
	if hasOptionalRemark(ts) {
		return true
	}
	clause := ts
	for i := 1; i < len(ts); i++ {
		if ts[i].isVerb() && (ts[i-1].is(joins) || ts[i-1].isMark(",")) && ts.at(i-2).isWord() && !ts[i-2].isVerb() {
			clause = ts[:i]
			break
		}
	}
	for i, t := range clause {
		if t.is(doubts) && !isInsideBrackets(clause, i) {
			return true
		}
		if t.is(temporary) && (i <= firstWords && clause[0].is(adds|creates)) {
			return true
		}
	}
	untilCondition := clause.until("if", "only if", "unless")
	describesBehaviour := slices.ContainsFunc(untilCondition, func(t token) bool { return t.isMark("to", ":", ",", "(") })
	return len(untilCondition) < len(clause) && clause[0].is(revises) && !describesBehaviour
}

// changeOfLead reads "New file" or "Delete" before a name.
func changeOfLead(lead tokens) report.Change {
	switch {
	case lead.has(creates):
		return report.Create
	case lead.has(deletes):
		return report.Delete
	}
	return ""
}

// or fills in what a remark does not say from another.
func (m remark) or(other remark) remark {
	if m.stance == silence {
		return other
	}
	if m.change == "" && other.stance <= affirmation {
		m.change = other.change
	}
	return m
}

// weakens reports whether the remark speaks against a change.
func (m remark) weakens() bool { return m.stance == hedge || m.stance == denial }
