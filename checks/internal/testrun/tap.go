package testrun

import (
	"cmp"
	"strings"
)

// tapReader reads the Test Anything Protocol, which node --test prints into a pipe:
//
//	TAP version 13
//	# Subtest: adds
//	not ok 1 - adds
//	  ---
//	  error: '1 == 2'
//	  ...
//	1..1
//	# tests 1
//
// The "1..1" line is the plan: it gives the number of results that are not indented.
type tapReader struct {
	nodeCollector
	// pending is the last result. It is reported after its YAML block, which may show that it is a suite's.
	pending *tapResult
	inYAML  bool
	// previousIndent is that of the last result. A result that is indented less belongs to its parent.
	previousIndent int
	// lastComment is how tape names the test whose assertions follow.
	lastComment string

	hasPlan         bool
	plannedResults  int
	topLevelResults int
}

type tapResult struct {
	indent     int
	name, file string
	state      State
	message    excerpt
	// isParent is true for a suite or a test whose subtests came before it.
	isParent bool
	// opensBlock is true for "ok 1 - name {", whose subtests follow it.
	opensBlock bool
	// crashed is true for a file whose process ended with an exit code.
	crashed bool
	// isAssertion is true for tape's results, which have no dash and stand for one assertion each.
	isAssertion bool
}

func (r *tapReader) readLine(line string) {
	indent, text := splitIndent(line)
	if r.pending != nil && r.tryYAMLLine(indent, text) {
		return
	}
	switch {
	case strings.HasPrefix(line, "TAP version "):
		r.finish()
		r.beginRun()
	case hasAnyPrefix(text, "ok ", "not ok") || text == "ok":
		r.readResult(indent, text)
	case strings.HasPrefix(line, "1.."):
		r.readPlan(strings.TrimPrefix(line, "1.."))
	case text == "}":
		r.previousIndent = indent
	case strings.HasPrefix(text, "Bail out!"):
		r.addRunError(text)
	case strings.HasPrefix(text, "# Subtest: "):
		r.markRunning()
		r.suites.enter(indent, strings.TrimPrefix(text, "# Subtest: "))
	case strings.HasPrefix(line, "# "):
		r.readComment(strings.TrimPrefix(line, "# "))
	}
}

// readPlan reads the text after "1..".
func (r *tapReader) readPlan(text string) {
	count, rest, ok := cutNumber(text)
	endsAfterNumber := rest == "" || strings.HasPrefix(rest, " #")
	if !ok || !endsAfterNumber {
		return
	}
	// A second plan starts a new run, unless the first was empty.
	// Node passes on the empty plan of a file in which no test matched.
	if r.hasPlan && r.plannedResults > 0 {
		r.finish()
	}
	r.hasPlan = true
	r.plannedResults = count
}

func (r *tapReader) readComment(comment string) {
	if !r.trySummaryLine(comment) {
		r.lastComment = clip(comment)
		r.output.addLine(comment)
		r.message.addLine(comment)
	}
	runEnded := r.sawSummary && !r.inRun
	if runEnded && strings.HasPrefix(comment, "duration_ms") {
		// The summary has ended the run, so the plan must not end it again.
		r.hasPlan = false
		r.topLevelResults = 0
	}
}

// tryYAMLLine reads a line of the YAML block after a result, and tells whether it was one.
// It reports the result when the block ends, or if there is none.
func (r *tapReader) tryYAMLLine(indent int, text string) bool {
	result := r.pending
	if !r.inYAML && text == "---" {
		r.inYAML = true
		r.inTestOutput = true
		return true
	}
	isOutdented := text != "" && indent <= result.indent
	if !r.inYAML || isOutdented {
		r.reportPending()
		return false
	}

	switch {
	case text == "..." && result.endsYAMLAt(indent):
		r.reportPending()
	case text == "type: 'suite'":
		result.isParent = true
	case strings.HasPrefix(text, "exitCode: "):
		result.crashed = true
	case strings.HasPrefix(text, "location: "):
		location := strings.Trim(after(text, " "), `'"`)
		result.file = withoutLineNumber(location)
		result.message.addLine(text)
	case strings.HasPrefix(text, "operator: ") && result.isAssertion:
		result.message.addLine(result.name)
		result.name = cmp.Or(r.lastComment, result.name)
	case strings.HasPrefix(text, "at: ") && result.isAssertion:
		location := text[strings.LastIndexAny(text, "( ")+1:]
		if !isLibraryPath(location) {
			result.file = withoutLineNumber(strings.TrimSuffix(location, ")"))
		}
		result.message.addLine(text)
	case result.state == Failed && !isTAPNoise(text):
		result.message.addLine(text)
	}
	r.inTestOutput = r.inYAML
	return true
}

// endsYAMLAt tells whether a "..." with this indentation ends the result's block. Some runners indent
// the block by four spaces, but after a failure such a line may be a part of Node's diff.
func (t *tapResult) endsYAMLAt(indent int) bool {
	extraIndent := indent - t.indent
	if t.state == Failed {
		return extraIndent == 2
	}
	return extraIndent <= 4
}

// isTAPNoise recognizes the lines of a YAML block that do not explain a failure.
func isTAPNoise(text string) bool {
	return hasAnyPrefix(text, "duration_ms: ", "type: ") || strings.Contains(text, "node:")
}

// readResult reads text such as "not ok 1 - adds # TODO".
func (r *tapReader) readResult(indent int, text string) {
	_, rest, hasNumber := cutNumber(strings.TrimPrefix(after(text, "ok"), " "))
	// Ordinary sentences start with "ok" too. So a result needs a number, or a dash and a run around it.
	insideRun := r.inRun || r.hasPlan
	isNumbered := hasNumber && (rest == "" || rest[0] == ' ')
	hasDashInRun := insideRun && strings.HasPrefix(rest, "- ")
	if !isNumbered && !hasDashInRun {
		return
	}
	if r.numbers != nil {
		// A result after a summary belongs to the next run.
		r.finish()
	}
	// Only the full form, "ok 1 - name", shows by itself that this is TAP.
	isFullForm := strings.HasPrefix(rest, " - ") && indent%4 == 0
	if insideRun || isFullForm {
		r.markRunning()
	} else if indent > 0 {
		return
	}

	name, directive, _ := strings.Cut(rest, " # ")
	name = strings.TrimPrefix(strings.TrimSpace(name), "- ")
	name = strings.ReplaceAll(name, `\#`, "#")
	state := Passed
	if hasAnyPrefix(strings.ToUpper(directive), "SKIP", "TODO") {
		state = Skipped
	} else if strings.HasPrefix(text, "not ") {
		state = Failed
	}
	r.pending = &tapResult{
		indent:      indent,
		name:        name,
		state:       state,
		isParent:    r.previousIndent > indent,
		isAssertion: !strings.HasPrefix(rest, " - "),
		opensBlock:  strings.HasSuffix(text, " {"),
	}
	r.previousIndent = indent
	r.resultLines++
	if indent == 0 {
		r.topLevelResults++
	}
}

// reportPending reports the last result, if it is not reported yet.
func (r *tapReader) reportPending() {
	result := r.pending
	if result == nil {
		return
	}
	r.pending = nil
	r.inYAML = false
	r.inTestOutput = false
	r.message = nil
	r.suites.leave(result.indent + 1)

	switch {
	case result.opensBlock:
		r.suites.enter(result.indent, strings.TrimSuffix(result.name, " {"))
	case result.isParent:
		r.reportParent(result)
	case result.crashed || isNodeFileResult(result.indent, result.name):
		if r.output.isEmpty() {
			r.output = result.message
		}
		r.addFileResult(result.name, result.state)
	default:
		r.reportTest(result)
	}
	if result.state == Failed {
		r.markRed()
		r.suites.markFailedTest()
	}
	r.output = excerpt{}
}

// reportParent reports a parent only if it failed by itself, not just because of a subtest.
func (r *tapReader) reportParent(result *tapResult) {
	if result.state != Failed {
		return
	}
	innermost := r.suites.innermost()
	subtestFailed := innermost != nil && innermost.hasFailedTest
	message := result.message.String()
	if !subtestFailed || strings.Contains(message, "hookFailed") {
		r.addRunError(result.name).addText(message)
	}
}

func (r *tapReader) reportTest(result *tapResult) {
	r.suites.leave(result.indent)
	fullName := r.suites.fullName(result.name, nodeNameSeparator)
	// Some runners explain a failure in the comments after it.
	r.message = r.addTest(result.file, result.name, fullName, result.state)
	r.message.addText(result.message.String())
}

// finish ends the current run, by its summary or else by its plan. It is also called between two runs.
func (r *tapReader) finish() {
	r.reportPending()
	planIsMet := r.hasPlan && r.plannedResults == r.topLevelResults
	// A lone "1..0" is too little to show that this is TAP.
	isTAP := r.inRun || r.plannedResults > 0
	switch {
	case r.numbers != nil:
		r.endSummary()
	case planIsMet && isTAP:
		r.endRun(r.named)
	case r.hasPlan && r.inRun:
		r.markIncomplete()
	}
	r.hasPlan = false
	r.topLevelResults = 0
	r.resultLines = 0
	r.previousIndent = 0
}
