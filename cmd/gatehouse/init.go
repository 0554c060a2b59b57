package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

func (c *cli) install() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Add the hooks and the MCP server to this project's Claude Code settings",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := c.Root(cmd.Context())
			if err != nil {
				return err
			}
			result, err := install.Install(root)
			return show(c, result, err, gate.Pass, c.out.Installation)
		},
	}
}
