package testrun

import (
	"bufio"
	"bytes"
	"strings"
)

// playwrightJSONReader reads the report of Playwright's json reporter.
type playwrightJSONReader struct{ collector }

func (r *playwrightJSONReader) startsDocument(ahead []byte) bool {
	return startsWithJSONKey(ahead, "config") && bytes.Contains(ahead, []byte(`"forbidOnly"`))
}

func (r *playwrightJSONReader) readLine(string) {}

func (r *playwrightJSONReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	s := &jsonScanner{in: in}
	s.readObject(func(key string) {
		switch key {
		case "suites":
			s.readArray(func() { r.readSuite(s, nil) })
		case "errors":
			s.readArray(func() { r.readRunError(s) })
		default:
			s.skipValue()
		}
	})
	if !s.failed {
		r.endRun(r.named)
	}
}

func readPlaywrightError(s *jsonScanner) string {
	return withoutEscapes(readJSONStrings(s, "location", s.skipValue)["message"])
}

func (r *playwrightJSONReader) readRunError(s *jsonScanner) {
	text := readPlaywrightError(s)
	switch {
	case strings.Contains(text, "No tests found"):
		return
	case r.named.total() == 0:
		r.addLoadError(javaScriptFileInMessage(text)).addText(text)
	default:
		r.addRunError(text)
	}
}

// readSuite takes the titles around the suite. The outermost title is the file.
func (r *playwrightJSONReader) readSuite(s *jsonScanner, titles []string) {
	s.readObject(func(key string) {
		switch {
		case key == "title" && len(titles) < maxSuiteDepth:
			titles = append(titles, clip(s.readString()))
		case key == "suites":
			s.readArray(func() { r.readSuite(s, titles) })
		case key == "specs" && len(titles) > 0:
			s.readArray(func() { r.readSpec(s, titles) })
		default:
			s.skipValue()
		}
	})
}

// readSpec reads one test, which has a result for each project.
func (r *playwrightJSONReader) readSpec(s *jsonScanner, titles []string) {
	name := ""
	s.readObject(func(key string) {
		switch key {
		case "title":
			name = s.readString()
		case "tests":
			fullName := strings.Join(append(titles, name)[1:], playwrightSeparator)
			s.readArray(func() { r.readResult(s, titles[0], name, fullName) })
		default:
			s.skipValue()
		}
	})
}

func (r *playwrightJSONReader) readResult(s *jsonScanner, file, name, fullName string) {
	message := &excerpt{}
	readErrors := func() { s.readArray(func() { message.addText(readPlaywrightError(s)) }) }
	readAttempts := func() { s.readArray(func() { readJSONStrings(s, "errors", readErrors) }) }
	switch readJSONStrings(s, "results", readAttempts)["status"] {
	case "expected", "flaky":
		r.addTest(file, name, fullName, Passed)
	case "skipped":
		r.addTest(file, name, fullName, Skipped)
	case "unexpected":
		r.addFailure(listSection, file, name, fullName).addText(message.String())
	}
}
