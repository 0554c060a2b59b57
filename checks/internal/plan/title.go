package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/report"
)

// longestLabel is the number of words up to which text is a title and not a sentence.
const longestLabel = 6

// title is a heading, a label or a short lead-in.
type title struct {
	// all has no numbering, and main also has no remark in brackets.
	all, main tokens
	// isWorkItem is set for "Task 3" and "FR-01", and isNumbered for a plain "3." too.
	isWorkItem, isNumbered bool
}

func newTitle(ts tokens) title {
	fromFirstWord := ts.skip(isNoWord)
	t := title{all: withoutNumbering(ts), isWorkItem: startsWorkItem(fromFirstWord)}
	t.isNumbered = t.isWorkItem || ts.at(0).startsWithDigit()
	t.main = t.all.until("(")
	return t
}

// remark is what stands in brackets after the main part.
func (t title) remark() tokens { return t.all[min(len(t.main)+1, len(t.all)):] }

// under returns the scope below a title.
func (s scope) under(t title) scope {
	s.showsResult = t.main.has(desired)
	if s.isSetAside() {
		return s
	}
	list, isList := t.asList()
	switch {
	case t.saysUnchanged(isList):
		return s.with(unchanged)
	case t.saysOptional():
		return s.with(optional)
	case t.isDiscussion():
		inner := s.with(discussion)
		// Among steps, "3. Validation" may well be one of them.
		if t.isWorkItem || (t.isNumbered && (s.role == work || s.role == fileList)) {
			inner.role = mixed
		}
		inner.verifies = t.main.has(verifies) || (s.verifies && s.role == discussion)
		return inner
	case isList && (s.role != discussion || list.isPlain):
		inner := s.listing(list.change)
		inner.role = list.role
		return inner
	case s.role == discussion:
		if t.isWorkItem || t.main.consistsOf(steps, generic|fills|joins) {
			return s.with(work)
		}
		return s
	case t.isWorkItem, t.isInstruction():
		return s.with(work)
	case t.main.has(offTopic):
		return s.with(mixed)
	case s.role == fileList && t.main.has(affected) && !t.main.has(files):
		// "Transitive impact" inside a list of changes is judged row by row.
		return s.with(neutral)
	case s.listsFiles() && !t.isNumbered:
		return s
	case t.main.has(steps | changes), t.isNumbered && s.role != mixed:
		return s.with(work)
	}
	return s
}

// isInstruction recognises "Add risk scoring", whose topic can be anything.
func (t title) isInstruction() bool { return t.main.at(0).isVerb() && t.main.wordCount() > 1 }

// isDiscussion recognises a title that only names a role, such as "Risk assessment".
// One that has such a word in its topic, as "Risk scoring" has, does not.
func (t title) isDiscussion() bool {
	head := t.main.until(":", "-", "—", "–")
	allowed := generic | fills | joins | places | files | affected | changed | audits
	// With a number, "Background sync" is likely a step.
	if !t.isNumbered {
		allowed |= inspects
	}
	// "Verification steps" is a discussion, but "Implementation notes" may hold the work.
	if head.has(verifies) {
		allowed |= steps
	}
	announcesChanges := head.has(changes) && head.has(files)
	opensAsDiscussion := head.at(0).is(opensDiscussion) && !announcesChanges
	remark := t.remark().at(0)
	return head.consistsOf(offTopic, allowed) || opensAsDiscussion || (remark.is(inspects) && remark.is(offTopic))
}

func (t title) saysUnchanged(isList bool) bool {
	if t.isInstruction() {
		return false
	}
	if t.main.has(denies) || t.main.at(0).is(negates) {
		return true
	}
	// "Files to modify (3 unchanged)" still lists changes.
	return t.remark().at(0).is(denies) || (!isList && t.remark().has(denies))
}

func (t title) saysOptional() bool {
	if hasOptionalRemark(t.all) {
		return true
	}
	if t.main.at(0).is(choices) {
		return !t.all.has(chosen)
	}
	isAboutWork := t.isWorkItem || t.isInstruction()
	if isAboutWork {
		return t.main.at(0).is(someday) && !t.main.at(1).isWord()
	}
	return t.main.has(someday) || t.main.consistsOf(choices, changes|steps|generic|fills)
}

// hasOptionalRemark finds "(if time allows)", and "optional" as a remark on its own.
func hasOptionalRemark(ts tokens) bool {
	for i, t := range ts {
		next := ts.at(i + 1)
		opensWithDoubt := t.isMark("(", "[") && next.is(someday|doubts)
		standsAlone := t.isDash() && next.is(someday) && !ts.at(i+2).isWord()
		if opensWithDoubt || standsAlone {
			return true
		}
	}
	return false
}

// listTitle is what a title that announces files says of them.
type listTitle struct {
	role   role
	change report.Change
	// isPlain is set if the title leaves no doubt that they change, even in a section of notes.
	isPlain bool
}

// asList reports whether the title announces files.
func (t title) asList() (listTitle, bool) {
	var said meaning
	otherWords := 0
	for _, word := range t.main {
		said |= word.meaning
		if word.isWord() && !word.is(changes|files|affected|important|fills|places|joins|numbered|locations) && !word.isFile() {
			otherWords++
		}
	}
	list := listTitle{role: fileList, change: changeOfTitle(said)}
	saysChange := said&changes != 0
	if said&files == 0 {
		isOnlyImpact := slices.ContainsFunc(t.main, func(word token) bool { return word.isMark("impact", "affected", "impacted") })
		isChangeNoun := saysChange && !t.isInstruction()
		return list, (isChangeNoun && otherWords <= 1) || (isOnlyImpact && otherWords == 0)
	}
	if said&important != 0 && !saysChange {
		list.role = keyFiles
	}
	list.isPlain = saysChange || said&locations != 0
	if said&(changes|affected|important|locations) == 0 {
		return list, otherWords == 0
	}
	// "Wrap file writes in a lock" is a step, and "Create test files" a list.
	if t.isInstruction() && !t.main.at(len(t.main)-1).is(files) {
		return list, otherWords == 0
	}
	return list, otherWords <= 3
}

func changeOfTitle(said meaning) report.Change {
	switch said & changes {
	case 0:
		return ""
	case creates, creates | adds:
		return report.Create
	case deletes:
		return report.Delete
	}
	return report.Modify
}

// after returns the scope of the list or table that a sentence introduces.
// changeFollows says whether an instruction comes right after that list.
func (s scope) after(sentence tokens, changeFollows func() bool) scope {
	first := sentence.skip(func(t token) bool { return isFiller(t) && !t.is(files) }).at(0)
	if sentence.wordCount() <= longestLabel && !sentence.hasFile() && !first.isVerb() {
		return s.under(newTitle(sentence))
	}
	var said meaning
	for _, t := range sentence {
		said |= t.meaning
	}
	saysChange := said&changes != 0
	mentionsFiles := slices.ContainsFunc(sentence, func(t token) bool { return t.isMark("files", "file", "test files") })
	last := sentence.at(len(sentence) - 2)
	createsTree := first.is(creates) && last.isMark("structure", "layout", "tree") && !sentence.hasFile()
	switch {
	case s.isSetAside():
		return s
	case said&denies != 0 && !first.isVerb(), first.is(negates):
		return s.with(unchanged)
	case said&doubts != 0, first.is(hedges), last.is(choices):
		return s.with(optional)
	case s.role == discussion:
		return s
	case first.is(inspects) && !first.is(changes):
		return s.with(discussion)
	case createsTree:
		return s.listing(report.Create)
	case saysChange && (mentionsFiles || last.is(places) || sentence.until("(", ":").wordCount() == 1):
		return s.listing(changeOfTitle(said & changesOfWholeFiles(sentence)))
	case first.is(revises|deletes) && first.isVerb() && !sentence.has(cites):
		// "Update all callers:"
		return s.listing("")
	case s.role == work && !saysChange && !changeFollows():
		return s.with(neutral)
	}
	return s
}

// changesOfWholeFiles tells "Delete these files:" from "Delete the flag in these files:".
func changesOfWholeFiles(sentence tokens) meaning {
	if sentence.has(places) && sentence.at(0).isVerb() {
		return modifies
	}
	return changes
}

// labelled returns the scope after a label such as "Create:" or "No changes:".
func (s scope) labelled(label tokens) scope {
	first := label.at(0)
	isOneWord := label.until("(").wordCount() == 1
	switch {
	case s.isSetAside():
		return s
	case hasOptionalRemark(label), first.is(hedges):
		return s.with(optional)
	case isOneWord && first.is(changes) && !first.is(steps):
		if s.role == discussion {
			return s
		}
		inner := s.listing(affirm(label[:1], true).change)
		inner.explicit = true
		inner.wholeList = s.wholeList
		return inner
	case label.consistsOf(tests, files|fills|generic) && s.role != discussion:
		// A task that only verifies names the tests that it runs.
		if s.verifies {
			return s.with(optional)
		}
		return s.listing("")
	case label.consistsOf(locations, generic) && s.role != discussion:
		return s.listing("")
	case first.is(inspects) && !first.is(changes) && !label.has(files), isOneWord && first.is(asideLabel):
		s.inTask = false
		return s.with(discussion)
	}
	inner := s.under(newTitle(label))
	// In a list of files, a label such as "Implementation:" says what the file is.
	if s.role == fileList && (inner.role == work || inner.role == mixed) {
		return s
	}
	return inner
}
