package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

func (c *cli) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [TARGET] [-- COMMAND...]",
		Short: "Run the tests and record the result",
		Example: examples(
			"gatehouse test",
			"gatehouse test tests/test_login.py",
			"gatehouse test -- go test -race ./...",
		),
		RunE: func(cmd *cobra.Command, args []string) error {
			var request checks.TestRequest
			argsBeforeDash := cmd.ArgsLenAtDash()
			hasDash := argsBeforeDash >= 0
			switch {
			case argsBeforeDash == 0:
				request.Command = args
			case !hasDash && len(args) <= 1:
				request.Target = optionalArg(args)
			default:
				return errors.New("give one target, or a command after --, as in: " + advice.Command("test -- go test ./pkg"))
			}
			if !c.asJSON {
				request.Output = runnerOutput(os.Stdout)
			}
			return c.showRun(c.RunTests(cmd.Context(), request))
		},
	}
}

// runnerOutput takes a test runner's output. The run goes on
// even if the reader closes the pipe, as in "gatehouse test | head".
func runnerOutput(out io.Writer) io.Writer {
	// signal.Ignore is not used, because the tests would inherit it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return errorIgnoringWriter{out: out}
}

type errorIgnoringWriter struct{ out io.Writer }

func (w errorIgnoringWriter) Write(data []byte) (int, error) {
	_, _ = w.out.Write(data)
	return len(data), nil
}

// showRun prints a run's summary on stderr, because stdout has the runner's own output.
func (c *cli) showRun(result report.TestRun, err error) error {
	outcome := runOutcome(result.Status)
	return show(c, result, err, outcome, func(result report.TestRun) {
		render.To(os.Stderr).Labelled(outcome, "gatehouse:", result.Message)
	})
}

func runOutcome(status report.RunStatus) gate.Outcome {
	switch status {
	case report.Green:
		return gate.Pass
	case report.Red, report.BuildError:
		return gate.Block
	default:
		return gate.Unknown
	}
}
