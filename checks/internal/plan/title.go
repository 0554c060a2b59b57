package plan

import (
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

// isOnly reports whether the title is one of these words or phrases.
func (t title) isOnly(words ...string) bool {
	return t.main.wordCount() == 1 && t.main.hasMark(words...)
}

// under returns the scope below a title.
func (s scope) under(t title) scope {
	if s.isSetAside() {
		return s
	}
	list, isList := t.asList()
	switch {
	case t.saysUnchanged():
		return s.with(unchanged)
	case t.saysOptional():
		return s.with(optional)
	case t.isDiscussion():
		inner := s.with(discussion)
		inner.verifies = t.main.has(verifies)
		return inner
	case isList && (s.role != discussion || list.isPlain):
		inner := s.with(list.role)
		inner.change = list.change
		// Within a step, "Test files:" lists some of them. A plain "Files:" is how every step lists all of its own.
		isPart := s.inStep && !t.isOnly("files")
		inner.wholeList = inner.wholeList || (list.isWhole && !isPart)
		return inner
	case t.isWorkItem:
		return s.with(work)
	case s.role == discussion:
		return s
	case t.isInstruction():
		return s.with(work)
	case t.main.has(offTopic):
		return s.with(mixed)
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
	// "Verification steps" is a discussion, but "Implementation notes" may hold the work.
	if head.has(verifies) {
		allowed |= steps
	}
	switch {
	case t.remark().at(0).is(onlyForReading):
		return true // "Files (for reference)"
	case head.at(0).is(opensDiscussion):
		return !head.has(changes) // "Existing implementation", but not "Existing files to modify"
	}
	return head.consistsOf(offTopic, allowed)
}

func (t title) saysUnchanged() bool {
	return t.main.has(denies) || t.main.at(0).is(negates) || t.remark().at(0).is(denies)
}

func (t title) saysOptional() bool {
	first := t.main.at(0)
	switch {
	case hasOptionalRemark(t.all):
		return true
	case first.is(choices):
		return !t.all.has(chosen) // "Option B", but not "Option A (recommended)"
	case t.isWorkItem, t.isInstruction():
		return first.is(someday) // "Step 4: Optional clean-up", but not "Add an optional flag"
	}
	return t.main.has(someday)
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
	// isWhole is set if it promises all the files that change. "File:" names one, and a "File map" is an overview.
	isWhole bool
}

// asList reports whether the title announces files.
func (t title) asList() (listTitle, bool) {
	otherWords := 0
	for _, word := range t.main {
		if word.isWord() && !word.is(changes|files|affected|important|fills|places|joins|numbered|locations) {
			otherWords++
		}
	}
	said := t.main.meanings()
	saysChange := said&changes != 0
	list := listTitle{role: fileList, change: changeOfTitle(said)}
	if said&files == 0 {
		if saysChange {
			return list, !t.isInstruction() && otherWords <= 1 // "Backend changes"
		}
		return list, t.main.hasMark("impact", "affected", "impacted") && otherWords == 0
	}
	if said&important != 0 && !saysChange {
		list.role = keyFiles
	}
	isPartial := said&overview != 0 || t.isOnly("file", "path", "code", "file path", "file name", "test file")
	list.isWhole = saysChange || !isPartial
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
	first := sentence.skip(isFiller).at(0)
	if sentence.wordCount() <= longestLabel && !sentence.hasFile() && !first.isVerb() {
		return s.under(newTitle(sentence))
	}
	last := sentence.at(len(sentence) - 2)
	switch {
	case s.role >= discussion:
		return s
	case sentence.has(denies) && !first.isVerb(), first.is(negates):
		return s.with(unchanged) // "These two are left alone by this plan:"
	case sentence.has(doubts), first.is(hedges), last.is(choices):
		return s.with(optional) // "Update these as needed:"
	case first.is(inspects):
		return s.with(discussion) // "Read these to see how the cache works:"
	case first.is(creates) && last.isMark("structure", "layout", "tree"):
		return s.listing(report.Create)
	case sentence.has(changes) && sentence.hasMark("files", "file", "test files"):
		if sentence.has(places) {
			return s.listing("") // "Delete the flag in these files:"
		}
		return s.listing(changeOfTitle(sentence.meanings()))
	case s.role == work && !sentence.has(changes) && !changeFollows():
		return s.with(neutral) // "The handler is called from two places today:"
	}
	return s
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
	case isOneWord && first.is(changes):
		if s.role == discussion {
			return s
		}
		inner := s.listing(affirm(label[:1], true).change)
		inner.explicit = true
		return inner
	case label.consistsOf(tests, files|fills|generic) && s.role != discussion:
		return s.listing("")
	case first.is(inspects) && !label.has(files), isOneWord && first.is(asideLabel):
		s.inTask = false
		return s.with(discussion)
	}
	inner := s.under(newTitle(label))
	// In a list of files, a label such as "Implementation:" says what the file is.
	if s.role == fileList && inner.role == work {
		return s
	}
	return inner
}
