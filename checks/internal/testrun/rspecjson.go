package testrun

import (
	"bufio"
	"bytes"
	"strings"

	"github.com/tidwall/gjson"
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

func (r *rspecJSONReader) readDocument(in *bufio.Reader) {
	ahead, _ := in.Peek(documentLookahead)
	_, _ = in.Discard(findRSpecReport(ahead))

	r.beginRun()
	document, isWhole := r.readJSON(in)
	for _, message := range document.Get("messages").ForEach {
		r.readMessage(strings.TrimSpace(withoutEscapes(message.Str)))
	}
	for _, example := range document.Get("examples").ForEach {
		r.readExample(example)
	}
	totals := parseNumbersFirst(document.Get("summary_line").Str, ", ")
	if !isWhole || !totals.has("example") {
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

func (r *rspecJSONReader) readExample(example gjson.Result) {
	state := stateOfStatus(example.Get("status").Str)
	message := r.addTest(example.Get("file_path").Str, example.Get("description").Str, example.Get("full_description").Str, state)
	message.addText(example.Get("exception.class").Str + ": " + textAt(example, "exception.message"))
}
