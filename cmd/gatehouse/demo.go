package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/demo"
)

func (c *cli) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Watch a block, a receipt and a proof in a throwaway repository",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			transcript, err := demo.Run(cmd.Context(), version())
			return show(c, transcript, err, gate.Pass, c.out.Demo)
		},
	}
}
