package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// maxFailures bounds how many direct failures are read, and how many indirect ones.
const maxFailures = 50

// FailsOnAssertion reports whether any test of a run got as far as checking something.
func FailsOnAssertion(run evidence.Record) bool {
	return slices.ContainsFunc(run.Failures(), isFailedAssertion)
}

// NamesNoFailure reports whether a run is red and does not show why, as when its output was cut.
func NamesNoFailure(run evidence.Record) bool {
	isExplained := func(failure evidence.Failure) bool {
		return failure.Test.Name != "" || source.MentionsUnresolved(failure.Message)
	}
	return run.Status == report.Red && !slices.ContainsFunc(run.Failures(), isExplained)
}

func isFailedAssertion(failure evidence.Failure) bool {
	return failure.Test.Name != "" && !source.IsUnresolved(failure.Message)
}

// evidenceOfFailures reports false if none of the failures can reach the edited file.
func (a *editAnalysis) evidenceOfFailures(run evidence.Record, failures []evidence.Failure) (testEvidence, bool) {
	var fromDirect, fromIndirect testEvidence
	reachOfModule := map[string]reach.Reach{}
	counts := map[reach.Reach]int{}
	for _, failure := range failures {
		moduleReach, ok := reachOfModule[failure.Module]
		if !ok {
			moduleReach = a.target.ByModule(run.Scope, failure.Module)
			reachOfModule[failure.Module] = moduleReach
		}
		counts[moduleReach]++
		if counts[moduleReach] > maxFailures {
			if moduleReach == reach.Direct && fromDirect.state == unresolved {
				// One of the rest may fail on an assertion.
				return testEvidence{state: uncertain, summary: "too many tests fail to read them all"}, true
			}
			continue
		}
		switch moduleReach {
		case reach.Direct:
			a.addDirectFailure(&fromDirect, run, failure)
		case reach.Indirect:
			a.addIndirectFailure(&fromIndirect, run, failure)
		}
	}
	if counts[reach.Direct] > 0 {
		return fromDirect, true
	}
	return fromIndirect, counts[reach.Indirect] > 0
}

func (a *editAnalysis) addDirectFailure(found *testEvidence, run evidence.Record, failure evidence.Failure) {
	if isFailedAssertion(failure) {
		found.raiseTo(failing, fmt.Sprintf("%.100q fails", failure.Test.Name))
	} else {
		found.raiseTo(unresolved, fmt.Sprintf("the test fails before any assertion (%.160s)", errorLine(failure.Message)))
		for _, fault := range a.faultsInProduction(run, failure.Message) {
			found.raiseTo(broken, "the failure is in production code")
			if fault.file == a.Path {
				found.brokenLines = append(found.brokenLines, fault.line)
			}
		}
	}
	found.messages += failure.Message + "\n"
	found.failingCode = append(found.failingCode, a.codeOfFailure(run, failure)...)
}

func (a *editAnalysis) addIndirectFailure(found *testEvidence, run evidence.Record, failure evidence.Failure) {
	module := cmp.Or(a.relativeToRoot(failure.Module), "the last run")
	found.state = uncertain
	found.summary = "the failure in " + module + " may or may not reach this file"
	// The test may still call a function by its name, through a fixture or a file that only re-exports.
	if isFailedAssertion(failure) {
		found.failingCode = append(found.failingCode, a.codeOfFailure(run, failure)...)
	}
}

// raiseTo keeps the first summary of the greatest state.
func (e *testEvidence) raiseTo(state testState, summary string) {
	if state > e.state {
		e.state = state
		e.summary = summary
	}
}

// errorLine returns the line of a message that says what is missing, or else its first line.
func errorLine(message string) string {
	lines := strings.Split(message, "\n")
	for _, line := range lines {
		if source.MentionsUnresolved(line) {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[0])
}

// codeOfFailure returns the failing test with its helpers. If it cannot be found, all the tests of its module stand in.
func (a *editAnalysis) codeOfFailure(run evidence.Record, failure evidence.Failure) source.Tokens {
	var code, otherTests source.Tokens
	var helpers []*source.Decl
	fullName := underscoresAsSpaces(cmp.Or(failure.Test.FullName, failure.Test.Name))
	for _, file := range append(a.testOutlines(run, failure.Module), a.after) {
		helpers = append(helpers, file.Helpers()...)
		for _, test := range file.TestCode() {
			isNamed := test.Kind == source.TestBlock && hasWord(fullName, underscoresAsSpaces(test.Name))
			switch {
			case isNamed && test.IsTest():
				code = appendTest(code, test.Decl)
			case isNamed:
				// Its subtests count only if they are named too.
				code = append(code, test.OwnCode()...)
			case test.IsTest():
				otherTests = appendTest(otherTests, test.Decl)
			}
		}
	}
	if len(code) == 0 {
		code = otherTests
	}
	return appendUsedHelpers(code, helpers)
}

// underscoresAsSpaces undoes what some runners do to a test's name.
func underscoresAsSpaces(name string) string { return strings.ReplaceAll(name, "_", " ") }

func appendTest(code source.Tokens, test *source.Decl) source.Tokens {
	code = append(code, test.Extras...)
	return append(code, test.Body...)
}

// appendUsedHelpers adds the helpers that the code names, and those that run before every test.
func appendUsedHelpers(code source.Tokens, helpers []*source.Decl) source.Tokens {
	used := textsOfTokens(code)
	for _, helper := range helpers {
		isSetup := helper.Name == "" || strings.HasPrefix(strings.ToLower(helper.Name), "setup")
		if isSetup || used[helper.Name] {
			code = append(code, helper.Body...)
			used.add(helper.Body)
		}
	}
	return code
}
