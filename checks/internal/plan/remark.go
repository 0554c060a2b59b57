package plan

import (
	"cmp"
	"strings"
	"unicode"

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
	found := silence
	position := 0
	for i, t := range ts {
		previous := ts.at(i - 1)
		opensClause := position == 0 || previous.isSeparator() || previous.isMark("(", ";", ".")
		isEarly := opensClause || position < firstWords
		switch {
		case t.is(denies), opensClause && isPlainDenial(ts[i:]):
			return remark{stance: denial}
		case t.is(doubts), t.is(hedges) && isEarly, opensClause && isOnlyOnCondition(ts[i:]):
			return remark{stance: hedge}
		case t.is(changes) && found == reading:
			// "Check whether it needs the flag, and add it" may end with no change.
			return remark{stance: hedge}
		case t.is(changes) && opensClause:
			return affirm(ts[i:], position == 0) // "Has the routes; add one"
		case found != silence:
			// In "provides update helpers", the change word is part of the description.
		case t.is(changes) && isEarly:
			return affirm(ts[i:], false) // "Needs a new field"
		case saysOnlyRead(ts, i):
			found = reading
		case t.is(inspects) && opensClause:
			found = stanceOfInspection(t, ts.at(i+1))
		}
		if t.isWord() {
			position++
		}
	}
	return remark{stance: found}
}

// stanceOfInspection reads a word such as "review" or "uses" that opens a clause.
func stanceOfInspection(word, next token) stance {
	if word.is(audits) || !next.isWord() || next.isMark("as") {
		return reading // "review it", "stays", "keep as the fallback"
	}
	return description
}

// saysOnlyRead tells "for reference" and "for context", which are about the file, from "the reference count".
func saysOnlyRead(ts tokens, i int) bool {
	next := ts.at(i + 1)
	if ts[i].isMark("reference") || (ts[i].isMark("context") && ts.at(i-1).isMark("for")) {
		return !next.isWord() || next.isMark("for", "only")
	}
	return ts[i].is(onlyForReading)
}

// isOnlyOnCondition recognises "only edit this if the build breaks" and "only needed when the schema moves".
func isOnlyOnCondition(ts tokens) bool {
	return ts[0].isMark("only") && ts.until(";", ".", ",").hasMark("if", "when", "should")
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

// affirm reads a change word and what follows it. leads says whether the word opens the remark.
func affirm(ts tokens, leads bool) remark {
	word := ts[0]
	rest := ts[1:]
	// In "add ~60 lines", the number is the start of an object.
	isAlone := !rest.at(0).isWord() && !strings.ContainsFunc(rest.at(0).text, unicode.IsDigit)
	object := rest[:min(firstWords, len(rest))].until(",", "(")
	isWholeFile := isAlone || (object.has(wholeFile) && !object.has(places))

	result := remark{stance: affirmation, isBare: leads && isAlone}
	switch {
	case word.is(creates) && isWholeFile, isAlone && word.isMark("add", "added"):
		result.change = report.Create
	case word.is(deletes) && isWholeFile:
		result.change = report.Delete
	case word.is(modifies) && leads:
		result.change = report.Modify
	}
	if rest.at(0).isMark("?") || isConditional(ts) {
		result.stance = hedge
	}
	return result
}

// isConditional reports whether the change that opens ts may not happen, or not last.
func isConditional(ts tokens) bool {
	ts = ts[:min(len(ts), longestStatement)].until(";", ".")
	verb := ts.at(0)
	beforeCondition := ts.until("if", "only if", "unless")
	switch {
	case hasOptionalRemark(ts), hasDoubtOutsideBrackets(ts):
		return true
	case verb.is(adds | creates):
		return ts[:min(len(ts), firstWords+1)].has(temporary) // "add a temporary log"
	case beforeCondition.hasMark("to", ":", ",", "("):
		return false // in "update it to stop if the list is empty", the changed code tests the condition
	}
	return verb.is(revises) && len(beforeCondition) < len(ts) // "update the header if it differs"
}

// hasDoubtOutsideBrackets passes over "(add imports if needed)", which speaks of the imports and not of the file.
func hasDoubtOutsideBrackets(ts tokens) bool {
	inBrackets := false
	for _, t := range ts {
		if t.isMark("(", ")") {
			inBrackets = t.isMark("(")
		}
		if t.is(doubts) && !inBrackets {
			return true
		}
	}
	return false
}

// or fills in what a remark does not say from another.
func (m remark) or(other remark) remark {
	if m.stance == silence {
		return other
	}
	m.change = cmp.Or(m.change, other.change)
	return m
}

// weakens reports whether the remark speaks against a change.
func (m remark) weakens() bool { return m.stance == hedge || m.stance == denial }
