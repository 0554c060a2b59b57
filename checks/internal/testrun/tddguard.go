package testrun

import (
	"bufio"
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

// tddGuardReader reads tdd-guard's test.json. tddGuardReport shows its shape.
type tddGuardReader struct{ collector }

// startsDocument accepts the report as an object, or as a JSON string that contains the object.
func (r *tddGuardReader) startsDocument(ahead []byte) bool {
	if !bytes.HasPrefix(ahead, []byte("{")) && !bytes.HasPrefix(ahead, []byte(`"{`)) {
		return false
	}
	// Each line of go test -json comes here, so look only at the first key.
	const enoughBytes = 32
	start := string(ahead[:min(len(ahead), enoughBytes)])
	firstKey := strings.TrimLeft(start, "\"{\\n \t\r\n")
	if strings.HasPrefix(firstKey, "reason") {
		// Other programs use this key too.
		return bytes.Contains(ahead, []byte("testModules"))
	}
	return hasAnyPrefix(firstKey, "testModules", "unhandledErrors")
}

func (r *tddGuardReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	document, isWhole := r.readJSON(in)
	if document.Type == gjson.String {
		isWhole = isWhole && json.Valid([]byte(document.Str))
		document = gjson.Parse(document.Str)
	}
	var emptyModules []string
	for _, module := range document.Get("testModules").ForEach {
		id := module.Get("moduleId").Str
		r.addModule(id, counts{})
		for _, test := range module.Get("tests").ForEach {
			r.readTest(id, test)
		}
		if !module.Get("tests.0").Exists() {
			emptyModules = append(emptyModules, id)
		}
	}
	for _, failure := range document.Get("unhandledErrors").ForEach {
		r.addRunError(tddGuardErrorText(failure))
	}
	if !isWhole {
		return
	}

	switch document.Get("reason").Str {
	case "interrupted":
		r.addRunError("the run was interrupted")
	case "failed":
		r.explainFailedRun(emptyModules)
	}
	r.endRun(r.named)
}

// explainFailedRun adds an error if the report says that the run failed but shows no failure.
// The modules without tests are then taken for those that did not load.
func (r *tddGuardReader) explainFailedRun(emptyModules []string) {
	if r.red || r.buildError {
		return
	}
	for _, id := range emptyModules {
		r.addLoadError(id)
	}
	if len(emptyModules) == 0 && r.named.total() > 0 {
		r.addRunError("the runner reports a failure outside the tests")
	}
}

func (r *tddGuardReader) readTest(module string, test gjson.Result) {
	name := test.Get("name").Str
	fullName := test.Get("fullName").Str
	var message *excerpt
	switch test.Get("state").Str {
	case "passed":
		r.addTest(module, name, fullName, Passed)
	case "skipped", "pending", "todo", "disabled":
		r.addTest(module, name, fullName, Skipped)
	case "failed", "errored", "error":
		if isTDDGuardLoadError(module, name, fullName) {
			message = r.addLoadError(module)
		} else {
			message = r.addTest(module, name, fullName, Failed)
		}
	default:
		r.markIncomplete()
	}
	for _, failure := range test.Get("errors").ForEach {
		message.addText(tddGuardErrorText(failure))
	}
}

// isTDDGuardLoadError recognizes the test that each reporter makes up for a module that did not build or load.
func isTDDGuardLoadError(module, name, fullName string) bool {
	switch {
	case hasAnyPrefix(name, "Module failed to load", "collection_error_"), name == "CompilationError":
		return true
	case module == "compilation" && name == "build":
		return true
	case isJavaScriptFile(name):
		return fullName == module || name == path.Base(module)
	default:
		return false
	}
}

func tddGuardErrorText(failure gjson.Result) string {
	message := textAt(failure, "message")
	stack := textAt(failure, "stack")
	switch {
	case stack == "undefined":
		return message
	case strings.Contains(stack, message):
		// A JavaScript stack usually repeats the message.
		return stack
	default:
		return strings.TrimSuffix(message, "\n") + "\n" + stack
	}
}
