package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) deferCommand() *cobra.Command {
	var plan, reason string
	cmd := &cobra.Command{
		Use:     "defer PATH --reason TEXT",
		Short:   "Record why a planned file is not being changed",
		Example: `  gatehouse defer docs/api.md --reason "Waits for the endpoint's final name"`,
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := c.Defer(cmd.Context(), plan, args[0], reason)
			return show(c, result, err, result.Outcome, func(result report.Deferral) {
				c.out.Confirmation(result.Verdict)
			})
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why the file can wait or needs no change")
	cmd.Flags().StringVar(&plan, "plan", "", "the plan's `file`, in place of the active one")
	return cmd
}
