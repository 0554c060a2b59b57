package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

func (c *cli) test() *cobra.Command {
	return &cobra.Command{
		Use:     "test [TARGET] [-- COMMAND...]",
		Short:   "Run the tests and record the result",
		Example: "  gatehouse test\n  gatehouse test tests/test_login.py\n  gatehouse test -- go test -race ./...",
		RunE: func(cmd *cobra.Command, args []string) error {
			var request checks.TestRequest
			switch dash := cmd.ArgsLenAtDash(); {
			case dash == 0:
				request.Command = args
			case dash < 0 && len(args) <= 1:
				request.Target = optional(args)
			default:
				return errors.New("give one target, or a command after --, as in: gatehouse test -- go test ./pkg")
			}
			if !c.asJSON {
				request.Output = passThrough()
			}
			return c.showRun(c.RunTests(cmd.Context(), request))
		},
	}
}

// passThrough is stdout for a runner's output. The run goes on if its reader leaves, as head does.
func passThrough() io.Writer {
	// Ignoring the signal would be inherited by the tests.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return unfailing{os.Stdout}
}

type unfailing struct{ to io.Writer }

func (u unfailing) Write(data []byte) (int, error) {
	_, _ = u.to.Write(data)
	return len(data), nil
}

// showRun puts the summary on stderr, since stdout carries the runner's own output.
func (c *cli) showRun(result report.TestRun, err error) error {
	outcome := map[report.RunStatus]gate.Outcome{report.Green: gate.Pass, report.Red: gate.Block, report.BuildError: gate.Block}[result.Status]
	outcome = cmp.Or(outcome, gate.Unknown)
	return show(c, result, err, outcome, func(result report.TestRun) { render.To(os.Stderr).Labelled(outcome, "gatehouse:", result.Message) })
}
