package main

import (
	"cmp"
	"errors"
	"os"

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
				request.Output = os.Stdout
			}
			result, err := c.RunTests(cmd.Context(), request)
			return c.showRun(result, err)
		},
	}
}

// showRun puts the summary on stderr, since stdout carries the runner's own output.
func (c *cli) showRun(result report.TestRun, err error) error {
	outcome := map[report.RunStatus]gate.Outcome{report.Green: gate.Pass, report.Red: gate.Block, report.BuildError: gate.Block}[result.Status]
	outcome = cmp.Or(outcome, gate.Unknown)
	return show(c, result, err, outcome, func(result report.TestRun) { render.To(os.Stderr).Labelled(outcome, "gatehouse:", result.Message) })
}
