package testrun

import (
	"bufio"
	"bytes"
	"path"
	"strings"
)

// tddGuard reads tdd-guard's test.json.
type tddGuard struct {
	tally
	json jsonScanner
	// emptyModules are a failure to load if the run failed for no other reason.
	emptyModules []string
}

func (g *tddGuard) starts(ahead []byte) bool {
	if !bytes.HasPrefix(ahead, []byte("{")) && !bytes.HasPrefix(ahead, []byte(`"{`)) {
		return false
	}
	// Each line of go test -json comes here, so only the first key is looked at.
	key := strings.TrimLeft(string(ahead[:min(len(ahead), 32)]), "\"{\\n \t\r\n")
	return hasPrefix(key, "testModules", "unhandledErrors") ||
		strings.HasPrefix(key, "reason") && bytes.Contains(ahead, []byte("testModules"))
}

func (g *tddGuard) line(string) {}

func (g *tddGuard) document(in *bufio.Reader) {
	g.begin()
	if first, _ := in.Peek(1); first[0] == '"' {
		_, _ = in.Discard(1)
		in = bufio.NewReader(&quotedJSON{in: in})
	}
	g.json, g.emptyModules = jsonScanner{in: in}, nil
	reason := ""
	g.json.object(func(key string) {
		switch key {
		case "testModules":
			g.json.array(g.readModule)
		case "unhandledErrors":
			g.json.array(func() { g.readError(g.runError("")) })
		case "reason":
			reason = g.json.text()
		default:
			g.json.skip()
		}
	})
	if !g.json.failed {
		g.conclude(reason)
	}
}

func (g *tddGuard) conclude(reason string) {
	switch {
	case reason == "interrupted":
		g.runError("the run was interrupted")
	case reason != "failed" || g.red || g.broken:
	case len(g.emptyModules) > 0:
		for _, id := range g.emptyModules {
			g.loadError(id)
		}
	case g.shown.total() > 0:
		g.runError("the runner reports a failure outside the tests")
	}
	g.summary(g.shown)
}

func (g *tddGuard) readModule() {
	id, tests := "", 0
	failures, others, loadErrors := len(g.failures), len(g.others), len(g.loadErrors)
	g.json.object(func(key string) {
		switch key {
		case "moduleId":
			id = clip(g.json.text(), maxName)
		case "tests":
			g.json.array(func() { tests++; g.readTest(id) })
		default:
			g.json.skip()
		}
	})
	// The module's name may come after its tests.
	for _, list := range [][]*entry{g.failures[failures:], g.others[others:], g.loadErrors[loadErrors:]} {
		for _, e := range list {
			e.module = id
		}
	}
	if g.module(id); tests == 0 && len(g.emptyModules) < maxFailures {
		g.emptyModules = append(g.emptyModules, id)
	}
}

func (g *tddGuard) readTest(module string) {
	var name, fullName, state string
	var message note
	g.json.object(func(key string) {
		switch key {
		case "name":
			name = g.json.text()
		case "fullName":
			fullName = g.json.text()
		case "state":
			state = g.json.text()
		case "errors":
			g.json.array(func() { g.readError(&message) })
		default:
			g.json.skip()
		}
	})
	switch state {
	case "passed":
		g.test(module, name, fullName, Passed)
	case "skipped", "pending", "todo", "disabled":
		g.test(module, name, fullName, Skipped)
	case "failed", "errored", "error":
		if standsForModule(module, name, fullName) {
			g.loadError(module).addText(message.String())
		} else if e := g.test(module, name, fullName, Failed); e != nil {
			e.message.addText(message.String())
		}
	default:
		g.abandoned = true
	}
}

// standsForModule recognises the test that each reporter makes up for a failure to build or load.
func standsForModule(module, name, fullName string) bool {
	return hasPrefix(name, "Module failed to load", "collection_error_") || name == "CompilationError" ||
		module == "compilation" && name == "build" ||
		isScriptFile(name) && (fullName == module || name == path.Base(module))
}

func (g *tddGuard) readError(into *note) {
	var message, stack string
	g.json.object(func(key string) {
		switch key {
		case "message":
			message = withoutEscapes(g.json.text())
		case "stack":
			stack = withoutEscapes(g.json.text())
		default:
			g.json.skip()
		}
	})
	if !strings.Contains(stack, message) {
		into.addText(message)
	}
	if stack != "undefined" {
		into.addText(stack)
	}
}
