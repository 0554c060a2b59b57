package evidence

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

const defaultDeadline = 10 * time.Minute

// Execute runs argv or, if that is empty, the project's own command for the target.
func Execute(e *event.Event, argv []string, targetText string, echo io.Writer) (Record, error) {
	p := e.Project()
	config, err := p.Config()
	if err != nil {
		return Record{}, err
	}
	suite, argv, err := prepare(p, e.Dir, argv, targetText)
	if err != nil {
		return Record{}, err
	}
	deadline := config.Test.Timeout.Or(defaultDeadline)
	ctx, cancel := context.WithTimeout(e.Context, deadline)
	defer cancel()
	began := time.Now()
	run, code, ending, err := capture(ctx, suite.Dir, argv, echo)
	if err != nil || e.Context.Err() != nil {
		return Record{}, fmt.Errorf("%s did not run to its end: %w", suite.Command, cause(e.Context, err))
	}
	record := circumstances(p, run, suite)
	record.consultReports(p, lastInvocation(p, suite), began)
	switch {
	case ctx.Err() != nil:
		if record.Status != report.Red {
			record.Status = report.UnknownRun
		}
		record.Why = fmt.Sprintf("they were stopped after %s; give a target, or raise timeout under [test] in %s", deadline, project.ConfigFile)
	default:
		record.Run, record.ExitCode = record.Exited(code), &code
	}
	if record.Status != report.Green && len(record.Failures()) == 0 && ending != "" && record.Status != report.NoTests {
		record.Errors = append(record.Errors, ending)
	}
	return record, nil
}

func cause(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func prepare(p *project.Project, dir string, argv []string, targetText string) (Suite, []string, error) {
	if len(argv) > 0 {
		var quoted []string
		for _, arg := range argv {
			quoted = append(quoted, shell.Quote(arg))
		}
		return Suite{Command: strings.Join(quoted, " "), Dir: dir}, argv, nil
	}
	t, err := parseTarget(p, dir, targetText)
	if err != nil {
		return Suite{}, nil, err
	}
	suite, err := FindSuite(p, t.folder(dir))
	if err == nil {
		suite.Command, err = t.narrow(suite)
	}
	return suite, []string{"sh", "-c", suite.Command}, err
}

// capture reads a program's output while it runs. ending is the last of that output.
func capture(ctx context.Context, dir string, argv []string, echo io.Writer) (run testrun.Run, code int, ending string, err error) {
	reader, writer := io.Pipe()
	var last tail
	cmd := child.Command(ctx, dir, argv...)
	// CI keeps runners out of watch mode.
	cmd.Env = append(os.Environ(), "CI=true")
	if cmd.Stdout = io.MultiWriter(writer, &last); echo != nil {
		cmd.Stdout = io.MultiWriter(writer, &last, echo)
	}
	cmd.Stderr = cmd.Stdout
	go func() {
		var startErr error
		code, startErr = child.Run(cmd)
		writer.CloseWithError(startErr)
	}()
	run, err = testrun.Read(reader)
	if _, restErr := io.Copy(io.Discard, reader); err == nil {
		err = restErr
	}
	return run, code, strings.TrimSpace(strings.ToValidUTF8(string(last), "")), err
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 2 << 10
	*t = append(*t, data[max(0, len(data)-kept):]...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}

// Import reads a run that was made elsewhere, by command if that is not empty.
func Import(e *event.Event, reports []io.Reader, command string, exitCode *int) (Record, error) {
	var runs []testrun.Run
	for _, output := range reports {
		run, err := testrun.Read(output)
		if err != nil {
			return Record{}, err
		}
		runs = append(runs, run)
	}
	record := circumstances(e.Project(), testrun.Merge(runs...), Suite{Command: command, Dir: e.Dir})
	if exitCode != nil {
		record.Run, record.ExitCode = record.Exited(*exitCode), exitCode
	}
	return record, nil
}

func circumstances(p *project.Project, run testrun.Run, suite Suite) Record {
	return Record{Run: run, Command: suite.Command, Scope: lastInvocation(p, suite).scope(p), Time: time.Now()}
}

func lastInvocation(p *project.Project, suite Suite) invocation {
	commands, _ := shell.Parse(suite.Command, suite.Dir)
	if tests := testCommands(p, commands); len(tests) > 0 && project.Exists(tests[len(tests)-1].Dir) {
		return tests[len(tests)-1].invocation
	}
	return invocation{Command: shell.Command{Dir: suite.Dir}}
}
