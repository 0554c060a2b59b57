package evidence

import (
	"io"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// Import reads a run that was made elsewhere. The command that made it, and its exit code, are optional.
// It does not count for source that is newer than the reports. Their time is zero if it is not known.
func Import(e *event.Event, reports []io.Reader, written time.Time, command string, exitCode *int) (Record, error) {
	start := runStart{time: written}
	if written.IsZero() {
		// The tests may be running now, at the other end of a pipe.
		start = startNow(e.Project())
	}
	var runs []testrun.Run
	for _, output := range reports {
		run, err := testrun.Read(output)
		if err != nil {
			return Record{}, err
		}
		runs = append(runs, run)
	}
	suite := runners.TestCommand{Command: command, Dir: e.Dir}
	record := newRecord(e.Project(), suite, testrun.Merge(runs...))
	record.checkIdleRun(suite.LastInvocation(e.Project()))
	if exitCode != nil {
		record.setExitCode(*exitCode)
	}
	record.start = start
	record.removeSecrets(e.Dir)
	return record, nil
}

// newRecord describes a run of a test command that has just ended.
func newRecord(p *project.Project, s runners.TestCommand, run testrun.Run) Record {
	return Record{Run: run, Command: s.Command, Scope: s.LastInvocation(p).Scope(p), Suite: s.Suite(p), Time: time.Now()}
}
