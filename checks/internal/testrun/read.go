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

const whyNoFormat = "the output is in no known test format; have the runner write JUnit XML and run `gatehouse record report.xml`"

// A reader gathers what one format's lines say. It sees other formats' lines too, and ignores them.
type reader interface {
	line(text string)
	// end settles what the reader was still holding.
	end()
	state() *tally
}

// A documentReader takes over the input for a report that is not made of lines.
type documentReader interface {
	starts(ahead []byte) bool
	document(in *bufio.Reader)
}

type format struct {
	name      string
	newReader func() reader
	// noTestCodes are the exit codes besides 0 with which the runner says that it found no tests.
	noTestCodes []int
}

func formats() []format {
	return []format{
		{"go", func() reader { return &goText{} }, nil},
		{"go", func() reader { return &goJSON{} }, nil},
		{"jest", func() reader { return &jest{} }, []int{1}},
		{"vitest", func() reader { return &vitest{} }, []int{1}},
		{"node", func() reader { return &nodeSpec{} }, nil},
		{"tap", func() reader { return &tap{} }, []int{1}},
		{"mocha", func() reader { return &mocha{} }, []int{1}},
		{"pytest", func() reader { return &pytest{} }, []int{4, 5}},
		{"unittest", func() reader { return &unittest{} }, []int{5}},
		{"cargo", func() reader { return &cargo{} }, nil},
		{"rspec", func() reader { return &rspec{} }, nil},
		{"minitest", func() reader { return &minitest{} }, nil},
		{"phpunit", func() reader { return &phpunit{} }, []int{1}},
		{"surefire", func() reader { return &surefire{} }, []int{1}},
		{"junit", func() reader { return &junit{} }, []int{1, 4, 5}},
		{"tdd-guard", func() reader { return &tddGuard{} }, []int{1, 4, 5}},
	}
}

// Read reads a runner's output or report to its end. It fails only if reading does.
func Read(output io.Reader) (Run, error) {
	source := &errorKeeper{from: output}
	in := bufio.NewReaderSize(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), maxLine)
	all := newReaders()
	for {
		if all.readDocument(in) {
			continue
		}
		text, more := nextLine(in)
		for part := range strings.SplitSeq(text, "\r") {
			all.line(withoutContainerPrefix(withoutEscapes(part)))
		}
		if !more {
			break
		}
	}
	run := all.run()
	if source.err != nil && (run.Status == report.Green || run.Status == report.NoTests) {
		run.Status, run.Why = report.UnknownRun, whyUnfinished
	}
	return run, source.err
}

// readers shows each line to every format, since one command may run several runners.
type readers struct {
	formats   []format
	each      []reader
	tallies   []*tally
	documents []documentReader
	// quoting is the reader that is inside a test's own output, which the others must not believe.
	quoting   reader
	afterGap  bool
	complaint string
	coverage  coverage
}

func newReaders() *readers {
	all := &readers{formats: formats()}
	for _, f := range all.formats {
		r := f.newReader()
		all.each, all.tallies = append(all.each, r), append(all.tallies, r.state())
		if d, ok := r.(documentReader); ok {
			all.documents = append(all.documents, d)
		}
	}
	return all
}

func (all *readers) readDocument(in *bufio.Reader) bool {
	if all.quoting != nil {
		return false
	}
	ahead, _ := in.Peek(documentLookahead)
	for _, d := range all.documents {
		if d.starts(ahead) {
			d.document(in)
			return true
		}
	}
	return false
}

func (all *readers) line(text string) {
	if text == "" && all.afterGap {
		return
	}
	all.afterGap = text == ""
	all.coverage.line(text)
	if marksTruncation(text) {
		for _, t := range all.tallies {
			t.truncated = t.seen
		}
	}
	if all.quoting != nil {
		if all.quoting.line(text); !all.quoting.state().quoting {
			all.quoting = nil
		}
		return
	}
	if all.complaint == "" && reportsFailedCommand(text) {
		all.complaint = clip(text, maxName)
	}
	for i, r := range all.each {
		if r.line(text); all.tallies[i].quoting {
			all.quoting = r
		}
	}
}

func (all *readers) run() Run {
	var runs []Run
	for i, r := range all.each {
		if r.end(); all.tallies[i].seen {
			runs = append(runs, all.tallies[i].run(all.formats[i].name))
		}
	}
	run := Merge(runs...)
	run.Coverage = all.coverage.percent()
	if run.Status == report.Green && all.complaint != "" {
		run.Status, run.Why = report.Red, "the tests passed but the command failed: "+all.complaint
	}
	return run
}

// meansNoTests tells whether a runner of one of the joined formats exits so when it finds no tests.
func meansNoTests(joined string, code int) bool {
	names := strings.Split(joined, formatSeparator)
	return slices.ContainsFunc(formats(), func(f format) bool {
		return slices.Contains(names, f.name) && slices.Contains(f.noTestCodes, code)
	})
}
