package testrun

import (
	"cmp"
	"encoding/json"

	"github.com/gatehouse/gatehouse/checks/report"
)

type guardReport struct {
	Modules []guardModule `json:"testModules"`
	Errors  []guardError  `json:"unhandledErrors"`
	Reason  string        `json:"reason"`
}

type guardModule struct {
	ID    string      `json:"moduleId"`
	Tests []guardTest `json:"tests"`
}

type guardTest struct {
	Name     string       `json:"name"`
	FullName string       `json:"fullName"`
	State    State        `json:"state"`
	Errors   []guardError `json:"errors,omitempty"`
}

type guardError struct {
	Name    string `json:"name,omitempty"`
	Message string `json:"message"`
}

// TDDGuardJSON is the run as tdd-guard's test.json. tdd-guard goes by the listed tests alone,
// so one is made up where the output named none that shows the status.
func (r Run) TDDGuardJSON() []byte {
	out := guardReport{Modules: []guardModule{}, Errors: []guardError{}, Reason: "failed"}
	listed := map[State]bool{}
	for _, module := range r.Modules {
		tests := guardTests(module, r.Status)
		for _, test := range tests {
			listed[test.State] = true
		}
		if len(tests) > 0 {
			out.Modules = append(out.Modules, guardModule{module.ID, tests})
		}
	}
	for _, text := range r.Errors {
		out.Errors = append(out.Errors, guardError{"Error", text})
	}
	standIn := func(name string, state State, errors ...guardError) {
		if !listed[state] {
			out.Modules = append(out.Modules, guardModule{r.Format, []guardTest{{name, name, state, errors}}})
		}
	}
	switch r.Status {
	case report.Green:
		out.Reason = "passed"
		standIn("all tests", Passed)
	case report.NoTests:
		out.Reason = "passed"
	case report.Red:
		standIn("test run", Failed, guardError{Message: cmp.Or(r.Why, "the run failed")})
	case report.BuildError:
		standIn(guardLoadFailure, Failed, guardError{Message: "the build failed"})
	default:
		out.Reason = "interrupted"
	}
	// These types always encode.
	text, _ := json.MarshalIndent(out, "", "  ")
	return append(text, '\n')
}

const guardLoadFailure = "Module failed to load (Error)"

func guardTests(module Module, status report.RunStatus) (tests []guardTest) {
	// tdd-guard would take an unfinished or all-skipped run's tests for green.
	if status == report.UnknownRun || status == report.NoTests {
		return nil
	}
	if module.Error != "" {
		tests = append(tests, guardTest{guardLoadFailure, guardLoadFailure, Failed, []guardError{{Message: module.Error}}})
	}
	for _, test := range module.Tests {
		converted := guardTest{Name: test.Name, FullName: test.FullName, State: test.State}
		if test.Message != "" {
			converted.Errors = []guardError{{Message: test.Message}}
		}
		tests = append(tests, converted)
	}
	return tests
}
