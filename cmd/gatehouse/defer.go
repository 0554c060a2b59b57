package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) deferCommand() *cobra.Command {
	var plan, reason string
	var undo bool
	cmd := &cobra.Command{
		Use:   "defer PATH... --reason TEXT",
		Short: "Record why planned files are not being changed",
		Example: examples(
			`gatehouse defer docs/api.md --reason "Waits for the endpoint's final name"`,
			`gatehouse defer web/ docs/ui.md --reason "The front end follows in its own pull request"`,
			"gatehouse defer --undo docs/api.md",
		),
		Args: argCount(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if undo && reason != "" {
				return errors.New("--undo takes no --reason; to replace a reason, leave out --undo")
			}
			var result report.Deferral
			var err error
			if undo {
				result, err = c.UndoDeferrals(cmd.Context(), plan, paths)
			} else {
				result, err = c.DeferAll(cmd.Context(), plan, paths, reason)
			}
			return show(c, result, err, result.Outcome, func(result report.Deferral) {
				c.out.Confirmation(result.Verdict)
			})
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "take the deferrals back")
	cmd.Flags().StringVar(&reason, "reason", "", "why the file can wait or needs no change")
	cmd.Flags().StringVar(&plan, "plan", "", "the plan's `file`, in place of the active one")
	return cmd
}
