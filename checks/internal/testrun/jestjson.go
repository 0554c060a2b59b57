package testrun

import (
	"bufio"
	"bytes"
)

// jestJSONReader reads the report of jest --json. Vitest's JSON reporter writes the same keys in another order.
type jestJSONReader struct {
	collector
	// firstKey tells the two runners apart.
	firstKey string
}

// startsWithJSONKey tells whether the text starts an object with this key.
func startsWithJSONKey(text []byte, key string) bool {
	rest, isObject := bytes.CutPrefix(text, []byte("{"))
	return isObject && bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n\""), []byte(key+`"`))
}

func (r *jestJSONReader) startsDocument(ahead []byte) bool {
	return startsWithJSONKey(ahead, r.firstKey)
}

func (r *jestJSONReader) readLine(string) {}

func (r *jestJSONReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	s := &jsonScanner{in: in}
	succeeded := false
	s.readObject(func(key string) {
		switch key {
		case "testResults":
			s.readArray(func() { r.readFile(s) })
		case "success":
			succeeded = s.peek() == 't'
			s.skipValue()
		default:
			s.skipValue()
		}
	})
	if s.failed {
		return
	}
	if !succeeded && r.named.passed > 0 {
		r.markRed()
	}
	r.endRun(r.named)
}

func (r *jestJSONReader) readFile(s *jsonScanner) {
	var tests []*entry
	earlier := r.named
	fields := readJSONStrings(s, "assertionResults", func() {
		s.readArray(func() {
			test := r.readTest(s)
			if test != nil {
				tests = append(tests, test)
			}
		})
	})
	// The file's name follows its tests.
	r.addModule(fields["name"], counts{passed: r.named.passed - earlier.passed, skipped: r.named.skipped - earlier.skipped})
	for _, test := range tests {
		test.module = clip(fields["name"])
	}
	switch {
	case fields["status"] != "failed":
		return
	case len(tests) == 0 && len(r.failures) < maxFailures:
		r.addLoadError(fields["name"]).addText(withoutEscapes(fields["message"]))
	default:
		r.markRed()
	}
}

func (r *jestJSONReader) readTest(s *jsonScanner) *entry {
	message := &excerpt{}
	fields := readJSONStrings(s, "failureMessages", func() {
		s.readArray(func() { message.addText(withoutEscapes(s.readString())) })
	})
	test := r.addTest("", fields["title"], fields["fullName"], stateOfStatus(fields["status"]))
	if test != nil && test.state == Failed {
		test.message = message
	}
	return test
}

func stateOfStatus(status string) State {
	switch status {
	case "passed":
		return Passed
	case "failed":
		return Failed
	default:
		return Skipped
	}
}

// readJSONStrings returns an object's strings by key. readNested must consume the value of nestedKey.
func readJSONStrings(s *jsonScanner, nestedKey string, readNested func()) map[string]string {
	const maxFields = 32
	fields := map[string]string{}
	s.readObject(func(key string) {
		switch {
		case key == nestedKey:
			readNested()
		case len(fields) < maxFields:
			fields[key] = s.readString()
		default:
			s.skipValue()
		}
	})
	return fields
}
