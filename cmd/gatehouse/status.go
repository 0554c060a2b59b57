package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func (c *cli) overview() *cobra.Command {
	var oneLine bool
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show the plan's progress, deferrals, the tests and the phase",
		Example: "  gatehouse status\n  gatehouse status --line",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.Status(cmd.Context())
			if oneLine {
				return show(c, result, err, gate.Pass, c.out.StatusLine)
			}
			return show(c, result, err, gate.Pass, c.out.Status)
		},
	}
	cmd.Flags().BoolVar(&oneLine, "line", false, "print one line, for a status line or a prompt")
	return cmd
}
