package testrun

import (
	"bufio"
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// playwrightJSONReader reads the report of Playwright's json reporter.
type playwrightJSONReader struct{ collector }

func (r *playwrightJSONReader) startsDocument(ahead []byte) bool {
	return startsWithJSONKey(ahead, "config") && bytes.Contains(ahead, []byte(`"forbidOnly"`))
}

func (r *playwrightJSONReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	document, isWhole := r.readJSON(in)
	r.readSuites(document, nil)
	for _, failure := range document.Get("errors").ForEach {
		r.readRunError(textAt(failure, "message"))
	}
	if isWhole {
		r.endRun(r.named)
	}
}

func (r *playwrightJSONReader) readRunError(text string) {
	switch {
	case strings.Contains(text, "No tests found"):
		return
	case r.named.total() == 0:
		r.addLoadError(fileInMessage(text, javaScriptExtensions...)).addText(text)
	default:
		r.addRunError(text)
	}
}

// readSuites takes the titles around the suites. The outermost title is the file.
func (r *playwrightJSONReader) readSuites(parent gjson.Result, outer []string) {
	if len(outer) > maxSuiteDepth {
		r.markIncomplete()
		return
	}
	for _, suite := range parent.Get("suites").ForEach {
		titles := append(slices.Clip(outer), clip(suite.Get("title").Str))
		for _, spec := range suite.Get("specs").ForEach {
			name := spec.Get("title").Str
			fullName := strings.Join(append(titles, name)[1:], playwrightSeparator)
			// A spec has one test for each project.
			for _, test := range spec.Get("tests").ForEach {
				r.readTest(test, titles[0], name, fullName)
			}
		}
		r.readSuites(suite, titles)
	}
}

func (r *playwrightJSONReader) readTest(test gjson.Result, file, name, fullName string) {
	switch test.Get("status").Str {
	case "expected", "flaky":
		r.addTest(file, name, fullName, Passed)
	case "skipped":
		r.addTest(file, name, fullName, Skipped)
	case "unexpected":
		message := r.addFailure(listSection, file, name, fullName)
		for _, failure := range test.Get("results.#.errors|@flatten").ForEach {
			message.addText(textAt(failure, "message"))
		}
	}
}
