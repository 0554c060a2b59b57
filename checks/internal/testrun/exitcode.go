package testrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A shell exits with these codes when it cannot start a command.
const (
	exitCannotExecute = 126
	exitNotFound      = 127
)

// Exited returns the run, corrected by the exit code of its command. It never makes a run green.
func (r Run) Exited(code int) Run {
	hasCause := r.Status == report.NoTests && r.Why != ""
	if code == 0 || hasCause {
		return r
	}
	notStarted := code == exitCannotExecute || code == exitNotFound
	switch {
	case r.Format == "" && notStarted:
		r.Status = report.NoTests
		r.Why = fmt.Sprintf(
			"the shell could not start the runner (exit code %d); check that it is installed and on the PATH", code)
	case r.Status == report.Green:
		r.Status = report.Red
		r.Why = fmt.Sprintf("the output shows no failure, but the command exited with code %d", code)
	case r.Status == report.NoTests && !r.isNoTestsExitCode(code):
		r.Status = report.Red
		r.Why = fmt.Sprintf("the output shows no tests, and the command exited with code %d", code)
	}
	return r
}

// isNoTestsExitCode tells whether one of the run's runners exits with this code when it finds no tests.
func (r Run) isNoTestsExitCode(code int) bool {
	names := strings.Split(r.Format, formatSeparator)
	for _, f := range newFormats() {
		if slices.Contains(names, f.name) && slices.Contains(f.noTestsExitCodes, code) {
			return true
		}
	}
	return false
}
