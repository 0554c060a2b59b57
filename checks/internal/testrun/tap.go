package testrun

import "strings"

// tap reads the Test Anything Protocol, which node --test prints into a pipe.
type tap struct {
	nodeRun
	// held is the last result, which its YAML block may still show to be a suite's.
	held   *tapResult
	inYAML bool
	// deeper is the indentation of the last result; a result further out is its parent's.
	deeper            int
	planned, topLevel int
	hasPlan           bool
}

type tapResult struct {
	indent               int
	name, file           string
	state                State
	isParent, opensBlock bool
	died                 bool
	message              note
}

func (t *tap) line(text string) {
	indent, trimmed := indented(text)
	if t.held != nil && t.yaml(indent, trimmed) {
		return
	}
	switch {
	case strings.HasPrefix(text, "TAP version "):
		t.end()
		t.begin()
	case hasPrefix(trimmed, "ok ", "not ok") || trimmed == "ok":
		t.result(indent, trimmed)
	case strings.HasPrefix(text, "1.."):
		if n, rest, ok := leadingNumber(text[3:]); ok && (rest == "" || strings.HasPrefix(rest, " #")) {
			// Node passes on the empty plan of a file in which no test matched.
			if t.hasPlan && t.planned > 0 {
				t.end()
			}
			t.planned, t.hasPlan = n, true
		}
	case trimmed == "}":
		t.deeper = indent
	case strings.HasPrefix(trimmed, "Bail out!"):
		t.runError(trimmed)
	case strings.HasPrefix(trimmed, "# Subtest: "):
		t.running()
		t.suites.enter(indent, trimmed[len("# Subtest: "):])
	case strings.HasPrefix(text, "# ") && !t.figure(text[2:]):
		t.output.add(text[2:])
		t.note.add(text[2:])
	}
	if t.closed && !t.open && strings.HasPrefix(text, "# duration_ms") {
		t.hasPlan, t.topLevel = false, 0
	}
}

// yaml takes the block after a result, and reports the result when that is over.
func (t *tap) yaml(indent int, text string) bool {
	r := t.held
	switch {
	case !t.inYAML && text == "---":
		t.inYAML = true
	case !t.inYAML || text != "" && indent <= r.indent:
		t.release()
		return false
	case text == "..." && indent <= r.indent+4 && (indent == r.indent+2 || r.state != Failed):
		t.release()
	case text == "type: 'suite'":
		r.isParent = true
	case strings.HasPrefix(text, "exitCode: "):
		r.died = true
	case strings.HasPrefix(text, "location: "):
		r.file = placeFile(strings.Trim(after(text, " "), `'"`))
		r.message.add(text)
	case r.state == Failed && !hasPrefix(text, "duration_ms: ", "type: ") && !strings.Contains(text, "node:"):
		r.message.add(text)
	}
	t.quoting = t.inYAML
	return true
}

func (t *tap) result(indent int, text string) {
	state := Passed
	if strings.HasPrefix(text, "not ") {
		state = Failed
	}
	_, rest, isNumbered := leadingNumber(strings.TrimPrefix(after(text, "ok"), " "))
	// Prose starts with "ok" too, so a result needs a number and a run around it, or the full form.
	inRun := t.open || t.hasPlan
	isResult := isNumbered && (rest == "" || rest[0] == ' ') || inRun && strings.HasPrefix(rest, "- ")
	if !isResult {
		return
	}
	if t.totals != nil {
		t.end()
	}
	if inRun || strings.HasPrefix(rest, " - ") && indent%4 == 0 {
		t.running()
	} else if indent > 0 {
		return
	}
	name, directive, _ := strings.Cut(rest, " # ")
	if hasPrefix(strings.ToUpper(directive), "SKIP", "TODO") {
		state = Skipped
	}
	name = strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(name), "- "), `\#`, "#")
	t.held = &tapResult{indent: indent, name: name, state: state, isParent: t.deeper > indent, opensBlock: strings.HasSuffix(text, " {")}
	t.deeper = indent
	t.results++
	if indent == 0 {
		t.topLevel++
	}
}

func (t *tap) release() {
	r := t.held
	if r == nil {
		return
	}
	t.held, t.inYAML, t.quoting, t.note = nil, false, false, nil
	t.suites.leave(r.indent + 1)
	explained := len(t.suites) > 0 && t.suites[len(t.suites)-1].failedInside
	switch {
	case r.opensBlock:
		t.red = t.red || r.state == Failed
		t.suites.enter(r.indent, strings.TrimSuffix(r.name, " {"))
	case r.isParent:
		if r.state == Failed && (!explained || strings.Contains(r.message.String(), "hookFailed")) {
			t.runError(r.name).addText(r.message.String())
		}
	case r.died || isFileResult(r.indent, r.name):
		if t.output.empty() {
			t.output = r.message
		}
		t.fileResult(r.name, r.state)
	default:
		if e := t.test(r.file, r.name, t.suites.fullName(r.indent, r.name, " > "), r.state); e != nil && r.state == Failed {
			e.message, t.note = &r.message, &r.message
		}
	}
	if r.state == Failed {
		t.markRed()
		t.failInsideSuites()
	}
	t.output = note{}
}

// end closes a run on its summary, or else on a plan that its results meet.
func (t *tap) end() {
	t.release()
	switch {
	case t.totals != nil:
		t.settle()
	case t.hasPlan && t.planned == t.topLevel && (t.open || t.planned > 0):
		t.summary(t.shown)
	case t.hasPlan && t.open:
		t.abandoned = true
	}
	t.hasPlan, t.topLevel, t.results, t.deeper = false, 0, 0, 0
}
