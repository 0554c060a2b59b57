package evidence

import (
	"cmp"
	"context"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// RunApart runs tests in a copy of the project, with these variables. The record has no secrets, and is no evidence.
// Its last error is the end of the output, if the command failed and no failure says why.
func RunApart(ctx context.Context, command runners.TestCommand, variables []string) (Record, error) {
	result, err := runProcess(command.Dir, nil, func(job child.Job) (int, error) {
		job.Env = variables
		return shell.Run(ctx, job, command.Command)
	})
	record := Record{Run: result.run, Command: command.Command, ExitCode: &result.exitCode}
	if result.exitCode != 0 && len(record.Failures()) == 0 {
		record.Errors = append(record.Errors, result.outputTail)
	}
	record.removeSecrets(command.Dir)
	return record, cmp.Or(ctx.Err(), err)
}
