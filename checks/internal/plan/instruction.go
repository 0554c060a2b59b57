package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// longestStatement bounds how far any rule looks from a name, so that time grows no faster than the text.
const longestStatement = 200

// readInstruction reads a sentence such as "Add the flag to `a.go`", in which a name
// counts if it is the verb's object or the place of the work.
func (r *reader) readInstruction(ts tokens, s scope) {
	ts = ts.skip(func(t token) bool { return !t.isWord() || (isFiller(t) && !t.is(changes)) })
	if ts.has(comesLast) || slices.ContainsFunc(ts, isUnspacedWord) {
		r.readVerbLast(ts, s)
		return
	}
	if r.readPlaceFirst(ts, s) {
		return
	}
	first := ts.at(0)
	// A task or a list of files asks for work, whatever its verb.
	anyVerbCounts := s.inTask || s.role == fileList
	in := instruction{reader: r, scope: s, ts: ts, stance: affirmation, firstClaim: len(r.claims)}
	switch {
	case first.is(denies | negates):
		in.stance = denial
	case first.is(hedges | doubts | temporary), first.isMark("when", "whenever"):
		in.stance = hedge
	case first.is(surveys) && anyVerbCounts, isUndone(ts):
		in.stance = hedge
	}
	// "Test the flag in a_test.go" asks for new tests there.
	asksForTests := s.inTask && !s.verifies && first.isMark("test") && endsInTestFile(ts)
	isRequest := asksForTests || first.isVerb() || in.stance != affirmation || (anyVerbCounts && !first.is(inspects))
	in.startClause(0, isRequest || (first.is(changes) && s.role == work))
	in.read()
}

// endsInTestFile reports whether a sentence's only name is its last word, and that is a test file after "in".
func endsInTestFile(ts tokens) bool {
	last := len(ts) - 1
	return ts[last].isFile() && isTestFile(ts[last].text) && ts.at(last-1).isMark("in") && !ts[:last].hasFile()
}

// readPlaceFirst reads "In `a.go`, add the flag". It reports false for any other sentence.
func (r *reader) readPlaceFirst(ts tokens, s scope) bool {
	if !ts.at(0).is(places) || ts.at(0).isMark("to") {
		return false
	}
	at := slices.IndexFunc(ts, func(t token) bool { return t.isFile() || t.isMark(",", ":") })
	if at < 0 || !ts[at].isFile() {
		return false
	}
	names, tail := group(ts[at:])
	own := readRemark(tail)
	for i, t := range tail[:min(len(tail), longestNote)] {
		if own.stance == silence && t.isVerb() && tail.at(i-1).isMark(",", ")") {
			own = affirm(tail[i:], false)
		}
	}
	introducesChanges := tail.at(len(tail)-1).isMark(":") && s.role == work
	switch {
	case s.inTask && (own.stance == description || own.stance == silence):
		r.claim(names, remark{}, instructed, s)
	case own.stance != silence:
		r.claim(names, remark{stance: own.stance}, instructed, s)
	case introducesChanges:
		r.claim(names, remark{}, implied, s)
	}
	return true
}

// instruction is a sentence that is being read.
type instruction struct {
	*reader
	scope  scope
	ts     tokens
	stance stance
	// firstClaim is the index of the sentence's first claim.
	firstClaim int
	// depth counts the open brackets.
	depth  int
	clause clause
}

// clause is the part of an instruction that belongs to one verb.
type clause struct {
	verb token
	// start is the index after the verb.
	start int
	// asksForChange is false for a verb such as "run", and for a sentence that only states a fact.
	asksForChange bool
	isConditional bool
	// citing is set after a word such as "using", and imitating after "like the".
	citing, imitating bool
	// hasFile is set once the verb has a file, and goesOn by an "and" after that.
	hasFile, goesOn bool
}

func (in *instruction) startClause(verbAt int, asksForChange bool) {
	in.clause = clause{verb: in.ts.at(verbAt), start: verbAt + 1, asksForChange: asksForChange}
	if asksForChange && verbAt < len(in.ts) {
		in.clause.isConditional = isConditional(in.ts[verbAt:])
	}
}

func (in *instruction) read() {
	for i := 1; i < len(in.ts); i++ {
		t := in.ts[i]
		switch {
		case t.isMark("(", "["):
			in.depth++
		case t.isMark(")", "]"):
			in.depth = max(0, in.depth-1)
		case t.isFile():
			i = in.readNames(i) - 1
		case in.depth > 0:
			continue
		case in.opensClause(i):
			in.startClause(i, t.isVerb() || !t.is(inspects|denies|negates))
		case t.isMark(";"):
			in.startClause(i, false)
		case t.is(cites) && !in.isSourceOfRemoval(t):
			in.clause.citing = true
			in.clause.imitating = t.is(imitates) && (in.ts.at(i+1).isMark("the") || !in.clause.verb.is(changes))
		case t.is(joins), t.isMark(","):
			in.clause.goesOn = true
		}
	}
}

// opensClause reports whether a word is the verb of a new clause: "..., then update".
func (in *instruction) opensClause(i int) bool {
	t := in.ts[i]
	previous := in.ts[i-1]
	if isFiller(t) || !t.isWord() {
		return false
	}
	if in.scope.inTask && previous.isMark("then") {
		return true
	}
	if t.is(gerund) && in.scope.role == work && !in.clause.asksForChange {
		// "Test by editing `a.go`" is a trial.
		isTrial := in.clause.verb.is(audits | tests)
		return in.ts.at(i+1).isFile() && !isTrial && !previous.isMark("without", "avoid", "instead of", "rather than")
	}
	afterConjunction := previous.isMark("and", "then", "also", ",", ";")
	if !in.clause.asksForChange {
		// After a statement of fact, "and adds" goes on with the fact.
		afterPause := previous.isSeparator() || previous.isMark("then", ",", ";") || in.clause.verb.is(inspects)
		afterWeWill := previous.is(modal) && in.ts.at(i-2).isMark("we", "i")
		return t.isVerb() && ((afterPause && (afterConjunction || previous.isSeparator())) || afterWeWill)
	}
	return afterConjunction && (t.isVerb() || t.is(inspects|denies|negates))
}

// isSourceOfRemoval recognises the "from" of "Remove the flag from `a.go`".
func (in *instruction) isSourceOfRemoval(t token) bool {
	return t.isMark("from") && in.clause.verb.is(deletes|renames)
}

// readNames claims the group of names at an index if the clause acts on it, and returns the index after it.
func (in *instruction) readNames(at int) int {
	names, tail := group(in.ts[at:])
	end := len(in.ts) - len(tail)
	first := in.ts[at]
	place := lastBefore(in.ts, at)
	between := in.ts[max(in.clause.start, at-longestStatement):at]
	isObject := in.isObject(between)
	endsSentence := len(tail) == 0 || tail[0].isMark("(", ":")

	if len(in.claims) > in.firstClaim {
		// "Create a.go with ... in src/a.go"
		earlier := &in.claims[in.firstClaim]
		if endsSentence && place.isMark("in", "at") && strings.HasSuffix(first.text, "/"+earlier.Path) {
			earlier.Path = first.text
			return end
		}
	}
	// Brackets hold a source if the verb has its file already, or if they only name a document: "(plan.md, part 2)".
	isBareDocument := isDocument(first.text) && !strings.Contains(first.text, "/")
	if place.isMark("(") && (len(in.claims) > in.firstClaim || isBareDocument) {
		return end
	}
	if !in.clause.asksForChange || (!isObject && !in.isPlaceOfWork(place, endsSentence)) {
		return end
	}

	verb := in.clause.verb
	own := remark{stance: in.stance, change: changeBy(verb, isObject && !namesPartOfFile(verb, tail), between, place)}
	if verb.is(renames) && isObject && tail.at(0).isMark("to", "into") && tail.at(1).isFile() {
		for i := range names {
			names[i].movesAway = true
		}
		names = append(names, name{token: tail[1], movesHere: true})
		end += 2
	}
	isOnlyUsed := (isObject && in.onlyUses(first, tail)) || isUnderTest(first, between) || in.isOutput(first, place)
	isDoubtful := in.clause.isConditional || in.clause.imitating || tail.at(0).isMark("if", "only if", "unless")
	if isOnlyUsed || isDoubtful {
		own.stance = max(own.stance, hedge)
	}
	in.claim(names, own, in.strengthOf(first, isObject), in.scopeFor(first))
	in.clause.hasFile = !isOnlyUsed
	in.clause.goesOn = false
	return end
}

// isObject reports whether the words between the verb and a name only describe the file: "Add the smoke test a.go".
func (in *instruction) isObject(between tokens) bool {
	if len(between.skip(isFiller)) == 0 {
		return true
	}
	isPlainWord := func(t token) bool {
		endsObject := t.is(cites|places|joins|inspects) || t.isMark("for", "of", "with", "on", "by", "as")
		return t.isWord() && !t.quoted && !t.isFile() && !endsObject
	}
	words := between.skip(isFiller)
	if len(words) > longestLead || !in.clause.verb.is(creates|adds|modifies|deletes) || in.clause.verb.is(employs) {
		return false
	}
	return !slices.ContainsFunc(words, func(t token) bool { return !isPlainWord(t) && !t.is(tests) })
}

// isPlaceOfWork reports whether the name after a word such as "in" is where the clause's work happens.
func (in *instruction) isPlaceOfWork(place token, endsSentence bool) bool {
	cl := in.clause
	opensBracket := place.isMark("(") || (place.isMark("in") && in.depth == 1 && !cl.hasFile)
	if in.depth > 0 && !opensBracket {
		return false
	}
	isSetOff := place.isSeparator() || place.isMark("(")
	isPlace := place.is(places) || in.isSourceOfRemoval(place) || (isSetOff && !cl.hasFile)
	// Without a verb that we know, "to" is as likely to lead to a source: "Fall back to a.json".
	if place.isMark("to") && !cl.verb.is(changes) {
		return false
	}
	// A place at the very end belongs to the main verb: "Add x using y in a.go".
	closesSentence := place.isMark("in", "at", "into") && endsSentence && !cl.hasFile && (cl.verb.is(changes) || !cl.imitating)
	wantsFile := !cl.hasFile || cl.verb.is(renames) || (cl.goesOn && place.isMark("in", "to"))
	return isPlace && wantsFile && (!cl.citing || closesSentence)
}

// onlyUses recognises an object that may well stay as it is: "Import a.go", "Add a.log to .gitignore".
func (in *instruction) onlyUses(object token, tail tokens) bool {
	verb := in.clause.verb
	if verb.is(creates | renames) {
		return false
	}
	other := tail.at(1)
	isPutElsewhere := tail.at(0).is(places) || tail.at(0).isMark("with")
	return verb.is(employs) || (isPutElsewhere && other.shape == oneFile && !strings.HasSuffix(other.text, object.text))
}

// isOutput recognises a file that the finished program will write: "Save the results to out.json".
func (in *instruction) isOutput(file, place token) bool {
	return in.clause.verb.is(outputs) && place.isMark("to", "in", "into") && isDataFile(file.text)
}

// isUnderTest recognises the subject of new tests, which go elsewhere: "Write tests for the functions in a.py".
func isUnderTest(file token, between tokens) bool {
	at := slices.IndexFunc(between, func(t token) bool { return t.is(tests) })
	// Rust keeps a file's tests inside it.
	holdsTests := isTestFile(file.text) || strings.HasSuffix(file.text, ".rs")
	return at >= 0 && at < firstWords && between.at(at+1).isMark("for", "of", "covering") && !holdsTests
}

func (in *instruction) strengthOf(file token, isObject bool) strength {
	isListItem := in.scope.role == fileList && (in.scope.inList || in.scope.wholeList)
	if isListItem && isObject && in.clause.start == 1 {
		return listed
	}
	// Below one file's heading, another file is as likely to be what the changed code reads or writes.
	isAside := in.scope.subject != noSubject && !in.scope.inTask && !isTestFile(file.text)
	if isAside && (isDataFile(file.text) || isDocument(file.text)) && !in.clause.verb.is(revises|creates) {
		return possible
	}
	return instructed
}

// scopeFor lets "Add a case to `a_test.go`" count in a section on verification.
func (in *instruction) scopeFor(file token) scope {
	if in.scope.role == discussion && isTestFile(file.text) && in.clause.verb.is(adds|creates) && in.scope.verifies {
		return in.scope.with(neutral)
	}
	return in.scope
}

// namesPartOfFile recognises the words after the name in "Add Dockerfile USER directive" and "Remove a.go's flag".
func namesPartOfFile(verb token, tail tokens) bool {
	next := tail.at(0)
	isNoun := next.isWord() && !next.is(cites|places|joins|files) && !next.isMark("with", "for", "as")
	return next.isMark("'s", "from") || (verb.is(adds|deletes) && isNoun)
}

// lastBefore returns the token before a name, passing over "the new file".
func lastBefore(ts tokens, at int) token {
	at--
	for at > 0 && isFiller(ts[at]) {
		at--
	}
	return ts.at(at)
}

// changeBy tells "Create a.go" and "Delete a.go" from "Create a type in a.go".
func changeBy(verb token, isObject bool, between tokens, place token) report.Change {
	isCalledNew := slices.ContainsFunc(between, func(t token) bool { return t.isMark("new") })
	switch {
	case isObject && (verb.is(creates|adds) || isCalledNew):
		return report.Create
	case verb.is(creates) && (place.isMark("at") || between.has(wholeFile)):
		return report.Create
	case isObject && verb.is(deletes):
		return report.Delete
	}
	return ""
}
