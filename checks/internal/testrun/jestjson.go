package testrun

import (
	"bufio"

	"github.com/tidwall/gjson"
)

// jestJSONReader reads the report of jest --json. Vitest's JSON reporter writes the same keys in another order.
type jestJSONReader struct {
	collector
	// firstKey tells the two runners apart.
	firstKey string
}

func (r *jestJSONReader) startsDocument(ahead []byte) bool {
	return startsWithJSONKey(ahead, r.firstKey)
}

func (r *jestJSONReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	document, isWhole := r.readJSON(in)
	for _, file := range document.Get("testResults").ForEach {
		r.readFile(file)
	}
	if !isWhole {
		return
	}
	if !document.Get("success").Bool() && r.named.passed > 0 {
		r.markRed()
	}
	r.endRun(r.named)
}

func (r *jestJSONReader) readFile(file gjson.Result) {
	name := file.Get("name").Str
	tests := file.Get("assertionResults").Array()
	r.addModule(name, counts{})
	for _, test := range tests {
		message := r.addTest(name, test.Get("title").Str, test.Get("fullName").Str, stateOfStatus(test.Get("status").Str))
		for _, text := range test.Get("failureMessages").ForEach {
			message.addText(withoutEscapes(text.Str))
		}
	}
	switch {
	case file.Get("status").Str != "failed":
		return
	case len(tests) == 0:
		r.addLoadError(name).addText(textAt(file, "message"))
	default:
		r.markRed()
	}
}
