package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

// Run runs a POSIX command line, and returns its exit code. An error means that it did not start.
// Windows has no such shell, so the line is interpreted here: a committed command then means the same on every system.
func Run(ctx context.Context, job child.Job, line string) (int, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return -1, err
	}
	output := &lockedWriter{writer: job.Output}
	runner, err := interp.New(
		interp.Dir(job.Dir),
		interp.Env(expand.ListEnviron(job.Env...)),
		interp.StdIO(nil, output, output),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return runProgram }),
	)
	if err != nil {
		return -1, err
	}
	// This ends what the line left in the background.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = runner.Run(ctx, file)
	status, hasStatus := errors.AsType[interp.ExitStatus](err)
	switch {
	case ctx.Err() != nil:
		return -1, nil
	case hasStatus:
		return int(status), nil
	default:
		return 0, err
	}
}

// The exit codes with which a shell says that a program did not run to its end.
const (
	notStarted = 127
	crashed    = 128
)

func runProgram(ctx context.Context, argv []string) error {
	shell := interp.HandlerCtx(ctx)
	argv, err := resolveProgram(shell, argv)
	if err != nil {
		fmt.Fprintln(shell.Stderr, err)
		return interp.ExitStatus(notStarted)
	}
	cmd := child.Command(ctx, shell.Dir, argv...)
	cmd.Env = exportedVariables(shell.Env)
	cmd.Stdin = shell.Stdin
	cmd.Stdout = shell.Stdout
	cmd.Stderr = shell.Stderr
	code, err := child.Run(cmd)
	switch {
	case err != nil:
		fmt.Fprintln(shell.Stderr, err)
		return interp.ExitStatus(notStarted)
	case code == 0:
		return nil
	case code < 0 || code > 255:
		// A shell's exit code has one byte, in which 256 would be a success.
		return interp.ExitStatus(crashed)
	default:
		return interp.ExitStatus(code)
	}
}

// resolveProgram gives the program its whole path. A script that Windows cannot start, such as ./test.sh, goes to sh.
func resolveProgram(shell interp.HandlerContext, argv []string) ([]string, error) {
	program, err := interp.LookPathDir(shell.Dir, shell.Env, argv[0])
	if err == nil && !strings.HasSuffix(program, ".sh") {
		return append([]string{program}, argv[1:]...), nil
	}
	if _, statErr := os.Stat(absolutePath(shell.Dir, argv[0])); statErr != nil {
		return nil, err
	}
	return append([]string{"sh"}, argv...), nil
}

func exportedVariables(environment expand.Environ) []string {
	var variables []string
	for name, variable := range environment.Each {
		if variable.Exported && variable.Kind == expand.String {
			variables = append(variables, name+"="+variable.String())
		}
	}
	return variables
}

// lockedWriter lets the programs of a pipe write to one place at the same time.
type lockedWriter struct {
	mutex  sync.Mutex
	writer io.Writer
}

func (l *lockedWriter) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.writer.Write(data)
}
