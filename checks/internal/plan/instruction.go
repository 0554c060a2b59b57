package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// instruction reads a sentence such as "Add the flag to `a.go`", in which a name
// counts if it is the verb's object or the place of the work.
func (r *reader) instruction(ts tokens, c context) {
	ts = ts.from(func(t token) bool { return !t.isWord() || t.is(fills) && !t.is(changes) })
	if slices.ContainsFunc(ts, isUnspacedWord) {
		r.verbLast(ts, c)
		return
	}
	// "In `a.go`, add the flag"
	if rest := ts[min(1, len(ts)):].from(isFiller); ts.at(0).is(places) && rest.at(0).isFile() {
		names, tail := group(rest)
		if v := judge(tail); v.stance != silent || c.inTask {
			r.claim(names, verdict{stance: v.stance}, instructed, c)
		}
		return
	}
	verb := ts.at(0)
	stance := affirmed
	switch {
	case verb.is(denies):
		stance = denied
	case verb.is(hedges), ts.has(doubts), saysOptional(ts):
		stance = hedged
	case verb.is(surveys) && (c.inTask || c.topic == listTopic):
		stance = hedged
	case verb.is(changes) && (!verb.is(changed) || c.topic == listTopic):
	case verb.is(inspects) || !c.inTask && c.topic != listTopic:
		return
	}
	r.targets(ts, stance, c)
}

func isFiller(t token) bool { return t.is(fills) }

// clause is the part of an instruction that belongs to one verb.
type clause struct {
	verb token
	// start is the index after the verb.
	start int
	// citing is set after a word such as "using", and imitating after "like the".
	citing, imitating bool
	// found is set once the verb has a file, and continues by an "and" after that.
	found, continues bool
}

// targets claims the names that an instruction's verbs act on.
func (r *reader) targets(ts tokens, stance stance, c context) {
	cl, depth := clause{verb: ts.at(0), start: 1}, 0
	first := len(r.claims)
	for i := 1; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.isMark("("):
			depth++
		case t.isMark(")"):
			depth = max(0, depth-1)
		case t.is(changes|inspects|denies) && depth == 0 && (!t.is(changed) || t.is(denies)) && ts[i-1].isMark("and", "then", ",", ";") && !t.is(fills):
			cl = clause{verb: t, start: i + 1}
		case t.is(cites) && depth == 0 && (!t.isMark("from") || !cl.verb.is(deletes|renames)):
			cl.citing, cl.imitating = true, t.is(imitates) && ts.at(i+1).isMark("the")
		case t.is(joins), t.isMark(",", ";"):
			cl.continues = true
		case t.isFile():
			names, tail := group(ts[i:])
			between, place := ts[cl.start:i], before(ts, i)
			isObject := len(between.from(isFiller)) == 0 || cl.verb.is(creates|adds|modifies) && describesFile(between)
			isLast := len(tail.until("(")) == 0
			hasClaim := len(r.claims) > first
			switch {
			case hasClaim && isLast && place.isMark("in", "at") && strings.HasSuffix(t.text, "/"+r.claims[first].Path):
				r.claims[first].Path = t.text // "Create a.go with ... in src/a.go"
			case hasClaim && place.isMark("("): // a later bracket holds a source
			case (isObject || cl.worksAt(place, isLast, depth)) && !cl.verb.is(inspects|denies), stance == denied && isObject:
				v := verdict{stance: stance, change: changeBy(cl.verb, isObject && !tail.at(0).isMark("'s", "from"), between, place)}
				if cl.verb.is(renames) && isObject && len(names) == 1 && tail.at(0).isMark("to") && tail.at(1).isFile() {
					names, tail = append(names, name{token: tail[1], afterArrow: true}), tail[2:]
				}
				v.moves = cl.verb.is(renames)
				onlyUsed := isObject && cl.onlyUses(t, tail) || isUnderTest(t, between)
				if onlyUsed || cl.imitating || tail.at(0).isMark("if", "only if", "unless") {
					v.stance = max(stance, hedged)
				}
				strength := instructed
				if c.topic == listTopic && isObject {
					strength = listed
				}
				r.claim(names, v, strength, c)
				cl.found, cl.continues = !onlyUsed, false
			}
			i = len(ts) - len(tail) - 1
		}
	}
}

// describesFile recognises the words between verb and name in "Add the smoke test a.go".
func describesFile(between tokens) bool {
	return len(between) <= 4 && between.at(len(between)-1).isMark("file", "test", "tests") &&
		!slices.ContainsFunc(between, func(t token) bool { return t.is(cites|places) || t.isFile() || t.isMark("for", "of", "with") })
}

// worksAt reports whether the name after place is where the clause's work happens.
func (cl clause) worksAt(place token, isLast bool, depth int) bool {
	isPlace := place.is(places) || place.isMark("from") && cl.verb.is(deletes|renames) || place.isMark(":", "(", "-", "—") && !cl.found
	// A place at the very end belongs to the main verb: "Add x using y in a.go".
	closes := place.isMark("in", "at", "into") && isLast && !cl.found
	return isPlace && (!cl.citing || closes) && (depth == 0 || place.isMark("(")) && (!cl.found || cl.verb.is(renames) || cl.continues && place.isMark("in"))
}

// onlyUses recognises an object that may well stay as it is: "Import a.go", "Add a.log to .gitignore".
func (cl clause) onlyUses(object token, tail tokens) bool {
	if cl.verb.is(creates | renames) {
		return false
	}
	other := tail.at(1)
	return cl.verb.is(employs) ||
		(tail.at(0).is(places) || tail.at(0).isMark("with")) && other.shape == oneFile && !strings.HasSuffix(other.text, object.text)
}

// isUnderTest recognises the subject of new tests, which go elsewhere: "Write tests for the functions in a.py".
func isUnderTest(file token, between tokens) bool {
	at := slices.IndexFunc(between, func(t token) bool { return t.isMark("test", "tests", "specs") })
	name := strings.ToLower(file.text)
	holdsTests := strings.Contains(name, "test") || strings.Contains(name, "spec") || strings.Contains(name, "e2e") || strings.HasSuffix(name, ".rs")
	return at >= 0 && at < 3 && between.at(at+1).isMark("for", "of", "covering") && !holdsTests
}

// before returns the token before a name, passing over "the new file".
func before(ts tokens, i int) token {
	for i--; i > 0 && ts[i].is(fills); i-- {
	}
	return ts.at(i)
}

// changeBy tells "Create a.go" and "Delete a.go" from "Create a type in a.go".
func changeBy(verb token, isObject bool, between tokens, place token) report.Change {
	isNew := slices.ContainsFunc(between, func(t token) bool { return t.isMark("new") })
	switch {
	case isObject && (verb.is(creates|adds) || isNew), verb.is(creates) && (place.isMark("at") || between.has(wholeFile)):
		return report.Create
	case isObject && verb.is(deletes):
		return report.Delete
	}
	return ""
}

// verbLast reads a sentence in a language whose verb need not come first. Its first name is the subject.
func (r *reader) verbLast(ts tokens, c context) {
	at := slices.IndexFunc(ts, token.isFile)
	if at < 0 || !ts.has(changes) {
		return
	}
	names, tail := group(ts[at:])
	v := verdict{stance: affirmed}
	switch {
	case ts.has(denies):
		v.stance = denied
	case ts.has(doubts), tail.at(0).is(inspects) && !tail.at(0).is(changes):
		v.stance = hedged
	case tail.at(0).is(creates), ts.at(at - 1).is(creates):
		v.change = report.Create
	}
	r.claim(names, v, instructed, c)
}
