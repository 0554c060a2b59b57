package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func (c *cli) planCommand() *cobra.Command {
	return commandGroup("plan", "Choose the plan, or see how one is read",
		c.planUseCommand(), c.planShowCommand(), c.planDropCommand())
}

func (c *cli) planUseCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "use FILE",
		Short:   "Make a plan active, accepting it as it now stands",
		Example: "  gatehouse plan use docs/plan.md",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := c.UsePlan(cmd.Context(), args[0])
			return show(c, result, err, result.Outcome, c.out.ActivePlan)
		},
	}
}

func (c *cli) planShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show [FILE]",
		Short: "List the files that are read from a plan",
		Example: examples(
			"gatehouse plan show",
			"gatehouse plan show specs/001-login/tasks.md --json",
		),
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := c.ShowPlan(cmd.Context(), optionalArg(args))
			return show(c, result, err, gate.Pass, c.out.Plan)
		},
	}
}

func (c *cli) planDropCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "drop",
		Short: "Stop checking the active plan",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.DropPlan(cmd.Context())
			return show(c, result, err, result.Outcome, c.out.Confirmation)
		},
	}
}
