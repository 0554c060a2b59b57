package testrun

import (
	"cmp"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	maxFailures = 200
	maxListed   = 2000
	maxErrors   = 20
	maxName     = 400

	whyUnfinished = "the output ends before the runner's summary, or part of the run never finished; run the tests again without cutting their output"
)

type counts struct{ passed, failed, skipped int }

func (c *counts) add(state State) {
	switch state {
	case Passed:
		c.passed++
	case Failed:
		c.failed++
	case Skipped:
		c.skipped++
	}
}

func (c counts) total() int { return c.passed + c.failed + c.skipped }

// A mention is one of the places where a runner names the same failure.
type mention uint8

const (
	inList mention = 1 << iota
	inDetail
	inRecap
)

type entry struct {
	module, name, fullName string
	state                  State
	message                *note
	mentions               mention
}

// A tally is the evidence that one reader has gathered, over any number of runs.
type tally struct {
	// seen is set only by lines that could hardly be another program's.
	seen bool
	// open: a run began and has not closed. abandoned: one never will.
	open, closed, abandoned bool
	// truncated: the host dropped output after the last summary.
	truncated   bool
	red, broken bool
	// passedUncounted: tests passed, but the runner does not say how many.
	passedUncounted bool
	// quoting: the coming lines are a test's own output.
	quoting bool

	// shown and dots count the current run's names and progress marks, until a summary replaces them.
	summed, shown, dots counts

	failures, others []*entry
	// runStart is where the current run's failures begin.
	runStart   int
	modules    listing
	loadErrors []*entry
	errors     []*note
	// note takes the lines of the message being printed.
	note *note
	// extension finds a failure's file in its message, for runners that name no module.
	extension string
}

func (t *tally) state() *tally { return t }

func (t *tally) end() {}

// begin notes a run's first line.
func (t *tally) begin() {
	if t.open {
		t.abandoned = true
		t.sum(t.unsummed())
	}
	t.runStart, t.note = len(t.failures), nil
	t.running()
}

// running notes a line that only a run in progress prints.
func (t *tally) running() { t.seen, t.open = true, true }

// summary closes a run with the runner's own counts.
func (t *tally) summary(c counts) {
	t.sum(c)
	t.seen, t.closed, t.open, t.truncated, t.quoting, t.note = true, true, false, false, false, nil
}

func (t *tally) sum(c counts) {
	t.summed.passed += max(c.passed, 0)
	t.summed.failed += max(c.failed, 0)
	t.summed.skipped += max(c.skipped, 0)
	t.shown, t.dots = counts{}, counts{}
}

func (t *tally) unsummed() counts {
	return counts{max(t.shown.passed, t.dots.passed), max(t.shown.failed, t.dots.failed), max(t.shown.skipped, t.dots.skipped)}
}

func (t *tally) markRed() { t.seen, t.red = true, true }

func (t *tally) module(id string) {
	if _, known := t.modules.index[id]; !known && len(t.modules.modules) < maxListed {
		t.modules.addModule(clip(id, maxName), "")
	}
}

// test counts and lists a test. Past the limits its entry is nil.
func (t *tally) test(module, name, fullName string, state State) *entry {
	t.shown.add(state)
	return t.list(module, name, fullName, state)
}

func (t *tally) list(module, name, fullName string, state State) *entry {
	list, limit := &t.others, maxListed
	if state == Failed {
		list, limit = &t.failures, maxFailures
		t.markRed()
	}
	if len(*list) >= limit {
		return nil
	}
	e := &entry{module: clip(module, maxName), name: clip(name, maxName), fullName: clip(fullName, maxName), state: state, mentions: inList}
	if state == Failed {
		e.message = &note{}
	}
	*list = append(*list, e)
	return e
}

// failure joins a mention to the failure that it repeats, or adds one. It returns the note
// for the message, which is nil if an earlier mention gave that.
func (t *tally) failure(at mention, module, name, fullName string) *note {
	e := t.repeated(at, module, name, fullName)
	if e == nil {
		if len(t.failures) == maxFailures {
			// Repeats can no longer be told, so only a summary counts these.
			return nil
		}
		e = t.test(module, name, fullName, Failed)
		e.mentions = 0
	}
	e.mentions |= at
	if e.module == "" {
		e.module = clip(module, maxName)
	}
	if len(fullName) > len(e.fullName) {
		e.fullName = clip(fullName, maxName)
	}
	if !e.message.empty() {
		return nil
	}
	return e.message
}

func (t *tally) repeated(at mention, module, name, fullName string) (match *entry) {
	name = name[:min(len(name), maxName)]
	for _, e := range t.failures[t.runStart:] {
		if e.mentions&at != 0 || e.name != name || e.module != module && e.module != "" && module != "" {
			continue
		}
		if e.fullName == fullName {
			return e
		}
		match = cmp.Or(match, e)
	}
	return match
}

// loadError notes a module that did not build or load, and returns the note for the reason.
func (t *tally) loadError(module string) *note {
	t.seen, t.broken = true, true
	if len(t.loadErrors) == maxFailures {
		return nil
	}
	e := &entry{module: clip(module, maxName), message: &note{}}
	t.loadErrors = append(t.loadErrors, e)
	return e.message
}

// runError notes a failure outside any test, and returns the note for the rest of it.
func (t *tally) runError(text string) *note {
	if t.markRed(); len(t.errors) == maxErrors {
		return nil
	}
	n := noteOf(text)
	t.errors = append(t.errors, n)
	return n
}

func (t *tally) status() report.RunStatus {
	switch {
	case t.broken:
		return report.BuildError
	case t.red || t.summed.failed > 0:
		return report.Red
	case t.open || t.abandoned || t.truncated || !t.closed:
		return report.UnknownRun
	case t.summed.passed > 0 || t.passedUncounted:
		return report.Green
	default:
		return report.NoTests
	}
}

func (t *tally) run(format string) Run {
	if t.open || !t.closed || t.summed.failed == 0 && t.shown.failed > 0 {
		t.sum(t.unsummed())
	}
	run := Run{Format: format, Status: t.status(), Passed: t.summed.passed, Failed: t.summed.failed, Skipped: t.summed.skipped}
	if run.Status == report.UnknownRun {
		run.Why = whyUnfinished
	}
	for _, e := range t.loadErrors {
		t.modules.addModule(t.moduleOf(e), cmp.Or(e.message.String(), "failed to build or load"))
	}
	for _, e := range append(t.failures, t.others...) {
		t.modules.addTest(t.moduleOf(e), Test{Name: e.name, FullName: e.fullName, State: e.state, Message: e.message.String()})
	}
	for _, n := range t.errors {
		run.Errors = append(run.Errors, n.String())
	}
	run.Modules = t.modules.modules
	return run
}

func (t *tally) moduleOf(e *entry) string {
	if e.module != "" || t.extension == "" {
		return e.module
	}
	return fileIn(e.message.String(), t.extension)
}

// progressMarks counts a row of one-letter results.
func (t *tally) progressMarks(marks, passed, failed, skipped string) {
	for _, mark := range marks {
		switch {
		case strings.ContainsRune(passed, mark):
			t.dots.passed++
		case strings.ContainsRune(failed, mark):
			t.dots.failed++
			t.markRed()
		case strings.ContainsRune(skipped, mark):
			t.dots.skipped++
		}
	}
}
