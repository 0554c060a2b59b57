package evidence

import (
	"io"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// Import reads a run that was made elsewhere. The command that made it, and its exit code, are optional.
func Import(e *event.Event, reports []io.Reader, command string, exitCode *int) (Record, error) {
	var runs []testrun.Run
	for _, output := range reports {
		run, err := testrun.Read(output)
		if err != nil {
			return Record{}, err
		}
		runs = append(runs, run)
	}
	suite := Suite{Command: command, Dir: e.Dir}
	record := suite.newRecord(e.Project(), testrun.Merge(runs...))
	record.checkIdleRun(suite.lastInvocation(e.Project()))
	if exitCode != nil {
		record.setExitCode(*exitCode)
	}
	record.removeSecrets(e.Dir)
	return record, nil
}

// newRecord describes a run of the suite that has just ended.
func (s Suite) newRecord(p *project.Project, run testrun.Run) Record {
	return Record{Run: run, Command: s.Command, Scope: s.lastInvocation(p).scope(p), Time: time.Now()}
}

// lastInvocation returns the suite's last test command or, if none is recognised, one that covers the suite's folder.
func (s Suite) lastInvocation(p *project.Project) invocation {
	commands, _ := shell.Parse(s.Command, s.Dir)
	tests := findTestCommands(p, commands)
	if len(tests) > 0 {
		last := tests[len(tests)-1]
		if project.Exists(last.Dir) {
			return last.invocation
		}
	}
	return invocation{Command: shell.Command{Dir: s.Dir}}
}
