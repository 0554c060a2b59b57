package testrun

import (
	"bufio"
	"bytes"
	"path"
	"slices"
	"strings"
)

// tddGuardReader reads tdd-guard's test.json. tddGuardReport shows its shape.
type tddGuardReader struct {
	collector
	json jsonScanner
	// emptyModules have no tests. They did not load if the run failed for no other reason.
	emptyModules []string
}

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

func (r *tddGuardReader) readLine(string) {}

func (r *tddGuardReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	first, _ := in.Peek(1)
	if first[0] == '"' {
		_, _ = in.Discard(1)
		in = bufio.NewReader(&unquotingReader{in: in})
	}
	r.json = jsonScanner{in: in}
	r.emptyModules = nil

	reason := ""
	r.json.readObject(func(key string) {
		switch key {
		case "testModules":
			r.json.readArray(r.readModule)
		case "unhandledErrors":
			r.json.readArray(func() { r.readError(r.addRunError("")) })
		case "reason":
			reason = r.json.readString()
		default:
			r.json.skipValue()
		}
	})
	if r.json.failed {
		return
	}

	switch reason {
	case "interrupted":
		r.addRunError("the run was interrupted")
	case "failed":
		r.explainFailedRun()
	}
	r.endRun(r.named)
}

// explainFailedRun adds an error if the report says that the run failed but shows no failure.
func (r *tddGuardReader) explainFailedRun() {
	if r.red || r.buildError {
		return
	}
	for _, id := range r.emptyModules {
		r.addLoadError(id)
	}
	if len(r.emptyModules) == 0 && r.named.total() > 0 {
		r.addRunError("the runner reports a failure outside the tests")
	}
}

func (r *tddGuardReader) readModule() {
	failuresBefore := len(r.failures)
	otherTestsBefore := len(r.otherTests)
	loadErrorsBefore := len(r.loadErrors)

	id := ""
	hasTests := false
	r.json.readObject(func(key string) {
		switch key {
		case "moduleId":
			id = clip(r.json.readString())
		case "tests":
			r.json.readArray(func() {
				hasTests = true
				r.readTest(id)
			})
		default:
			r.json.skipValue()
		}
	})

	// The module's ID may come after its tests.
	added := slices.Concat(r.failures[failuresBefore:], r.otherTests[otherTestsBefore:], r.loadErrors[loadErrorsBefore:])
	for _, e := range added {
		e.module = id
	}
	r.addModule(id, counts{})
	if !hasTests && len(r.emptyModules) < maxFailures {
		r.emptyModules = append(r.emptyModules, id)
	}
}

func (r *tddGuardReader) readTest(module string) {
	var name, fullName, state string
	var message excerpt
	r.json.readObject(func(key string) {
		switch key {
		case "name":
			name = r.json.readString()
		case "fullName":
			fullName = r.json.readString()
		case "state":
			state = r.json.readString()
		case "errors":
			r.json.readArray(func() { r.readError(&message) })
		default:
			r.json.skipValue()
		}
	})

	switch state {
	case "passed":
		r.addTest(module, name, fullName, Passed)
	case "skipped", "pending", "todo", "disabled":
		r.addTest(module, name, fullName, Skipped)
	case "failed", "errored", "error":
		if isTDDGuardLoadError(module, name, fullName) {
			r.addLoadError(module).addText(message.String())
			return
		}
		listed := r.addTest(module, name, fullName, Failed)
		if listed != nil {
			listed.message.addText(message.String())
		}
	default:
		r.markIncomplete()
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

func (r *tddGuardReader) readError(into *excerpt) {
	var message, stack string
	r.json.readObject(func(key string) {
		switch key {
		case "message":
			message = withoutEscapes(r.json.readString())
		case "stack":
			stack = withoutEscapes(r.json.readString())
		default:
			r.json.skipValue()
		}
	})
	// A JavaScript stack usually repeats the message.
	if !strings.Contains(stack, message) {
		into.addText(message)
	}
	if stack != "undefined" {
		into.addText(stack)
	}
}
