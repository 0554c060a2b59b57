package testrun

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Read reads a runner's output or report to its end. It returns an error only if reading from output fails.
func Read(output io.Reader) (Run, error) {
	source := &errorRecorder{source: output}
	decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	in := bufio.NewReaderSize(decoded, maxLineBytes)

	workspace := newWorkspaceReader()
	workspace.readAll(in)
	run := workspace.finish()

	// The part that could not be read may have held a failure.
	looksFine := run.Status == report.Green || run.Status == report.NoTests
	if source.err != nil && looksFine {
		run.Status = report.UnknownRun
		run.Why = whyUnfinished
	}
	return run, source.err
}

// A readerSet shows the output of one task to the readers of all formats.
type readerSet struct {
	formats []format
	// collectors has the collector of each format, in the same order.
	collectors      []*collector
	documentReaders []documentReader

	// exclusive is the reader that is inside a test's own output. While it is set, only it gets lines.
	exclusive      reader
	afterEmptyLine bool
	isCut          bool
	// commandFailure is the first line which says that the command around the tests failed.
	commandFailure string
	coverage       coverage
}

func newReaderSet() *readerSet {
	s := &readerSet{formats: newFormats()}
	for _, f := range s.formats {
		s.collectors = append(s.collectors, f.reader.collected())
		if r, ok := f.reader.(documentReader); ok {
			s.documentReaders = append(s.documentReaders, r)
		}
	}
	return s
}

func (w *workspaceReader) readAll(in *bufio.Reader) {
	for {
		if w.unprefixed.tryDocument(in) {
			continue
		}
		text, more := nextLine(in)
		// A progress display redraws its line after a carriage return.
		for line := range strings.SplitSeq(text, "\r") {
			line = withoutContainerPrefix(withoutEscapes(line))
			// A copy from a terminal has blanks at the ends of its lines.
			w.readLine(strings.TrimRight(line, " "))
		}
		if !more {
			return
		}
	}
}

// tryDocument reads a whole report if one starts here, and tells whether it did.
func (s *readerSet) tryDocument(in *bufio.Reader) bool {
	if s.exclusive != nil {
		return false
	}
	ahead, _ := in.Peek(documentLookahead)
	for _, r := range s.documentReaders {
		if r.startsDocument(ahead) {
			r.readDocument(in)
			return true
		}
	}
	return false
}

func (s *readerSet) readLine(line string) {
	if line == "" && s.afterEmptyLine {
		return
	}
	s.afterEmptyLine = line == ""
	s.coverage.readLine(line)
	if isTruncationNotice(line) {
		s.isCut = true
		for _, c := range s.collectors {
			c.truncated = c.recognized
		}
	}

	if s.exclusive != nil {
		s.exclusive.readLine(line)
		if !s.exclusive.collected().inTestOutput {
			s.exclusive = nil
		}
		return
	}

	if s.commandFailure == "" && isCommandFailure(line) {
		s.commandFailure = clip(line)
	}
	for i, c := range s.collectors {
		r := s.formats[i].reader
		r.readLine(line)
		if c.inTestOutput {
			s.exclusive = r
		}
	}
}

// finish merges the results of the readers that recognized their format.
func (s *readerSet) finish() Run {
	var runs []Run
	for _, f := range s.formats {
		f.reader.finish()
	}
	dropRepeatedGoResults(s.formats)
	for _, f := range s.formats {
		if f.repeatsRun(runs) {
			continue
		}
		results := f.reader.collected()
		if results.recognized {
			runs = append(runs, results.toRun(f.name))
		}
	}
	run := Merge(runs...)
	run.Coverage = s.coverage.percent()
	return run
}

// repeatsRun tells whether a report says the same as a run that was read from the console. Jest and RSpec can print both.
func (f format) repeatsRun(runs []Run) bool {
	_, isReport := f.reader.(documentReader)
	c := f.reader.collected()
	return isReport && slices.ContainsFunc(runs, func(run Run) bool {
		sameCounts := run.Passed == c.total.passed && run.Failed == c.total.failed
		return run.Format == f.name && run.Status == c.status() && sameCounts
	})
}
