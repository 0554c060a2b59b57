package testrun

import (
	"bufio"
	"bytes"
	"strings"
)

// rspecJSONReader reads the report of rspec --format json.
type rspecJSONReader struct {
	collector
}

// findRSpecReport returns where a report starts in the first line of text, or -1.
// RSpec writes it right after whatever the tests have printed.
func findRSpecReport(text []byte) int {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	start := bytes.Index(line, []byte(`{"version":"`))
	if start < 0 {
		return -1
	}
	afterVersion := after(string(line[start:]), `",`)
	if !hasAnyPrefix(afterVersion, `"examples":[`, `"messages":[`, `"seed":`) {
		return -1
	}
	return start
}

func (r *rspecJSONReader) startsDocument(ahead []byte) bool {
	return findRSpecReport(ahead) >= 0
}

func (r *rspecJSONReader) readLine(string) {}

func (r *rspecJSONReader) readDocument(in *bufio.Reader) {
	ahead, _ := in.Peek(documentLookahead)
	_, _ = in.Discard(findRSpecReport(ahead))

	r.beginRun()
	s := &jsonScanner{in: in}
	var totals summary
	s.readObject(func(key string) {
		switch key {
		case "messages":
			s.readArray(func() { r.readMessage(strings.TrimSpace(withoutEscapes(s.readString()))) })
		case "examples":
			s.readArray(func() { r.readExample(s) })
		case "summary_line":
			totals = parseNumbersFirst(s.readString(), ", ")
		default:
			s.skipValue()
		}
	})
	if s.failed || !totals.has("example") {
		return
	}
	if totals.has(rspecOutsideErrors...) {
		r.markRed()
	}
	r.endRun(r.named)
}

func (r *rspecJSONReader) readMessage(text string) {
	heading := before(text, "\n")
	if file, ok := rspecUnloadedFile(heading); ok {
		r.addLoadError(file).addText(text)
	} else if isRSpecRunError(heading) {
		r.addRunError(text)
	}
}

func (r *rspecJSONReader) readExample(s *jsonScanner) {
	message := &excerpt{}
	fields := readJSONStrings(s, "exception", func() {
		exception := readJSONStrings(s, "backtrace", s.skipValue)
		message.addText(exception["class"] + ": " + withoutEscapes(exception["message"]))
	})
	test := r.addTest(fields["file_path"], fields["description"], fields["full_description"], stateOfStatus(fields["status"]))
	if test != nil && test.state == Failed {
		test.message = message
	}
}
