package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/report"
)

// longestStatement bounds how far any rule looks from a name, so that time grows no faster than the text.
const longestStatement = 200

// readInstruction reads a sentence such as "Add the flag to `a.go`", in which a name
// counts if it is the verb's object or the place of the work.
func (r *reader) readInstruction(ts tokens, s scope) {
	ts = ts.skip(func(t token) bool { return isFiller(t) && !t.is(changes) })
	if ts.has(comesLast) {
		r.readVerbLast(ts, s)
		return
	}
	if r.readPlaceFirst(ts, s) {
		return
	}
	in := instruction{reader: r, scope: s, ts: ts, stance: stanceOfInstruction(ts, s)}
	in.startClause(0, in.opensWithRequest())
	in.read()
}

func stanceOfInstruction(ts tokens, s scope) stance {
	first := ts.at(0)
	switch {
	case first.is(denies | negates):
		return denial // "Do not touch a.go"
	case first.is(hedges | doubts | temporary), isUndone(ts):
		return hedge // "If needed, update a.go"
	case first.isMark("when", "whenever"):
		return hedge // "When a user signs in, add a row to a.json"
	case first.is(surveys) && s.asksForWork():
		return hedge // "Identify the slow queries in a.go"
	}
	return affirmation
}

// readPlaceFirst reads "In `a.go`, add the flag". It reports false for any other sentence.
func (r *reader) readPlaceFirst(ts tokens, s scope) bool {
	at := slices.IndexFunc(ts, func(t token) bool { return t.isFile() || t.isMark(",", ":") })
	if !ts.at(0).is(places) || !ts.at(at).isFile() {
		return false
	}
	names, tail := group(ts[at:])
	own := remark{stance: readRemark(tail).stance}
	if own.stance != silence || s.inTask {
		r.claim(names, own, instructed, s)
	}
	return true
}

// instruction is a sentence that is being read.
type instruction struct {
	*reader
	scope  scope
	ts     tokens
	stance stance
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
	// cited is the last word that brought in a source or a model, such as "using" or "like".
	cited token
	// hasFile is set once the verb has a file, and goesOn by an "and" after that.
	hasFile, goesOn bool
}

// opensWithRequest reports whether the first clause asks for a change.
func (in *instruction) opensWithRequest() bool {
	first := in.ts.at(0)
	switch {
	case first.isVerb(), in.stance != affirmation:
		return true
	case first.isMark("test") && in.scope.inTask:
		// "Test the flag in a_test.go" asks for new tests there.
		last := len(in.ts) - 1
		return in.ts.at(last-1).isMark("in") && isTestFile(in.ts[last].text)
	}
	return in.scope.asksForWork() && !first.is(inspects|imitates)
}

func (in *instruction) startClause(verbAt int, asksForChange bool) {
	in.clause = clause{verb: in.ts.at(verbAt), start: verbAt + 1, asksForChange: asksForChange}
	in.clause.isConditional = asksForChange && isConditional(in.ts[verbAt:])
}

func (in *instruction) read() {
	for i := 1; i < len(in.ts); i++ {
		t := in.ts[i]
		switch {
		case t.isMark("(", "[") && !in.ts.at(i+1).isFile():
			// An aside: "(see a.go)".
			i += len(in.ts[i:].until(")", "]"))
		case t.isFile():
			i = in.readNames(i) - 1
		case in.opensClause(t, in.ts[i-1]), t.isMark(";"):
			in.startClause(i, t.isVerb())
		case t.is(cites) && !in.isSourceOfRemoval(t):
			in.clause.cited = t
		case t.is(joins), t.isMark(","):
			in.clause.goesOn = true
		}
	}
}

// opensClause reports whether a word is the verb of a new clause.
func (in *instruction) opensClause(t, previous token) bool {
	switch {
	case isFiller(t):
		return false // "Today, new users land in a.go"
	case previous.isMark("and", "also") && !in.clause.asksForChange:
		// "Read a.go and update b.go", but after a statement of fact, "and" goes on with the fact.
		return t.isVerb() && in.clause.verb.is(inspects)
	}
	// "Update a.go, then run the tests in b.go"
	return previous.isMark("and", "also", "then", ",", ";") && (t.isVerb() || t.is(inspects|denies|negates))
}

// isSourceOfRemoval recognises the "from" of "Remove the flag from `a.go`".
func (in *instruction) isSourceOfRemoval(t token) bool {
	return t.isMark("from") && in.clause.verb.is(deletes|renames)
}

// target is a name in an instruction, with the words around it.
type target struct {
	file token
	// place is the word before it, such as "in".
	place token
	// between runs from the verb to the name, and tail follows the name's group.
	between, tail tokens
}

// readNames claims the group of names at an index if the clause acts on it, and returns the index after it.
func (in *instruction) readNames(at int) int {
	names, tail := group(in.ts[at:])
	end := len(in.ts) - len(tail)
	between := in.ts[max(in.clause.start, at-longestStatement):at]
	m := target{file: in.ts[at], place: lastBefore(in.ts, at), between: between, tail: tail}
	isObject := in.isObject(between)
	isActedOn := in.clause.asksForChange && (isObject || in.isPlaceOfWork(m))
	if !isActedOn || in.onlyUses(m, isObject) {
		return end
	}

	verb := in.clause.verb
	own := remark{stance: in.stance, change: changeBy(verb, m, isObject)}
	// "Move a.go to b.go"
	if verb.is(renames) && isObject && m.isPutInFile() {
		for i := range names {
			names[i].movesAway = true
		}
		names = append(names, name{token: tail[1], movesHere: true})
		end += 2
	}
	// "Update a.go as needed", "Delete a.go if nothing uses it"
	if in.clause.isConditional || tail.at(0).isMark("if", "only if", "unless") {
		own.stance = max(own.stance, hedge)
	}
	weight := instructed
	if in.scope.role == fileList && in.scope.inList && isObject {
		weight = listed
	}
	in.claim(names, own, weight, in.scope)
	in.clause.hasFile = true
	in.clause.goesOn = false
	return end
}

// isPutInFile reports whether words such as "to b.go" follow the name.
func (m target) isPutInFile() bool { return m.tail.at(0).is(places) && m.tail.at(1).isFile() }

// isObject reports whether the words between the verb and a name only describe the file: "Add the smoke test a.go".
func (in *instruction) isObject(between tokens) bool {
	words := between.skip(func(t token) bool { return isFiller(t) || t.isMark("]") || t.isDash() })
	if !in.clause.verb.is(changes | hedges) {
		return len(words) == 0 // "Parse default a.json" may be what the code will do
	}
	return len(words) <= longestLead && !slices.ContainsFunc(words, endsObject)
}

func endsObject(t token) bool {
	switch {
	case t.is(tests):
		return false
	case !t.isWord(), t.quoted:
		return true
	}
	return t.is(cites|places|joins|inspects) || t.isMark("for", "of", "with", "on", "by", "as")
}

// isPlaceOfWork reports whether the name after a word such as "in" is where the clause's work happens.
func (in *instruction) isPlaceOfWork(m target) bool {
	cl := in.clause
	switch {
	case cl.hasFile && !cl.takesSecondFile(m.place):
		return false // "Update a.go to call the helper in b.go"
	case cl.cited.is(imitates):
		return false // "Add a cache like the one in a.go"
	case cl.cited.is(cites):
		// Only a place at the very end belongs to the main verb: "Add x using y in a.go".
		endsSentence := len(m.tail) == 0 || m.tail[0].isMark("(", ":")
		return endsSentence && m.place.isMark("in", "at", "into")
	case m.place.isMark("("):
		// "Update the parser (a.go)", but a document in brackets is a source.
		return !filekind.IsDocument(m.file.text)
	case m.place.isMark("with"):
		return in.scope.inTask && cl.verb.is(setsUp) // "Initialize the site with mkdocs.yml"
	case m.place.isMark("to"):
		// Without a verb that we know, "to" is as likely to lead to a source: "Fall back to a.json".
		return cl.verb.is(changes)
	}
	return m.place.is(places) || in.isSourceOfRemoval(m.place)
}

// takesSecondFile recognises "Move x from a.go to b.go" and "Add x in a.go and y in b.go".
func (cl clause) takesSecondFile(place token) bool {
	if cl.cited.is(cites) {
		return false // "Add x to a.go, using the helper in b.go"
	}
	return cl.verb.is(renames) || (cl.goesOn && place.isMark("in", "to"))
}

// onlyUses recognises a file that may well stay as it is.
func (in *instruction) onlyUses(m target, isObject bool) bool {
	verb := in.clause.verb
	switch {
	case isRoute(m.file.text):
		return true // "Add the route /static/app.js in a.go"
	case m.isUnderTest():
		return true // "Write tests for the functions in a.py"
	case !isObject && isDataFile(m.file.text):
		// "Write the results to out.json" is what the finished program will do.
		// So is "Set the flag in out.json" below the heading of the code.
		return verb.is(outputs) || (in.scope.subject != noSubject && !verb.is(revises))
	case !isObject, verb.is(creates | renames):
		return false
	}
	// "Import a.go", "Add a.log to .gitignore"
	return verb.is(employs) || (m.isPutInFile() && m.tail[1].shape == oneFile)
}

// isUnderTest recognises the subject of new tests, which go elsewhere.
func (m target) isUnderTest() bool {
	at := slices.IndexFunc(m.between, func(t token) bool { return t.is(tests) })
	if at < 0 || !m.between.at(at+1).isMark("for", "of", "covering") {
		return false
	}
	// Rust keeps a file's tests inside it.
	return !isTestFile(m.file.text) && !strings.HasSuffix(m.file.text, ".rs")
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
func changeBy(verb token, m target, isObject bool) report.Change {
	next := m.tail.at(0)
	switch {
	case verb.is(creates) && (isObject || m.place.isMark("at")), verb.is(setsUp) && m.place.isMark("with"):
		return report.Create
	case !isObject, next.isMark("'"), next.isWord() && next.meaning == 0:
		return "" // "Remove a.go's flag", "Remove the a.json button"
	case verb.is(adds):
		return report.Create
	case verb.is(deletes):
		return report.Delete
	}
	return ""
}
