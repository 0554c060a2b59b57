package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func (c *cli) plan() *cobra.Command {
	return group("plan", "Choose the plan, or see how one is read", &cobra.Command{
		Use:     "use FILE",
		Short:   "Make a plan active, accepting it as it now stands",
		Example: "  gatehouse plan use docs/plan.md",
		Args:    takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := c.UsePlan(cmd.Context(), args[0])
			return show(c, result, err, result.Outcome, c.out.ActivePlan)
		},
	}, &cobra.Command{
		Use:     "show [FILE]",
		Short:   "List the files that are read from a plan",
		Example: "  gatehouse plan show\n  gatehouse plan show specs/001-login/tasks.md --json",
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := c.ShowPlan(cmd.Context(), optional(args))
			return show(c, result, err, gate.Pass, c.out.Plan)
		},
	}, &cobra.Command{
		Use:   "drop",
		Short: "Retire the active plan",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.DropPlan(cmd.Context())
			return show(c, result, err, result.Outcome, c.out.Confirmation)
		},
	})
}
