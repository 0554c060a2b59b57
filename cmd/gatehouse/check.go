package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
)

func (c *cli) check() *cobra.Command {
	var query checks.BlastRadiusQuery
	cmd := &cobra.Command{
		Use:     "check",
		Short:   "Compare the plan's files with what has changed",
		Example: "  gatehouse check\n  gatehouse check --plan docs/plan.md --base origin/main --committed",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("check takes no argument; did you mean --plan %s?", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.BlastRadius(cmd.Context(), query)
			return show(c, result, err, result.Outcome, c.out.Coverage)
		},
	}
	cmd.Flags().StringVar(&query.Plan, "plan", "", "the plan's `file`, in place of the active one")
	cmd.Flags().StringVar(&query.Base, "base", "", "measure from the merge base with this `ref`")
	cmd.Flags().BoolVar(&query.Committed, "committed", false, "count only committed changes")
	return cmd
}
