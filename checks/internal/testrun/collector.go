package testrun

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

const whyUnfinished = "the output ends before the runner's summary, or part of the run never finished; " +
	"run the tests again without cutting their output"

// A collector holds what one reader has found, over any number of runs, and decides the status.
// Every reader embeds one.
type collector struct {
	// recognized is true after a line that another program would hardly print. Without it, all else is ignored.
	recognized bool
	// inRun is true from the start of a run to its summary.
	inRun bool
	// sawSummary is true once any run has ended.
	sawSummary bool
	// incomplete is true if some results are missing for good. A later summary does not clear it.
	incomplete bool
	// truncated is true if the host dropped output after the last summary.
	truncated bool
	// red is true if anything failed.
	red bool
	// buildError is true if something did not compile or load.
	buildError bool
	// passedUncounted is true if tests passed, but the runner does not say how many.
	passedUncounted bool

	// total is the sum over the runs that have ended.
	total counts
	// named and progress count the current run's tests by their names and by their progress marks.
	// They stand in for the summary if it never comes.
	named, progress counts

	failures []*entry
	// firstOpenFailure is the index of the first failure that addFailure may still find again.
	firstOpenFailure int
	// otherTests are the passed and the skipped tests.
	otherTests []*entry
	loadErrors []*entry
	runErrors  []*excerpt
	modules    moduleList

	// A reader sets the remaining fields itself.

	// message takes the lines of the error that is being printed. It is nil between errors.
	message *excerpt
	// inTestOutput is true while the lines are a test's own output. It hides them from the other readers.
	inTestOutput bool
	// whyUnknown, if set, explains an unknown status better than "the output ends early".
	whyUnknown string
	files      int
	// doubt, if set, says why the runner may have failed although it shows only passes.
	doubt string
	// sourceExtensions, such as ".rb", are used to find a failure's file in its message if it has no module.
	sourceExtensions []string
}

// An entry is a test, or a module that did not load, while its details may still change.
type entry struct {
	module, name, fullName string
	state                  State
	message                *excerpt
	// sections are the parts of the output that have named this failure.
	sections section
}

// A section is a part of the output. Many runners name one failure in several sections.
type section uint8

const (
	// listSection has a line for each test, printed as the tests run.
	listSection section = 1 << iota
	// detailSection has each failure with its message.
	detailSection
	// recapSection repeats the failures at the end.
	recapSection
)

func (c *collector) collected() *collector { return c }

// readLine is the default for readers of a report that is not made of lines.
func (c *collector) readLine(string) {}

// finish is the default for readers that hold nothing back.
func (c *collector) finish() {}

// beginRun records the first line of a run. An earlier run that had no summary is incomplete.
func (c *collector) beginRun() {
	if c.inRun {
		c.markIncomplete()
		c.addToTotal(c.countsSoFar())
	}
	c.closeFailures()
	c.message = nil
	c.markRunning()
}

// markRunning records a line that only a run in progress prints. A summary must follow.
func (c *collector) markRunning() {
	c.recognized = true
	c.inRun = true
}

// endRun records a run's summary, with the runner's own counts.
func (c *collector) endRun(reported counts) {
	c.addToTotal(reported)
	c.recognized = true
	c.sawSummary = true
	c.inRun = false
	c.truncated = false
	c.inTestOutput = false
	c.message = nil
}

// markRed records that something failed.
func (c *collector) markRed() {
	c.recognized = true
	c.red = true
}

// markBuildError records that something did not compile or load.
func (c *collector) markBuildError() {
	c.recognized = true
	c.buildError = true
}

// markIncomplete records that results are missing, so the status cannot be green.
func (c *collector) markIncomplete() {
	c.incomplete = true
}

// addToTotal adds counts that replace those of the current run's names and progress marks.
func (c *collector) addToTotal(n counts) {
	// A count that was found by subtraction can be negative in damaged output.
	c.total.passed += max(n.passed, 0)
	c.total.failed += max(n.failed, 0)
	c.total.skipped += max(n.skipped, 0)
	c.named = counts{}
	c.progress = counts{}
}

// countsSoFar returns the best counts for a run that has no summary yet.
func (c *collector) countsSoFar() counts {
	return counts{
		passed:  max(c.named.passed, c.progress.passed),
		failed:  max(c.named.failed, c.progress.failed),
		skipped: max(c.named.skipped, c.progress.skipped),
	}
}

// progressMarks has the characters that a runner prints for each state in a row such as "..F.".
type progressMarks struct{ passed, failed, skipped string }

// countProgressMarks counts the tests in a row such as "..F.". The module is "" if the output names none.
func (c *collector) countProgressMarks(module, row string, marks progressMarks) {
	for _, mark := range row {
		var state State
		switch {
		case strings.ContainsRune(marks.passed, mark):
			state = Passed
		case strings.ContainsRune(marks.failed, mark):
			state = Failed
			c.markRed()
		case strings.ContainsRune(marks.skipped, mark):
			state = Skipped
		}
		c.progress.add(state)
		c.addModule(module, countOf(state))
	}
}

// addModule records that a module ran, with any of its tests that addTest has not counted.
func (c *collector) addModule(id string, n counts) {
	c.modules.addCounts(Module{ID: id, Passed: max(n.passed, 0), Skipped: n.skipped})
}

// addEmptyModule records a module of which the runner says that it ran no test.
func (c *collector) addEmptyModule(id string) {
	c.modules.addCounts(Module{ID: id, IsEmpty: true})
}

// addTest counts and lists a test. It returns the excerpt for the message, or nil unless the test is a listed failure.
func (c *collector) addTest(module, name, fullName string, state State) *excerpt {
	c.countTest(module, state)
	listed := c.listTest(module, name, fullName, state)
	if listed == nil {
		return nil
	}
	return listed.message
}

func (c *collector) countTest(module string, state State) {
	c.named.add(state)
	c.addModule(module, countOf(state))
}

// listTest lists a test without counting it. It returns nil if the list is full.
func (c *collector) listTest(module, name, fullName string, state State) *entry {
	if state != Failed {
		if len(c.otherTests) >= maxListed {
			return nil
		}
		test := newEntry(module, name, fullName, state)
		c.otherTests = append(c.otherTests, test)
		return test
	}

	c.markRed()
	if len(c.failures) >= maxFailures {
		return nil
	}
	failure := newEntry(module, name, fullName, Failed)
	failure.message = &excerpt{}
	c.failures = append(c.failures, failure)
	return failure
}

func newEntry(module, name, fullName string, state State) *entry {
	return &entry{
		module:   clip(module),
		name:     clip(name),
		fullName: clip(fullName),
		state:    state,
		sections: listSection,
	}
}

// addFailure records a failed test. If another section has named it already, the two are joined.
// It returns the excerpt for the message, or nil if the failure has a message already or the list is full.
func (c *collector) addFailure(in section, module, name, fullName string) *excerpt {
	failure := c.findFailure(in, module, name, fullName)
	if failure == nil {
		if len(c.failures) == maxFailures {
			// This may repeat a failure that was not listed, so leave the counting to the summary.
			return nil
		}
		c.countTest(module, Failed)
		failure = c.listTest(module, name, fullName, Failed)
		failure.sections = in
	}
	failure.sections |= in
	if failure.module == "" {
		failure.module = clip(module)
	}
	if len(fullName) > len(failure.fullName) {
		failure.fullName = clip(fullName)
	}
	if !failure.message.isEmpty() {
		return nil
	}
	return failure.message
}

// findFailure returns a failure of this name that the section has not named yet, or nil.
// It prefers one whose full name is the same too.
func (c *collector) findFailure(in section, module, name, fullName string) *entry {
	name = firstBytes(name, maxNameBytes)
	var firstMatch *entry
	for _, failure := range c.openFailures() {
		namedInSection := failure.sections&in != 0
		if namedInSection || failure.name != name {
			continue
		}
		bothHaveModules := failure.module != "" && module != ""
		if bothHaveModules && failure.module != module {
			continue
		}
		if failure.fullName == fullName {
			return failure
		}
		if firstMatch == nil {
			firstMatch = failure
		}
	}
	return firstMatch
}

// openFailures returns the failures that a later section may name again.
func (c *collector) openFailures() []*entry {
	return c.failures[c.firstOpenFailure:]
}

// closeFailures makes addFailure treat every later failure as a new one.
func (c *collector) closeFailures() {
	c.firstOpenFailure = len(c.failures)
}

// addLoadError records a module that did not compile or load. It returns the excerpt for the reason.
func (c *collector) addLoadError(module string) *excerpt {
	c.markBuildError()
	if len(c.loadErrors) == maxFailures {
		return nil
	}
	reason := &excerpt{}
	c.loadErrors = append(c.loadErrors, &entry{module: clip(module), message: reason})
	return reason
}

// addRunError records an error outside any test. It returns the excerpt for the rest of the text.
func (c *collector) addRunError(text string) *excerpt {
	c.markRed()
	if len(c.runErrors) == maxRunErrors {
		return nil
	}
	message := &excerpt{}
	message.addText(text)
	c.runErrors = append(c.runErrors, message)
	return message
}

func (c *collector) lacksSummary() bool { return c.inRun || !c.sawSummary }

func (c *collector) status() report.RunStatus {
	switch {
	case c.buildError:
		return report.BuildError
	case c.red || c.total.failed > 0:
		return report.Red
	case c.lacksSummary() || c.incomplete || c.truncated:
		return report.UnknownRun
	case c.total.passed > 0 || c.passedUncounted:
		return report.Green
	default:
		return report.NoTests
	}
}

// toRun returns the result. It must be called only once, after the reader has finished.
func (c *collector) toRun(format string) Run {
	failuresUncounted := c.total.failed == 0 && c.named.failed > 0
	if c.lacksSummary() || failuresUncounted {
		c.addToTotal(c.countsSoFar())
	}

	run := Run{
		Format:  format,
		Status:  c.status(),
		Passed:  c.total.passed,
		Failed:  c.total.failed,
		Skipped: c.total.skipped,
		Files:   c.files,
		Doubt:   c.doubt,
	}
	for _, message := range c.runErrors {
		run.Errors = append(run.Errors, message.String())
	}
	switch {
	case run.Status == report.UnknownRun:
		run.Why = cmp.Or(c.whyUnknown, whyUnfinished)
	case run.Status == report.Red && run.Failed == 0:
		const maxBytes = 160
		withoutStack, _, _ := strings.Cut(strings.Join(run.Errors, " "), "   at ")
		start := clip(firstBytes(withoutStack, maxBytes))
		run.Why = cmp.Or(strings.Join(strings.Fields(start), " "), "the runner reports a failure, but the output names no test")
	}

	for _, loadError := range c.loadErrors {
		reason := cmp.Or(loadError.message.String(), "failed to build or load")
		c.modules.addLoadError(c.moduleOf(loadError), reason)
	}
	for _, test := range slices.Concat(c.failures, c.otherTests) {
		c.modules.addTest(c.moduleOf(test), Test{
			Name:     test.name,
			FullName: test.fullName,
			State:    test.state,
			Message:  test.message.String(),
		})
	}
	run.Modules = c.modules.all
	return run
}

func (c *collector) moduleOf(e *entry) string {
	if e.module != "" || c.sourceExtensions == nil {
		return e.module
	}
	return fileInMessage(e.message.String(), c.sourceExtensions...)
}
