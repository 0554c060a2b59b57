package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func (c *cli) statusCommand() *cobra.Command {
	var oneLine bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the plan's progress, deferrals, the tests and the phase",
		Example: examples(
			"gatehouse status",
			"gatehouse status --line",
		),
		Args: argCount(0, 0),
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
