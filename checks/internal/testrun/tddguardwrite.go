package testrun

import (
	"cmp"
	"encoding/json"

	"github.com/gatehouse/gatehouse/checks/report"
)

// tddGuardLoadErrorName is the name of the test that stands for a module that did not load.
const tddGuardLoadErrorName = "Module failed to load (Error)"

// tddGuardReport is tdd-guard's test.json.
type tddGuardReport struct {
	Modules []tddGuardModule `json:"testModules"`
	Errors  []tddGuardError  `json:"unhandledErrors"`
	// Reason is "passed", "failed" or "interrupted".
	Reason string `json:"reason"`
}

type tddGuardModule struct {
	ID    string         `json:"moduleId"`
	Tests []tddGuardTest `json:"tests"`
}

type tddGuardTest struct {
	Name     string          `json:"name"`
	FullName string          `json:"fullName"`
	State    State           `json:"state"`
	Errors   []tddGuardError `json:"errors,omitempty"`
}

type tddGuardError struct {
	Name    string `json:"name,omitempty"`
	Message string `json:"message"`
}

// TDDGuardJSON returns the run as tdd-guard's test.json. tdd-guard looks only at the listed tests,
// so a placeholder test is added if none of them shows the run's status.
func (r Run) TDDGuardJSON() []byte {
	out := tddGuardReport{Modules: []tddGuardModule{}, Errors: []tddGuardError{}}
	for _, message := range r.Errors {
		out.Errors = append(out.Errors, tddGuardError{Name: "Error", Message: message})
	}
	// tdd-guard would take the tests of an unfinished or all-skipped run for a green run.
	if r.Status != report.UnknownRun && r.Status != report.NoTests {
		for _, module := range r.Modules {
			out.addModule(module)
		}
	}

	switch r.Status {
	case report.Green:
		out.Reason = "passed"
		out.addPlaceholder(r.Format, "all tests", Passed, "")
	case report.NoTests:
		out.Reason = "passed"
	case report.Red:
		out.Reason = "failed"
		out.addPlaceholder(r.Format, "test run", Failed, cmp.Or(r.Why, "the run failed"))
	case report.BuildError:
		out.Reason = "failed"
		out.addPlaceholder(r.Format, tddGuardLoadErrorName, Failed, "the build failed")
	default:
		out.Reason = "interrupted"
	}

	// Encoding these types cannot fail.
	text, _ := json.MarshalIndent(out, "", "  ")
	return append(text, '\n')
}

// addModule adds a module, unless it has neither a test nor an error.
func (r *tddGuardReport) addModule(module Module) {
	var tests []tddGuardTest
	if module.Error != "" {
		tests = append(tests, newTDDGuardTest(tddGuardLoadErrorName, tddGuardLoadErrorName, Failed, module.Error))
	}
	for _, test := range module.Tests {
		tests = append(tests, newTDDGuardTest(test.Name, test.FullName, test.State, test.Message))
	}
	if len(tests) > 0 {
		r.Modules = append(r.Modules, tddGuardModule{ID: module.ID, Tests: tests})
	}
}

// addPlaceholder adds a made-up test, unless the report has a test in this state already.
func (r *tddGuardReport) addPlaceholder(moduleID, name string, state State, message string) {
	for _, module := range r.Modules {
		for _, test := range module.Tests {
			if test.State == state {
				return
			}
		}
	}
	placeholder := newTDDGuardTest(name, name, state, message)
	r.Modules = append(r.Modules, tddGuardModule{ID: moduleID, Tests: []tddGuardTest{placeholder}})
}

func newTDDGuardTest(name, fullName string, state State, message string) tddGuardTest {
	test := tddGuardTest{Name: name, FullName: fullName, State: state}
	if message != "" {
		test.Errors = []tddGuardError{{Message: message}}
	}
	return test
}
