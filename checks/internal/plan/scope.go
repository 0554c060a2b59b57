package plan

import (
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/report"
)

// role is what a part of a plan is for. The last three do not plan changes, and outweigh the ones before them.
type role int

const (
	// neutral text must say of each file that it changes.
	neutral role = iota
	// work describes changes, so a file that leads a statement changes.
	work
	// keyFiles lists the files that matter. Some may be there only to be read.
	keyFiles
	// fileList lists the files that change.
	fileList
	// mixed has a title that may be about the work or about its background. Only instructions and labels count.
	mixed
	// discussion is about files without planning to change them: context, risks, verification.
	discussion
	// optional is work that may or may not be done.
	optional
	// unchanged names the files that stay as they are.
	unchanged
)

// subjectKind is the kind of file whose change a part of a plan describes.
type subjectKind int

const (
	noSubject subjectKind = iota
	codeSubject
	// documentSubject is a file of prose, so other names below it are likely its content.
	documentSubject
)

// scope is what the headings, lead-ins and labels around a statement say about it.
type scope struct {
	role role
	// change is what a title says happens to the files, if it does.
	change report.Change
	// explicit is set after a label that is only a change word, such as "Modify:".
	explicit bool
	// wholeList is set in the plan's own list of files, as under "Files to modify", down to the text on each file.
	wholeList bool
	// verifies is set in a section on checking the work, whose ticks count as work.
	verifies bool
	// subject is set where the text details the change to a file that has been named.
	subject subjectKind

	// inStep is set below a numbered heading, and in the text on one file.
	inStep bool

	inList, inTask, ticked bool
}

func (s scope) with(r role) scope {
	s.role = r
	s.change = ""
	s.explicit = false
	s.wholeList = s.wholeList && r >= work && r <= fileList
	s.verifies = false
	return s
}

// listing returns a scope that lists files with one kind of change, which may be empty.
func (s scope) listing(change report.Change) scope {
	s = s.with(fileList)
	s.change = change
	return s
}

// detailing returns the scope of the text that describes the change to a file.
func (s scope) detailing(path string) scope {
	s = s.with(neutral)
	s.inStep = true
	s.subject = codeSubject
	if filekind.IsDocument(path) {
		s.subject = documentSubject
	}
	return s
}

// weightOfSubject is the strength of a file that a heading or statement is about.
func (s scope) weightOfSubject() strength {
	if s.wholeList {
		return listed
	}
	return instructed
}

// asksForWork reports whether a statement is a request whatever its verb, as in a task or a list of files.
func (s scope) asksForWork() bool { return s.inTask || s.role == fileList }

// isSetAside reports whether nothing in the scope can be firm, whatever its titles say.
func (s scope) isSetAside() bool { return s.role >= optional }
