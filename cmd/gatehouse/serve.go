package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/mcpserver"
)

func (c *cli) serve() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Serve the gate tools over MCP on stdin and stdout",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := filepath.Abs(c.Dir)
			if err == nil {
				err = mcpserver.Serve(cmd.Context(), home, version(), cmd.InOrStdin(), cmd.OutOrStdout())
			}
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		},
	}
}
