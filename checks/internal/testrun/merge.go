package testrun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

const formatSeparator = "+"

// A shell's own exit codes.
const cannotExecute, notFound = 126, 127

// Exited reconciles a run with its command's exit code. It never makes a run green.
func (r Run) Exited(code int) Run {
	switch {
	case code == 0:
	case r.Format == "" && (code == cannotExecute || code == notFound):
		r.Why = fmt.Sprintf("the shell could not start the runner (exit code %d); check that it is installed and on the PATH", code)
	case r.Status == report.Green:
		r.Status, r.Why = report.Red, fmt.Sprintf("the output shows no failure, but the command exited with code %d", code)
	case r.Status == report.NoTests && !meansNoTests(r.Format, code):
		r.Status, r.Why = report.Red, fmt.Sprintf("the output shows no tests, and the command exited with code %d", code)
	}
	return r
}

// Merge joins the runs of several reports, such as a folder of JUnit files.
// The worst status wins, and different formats are joined with "+".
func Merge(runs ...Run) Run {
	if len(runs) == 0 {
		return Run{Status: report.UnknownRun, Why: whyNoFormat}
	}
	merged := Run{Status: report.NoTests}
	var names []string
	var list listing
	for _, run := range runs {
		if severity(run.Status) > severity(merged.Status) {
			merged.Status, merged.Why = run.Status, run.Why
		}
		for name := range strings.SplitSeq(run.Format, formatSeparator) {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		merged.Coverage = cmp.Or(merged.Coverage, run.Coverage)
		merged.Passed += run.Passed
		merged.Failed += run.Failed
		merged.Skipped += run.Skipped
		merged.Errors = append(merged.Errors, run.Errors[:min(len(run.Errors), maxErrors-len(merged.Errors))]...)
		for _, module := range run.Modules {
			list.addModule(module.ID, module.Error)
			for _, test := range module.Tests {
				list.addTest(module.ID, test)
			}
		}
	}
	merged.Format, merged.Modules = strings.Join(names, formatSeparator), list.modules
	return merged
}

func severity(status report.RunStatus) int {
	switch status {
	case report.NoTests:
		return 0
	case report.Green:
		return 1
	case report.Red:
		return 3
	case report.BuildError:
		return 4
	default:
		return 2
	}
}

// listing groups tests by module, within the limits. Failures have room of their own.
type listing struct {
	modules                  []Module
	index                    map[string]int
	failures, others, broken int
}

func (l *listing) module(id string) *Module {
	at, known := l.index[id]
	if !known {
		if l.index == nil {
			l.index = map[string]int{}
		}
		at = len(l.modules)
		l.index[id], l.modules = at, append(l.modules, Module{ID: id})
	}
	return &l.modules[at]
}

func (l *listing) addModule(id, loadError string) {
	switch {
	case loadError != "" && l.broken < maxFailures:
		l.broken++
		if module := l.module(id); len(loadError) > len(module.Error) {
			module.Error = loadError
		}
	case id != "" && len(l.modules) < maxListed:
		l.module(id)
	}
}

func (l *listing) addTest(id string, test Test) {
	used, limit := &l.others, maxListed
	if test.State == Failed {
		used, limit = &l.failures, maxFailures
	}
	if *used < limit {
		*used++
		module := l.module(id)
		module.Tests = append(module.Tests, test)
	}
}
