package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) acceptCommand() *cobra.Command {
	var query checks.DoneQuery
	var reason string
	cmd := &cobra.Command{
		Use:     "accept ID --reason TEXT",
		Short:   "Record that a finding is meant, so that it is no longer told and passes --strict",
		Example: examples(`gatehouse accept 3fa9c1d2 --reason "The sandbox is closed until March"`),
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, ids []string) error {
			result, err := c.Accept(cmd.Context(), query, ids[0], reason)
			return show(c, result, err, result.Outcome, func(result report.Acceptance) {
				c.out.Confirmation(result.Verdict)
			})
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why the change is meant")
	cmd.Flags().StringVar(&query.Base, "base", "", "look for the finding from the merge base with this `ref`")
	return cmd
}
