package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// testState is what the runs say about the edited file. Among failures, a greater state outranks a lesser one.
type testState int

const (
	notRun     testState = iota // no test has run
	unrelated                   // the tests that ran are about other code
	uncertain                   // the result is not known, or it is not known whether the tests reach the file
	passing                     // the file's tests pass
	unresolved                  // they fail before any assertion
	failing                     // one fails on an assertion
	broken                      // production code does not build or load
)

func (s testState) mayReachFile() bool { return s != notRun && s != unrelated }

// testEvidence is what one run says about the edited file.
type testEvidence struct {
	state testState
	// summary says the state in words that fit into a sentence.
	summary string
	// messages is the text of the failures.
	messages string
	// failingCode is the code of the failing tests and of their helpers.
	failingCode source.Tokens
	// brokenLines are the lines of the edited file that do not build or load.
	brokenLines []int
}

// evidence returns what the newest run that may reach the file says, or else what the newest run says.
func (a *editAnalysis) evidence() *testEvidence {
	if a.cachedEvidence == nil {
		a.cachedEvidence = new(a.findEvidence())
	}
	return a.cachedEvidence
}

func (a *editAnalysis) state() testState { return a.evidence().state }

func (a *editAnalysis) findEvidence() testEvidence {
	newest := testEvidence{state: notRun, summary: "no test has been run"}
	for i, run := range a.Runs {
		found := a.evidenceOfRun(run)
		if found.state.mayReachFile() {
			return found
		}
		if i == 0 {
			newest = found
		}
	}
	return newest
}

// stateOfFile returns what the runs say about another file.
func (a *editAnalysis) stateOfFile(file string) testState {
	state, ok := a.statesOfFiles[file]
	if !ok {
		state = newEditAnalysis(Edit{Path: file, Files: a.Files, Runs: a.Runs}).state()
		a.statesOfFiles[file] = state
	}
	return state
}

func (a *editAnalysis) evidenceOfRun(run evidence.Record) testEvidence {
	if a.language == nil {
		return testEvidence{state: uncertain}
	}
	if run.Status == report.NoTests && run.Why != "" {
		return testEvidence{state: notRun, summary: "the last run reached no test (" + gate.Printable(run.Why) + ")"}
	}
	if run.Status == report.NoTests {
		return testEvidence{state: notRun, summary: "the last run had no tests, or skipped them all"}
	}
	failures := run.Failures()
	failsWithoutDetail := run.Status != report.Green && len(failures) == 0
	isUnclear := run.Status == report.UnknownRun || failsWithoutDetail
	if isUnclear && a.target.ByModule(run.Scope, reach.WholeRun) != reach.Unreached {
		return testEvidence{state: uncertain, summary: "the last run does not show what failed, if anything"}
	}
	if NamesNoFailure(run) && a.target.ByModule(run.Scope, reach.WholeRun) != reach.Unreached {
		return testEvidence{state: uncertain, summary: "the last run names no failing test; run the failing file alone"}
	}
	if found, ok := a.evidenceOfFailures(run, failures); ok {
		return found
	}
	if a.ranTestsOfFile(run) {
		return testEvidence{state: passing, summary: "the tests are green"}
	}
	subject := a.relativeToRoot(subjectOf(run, failures))
	return testEvidence{
		state:   unrelated,
		summary: fmt.Sprintf("the last run was of %s, which does not reach this file", subject),
	}
}

// ranTestsOfFile reports whether a run had tests that may reach the edited file.
func (a *editAnalysis) ranTestsOfFile(run evidence.Record) bool {
	// What a runner prints may leave out the files that pass. A reporter lists them all.
	listsAllModules := run.IsFromReporter()
	// go test does not count the tests that pass.
	mayHavePasses := run.Status == report.Green || run.Passed > 0 || run.Format == "go"
	if !listsAllModules && mayHavePasses && run.Spans(a.Path) {
		return true
	}
	if len(run.Modules) == 0 {
		return a.target.ByModule(run.Scope, reach.WholeRun) != reach.Unreached
	}
	return slices.ContainsFunc(run.Modules, func(m testrun.Module) bool { return a.target.ByModule(run.Scope, m.ID) != reach.Unreached })
}

// subjectOf says in a message what a run tested.
func subjectOf(run evidence.Record, failures []evidence.Failure) string {
	places := strings.Join(run.Places(), ", ")
	if len(failures) > 0 {
		return cmp.Or(failures[0].Module, places)
	}
	if len(run.Modules) > 0 {
		return cmp.Or(run.Modules[0].ID, places)
	}
	return places
}

func (a *editAnalysis) relativeToRoot(file string) string {
	return strings.TrimPrefix(file, a.Files.Root+"/")
}
